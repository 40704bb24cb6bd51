/** Between a stored text and the elements of an editable box, in which each value is a chip that cannot be split. */

import { withBracesPlain } from '#shared/text/templates'
import { partsOf } from '../templated.tsx'

export function nodesOf(text: string): Node[] {
  const nodes = partsOf(text).map((part) => {
    if (typeof part === 'string') return new Text(part)
    const chip = Object.assign(document.createElement('var'), { contentEditable: 'false', textContent: part.words })
    chip.dataset.stored = part.stored
    return chip
  })
  return text.endsWith('\n') ? [...nodes, new Text('\n')] : nodes
}

/** What was typed is plain text, whatever braces it holds. */
export function textIn(parent: Node): string {
  let [text, typed] = ['', '']
  function visit(node: Node): void {
    const stored = node instanceof HTMLElement ? node.dataset.stored : undefined
    if (stored) [text, typed] = [text + withBracesPlain(typed) + stored, '']
    else if (node instanceof Text) typed += node.data
    else if (node.nodeName === 'BR') typed += '\n'
    else node.childNodes.forEach(visit)
  }
  visit(parent)
  return text + withBracesPlain(typed)
}

/** An empty last line shows only with a further line break after it, which is no part of the text. */
export const textOfBox = (box: HTMLElement): string => textIn(box).replace(/\n$/, '')

/** A chip right after a typed `{{` cannot be stored, and is then no chip any more. */
export const shows = (box: HTMLElement, text: string): boolean =>
  textOfBox(box) === text &&
  box.querySelectorAll('var').length === partsOf(text).filter((part) => typeof part !== 'string').length

/** Puts a stored text in at the caret. Only `execCommand` makes an edit that the browser can undo. */
export function insertAtCaret(box: HTMLElement, text: string): void {
  const earlier = new Set(box.querySelectorAll('var'))
  const holder = document.createElement('div')
  holder.append(...nodesOf(text))
  document.execCommand('insertHTML', false, holder.innerHTML)
  if (holder.lastChild?.nodeName !== 'VAR') return
  // Chromium may leave the caret before that chip, or inside it.
  const chip = [...box.querySelectorAll('var')].findLast((each) => !earlier.has(each))
  if (chip?.parentNode) getSelection()?.collapse(chip.parentNode, [...chip.parentNode.childNodes].indexOf(chip) + 1)
}
