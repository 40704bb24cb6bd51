import type { Plan } from '../plan.ts'
import type { Random } from '#test/support/random'
import type { SceneStep } from '../scenes.ts'

/** Where a change is made. */
export interface Spot {
  plan: Plan
  random: Random
  step: SceneStep
  target: HTMLElement
  row: HTMLElement | undefined
  /** The target with its label, or else the target alone. */
  block: HTMLElement
  /** Its form, table or list. */
  region: HTMLElement
  /** The page is not complete before this is. */
  waitFor(work: Promise<void>): void
}

/** Changes the page and says how, or says nothing if it cannot be done here. */
export type Changer = (spot: Spot) => string | undefined

export const within = (root: Element) => [root, ...root.querySelectorAll('*')]
export const rowsBeside = (row: Element) => [...row.parentElement!.children].filter((it) => it.tagName === row.tagName)

export function fromHtml(html: string) {
  const template = Object.assign(document.createElement('template'), { innerHTML: html })
  return template.content.firstElementChild as HTMLElement
}

export function blockOf(target: HTMLElement) {
  const label = (target as HTMLInputElement).labels?.[0]
  let block = target
  while (label && !block.contains(label)) block = block.parentElement!
  return block
}

export function rewriteAttributes(root: Element, names: string[], rewrite: (value: string) => string) {
  for (const element of within(root)) {
    for (const name of names) {
      const value = element.getAttribute(name)
      if (value !== null && rewrite(value) !== value) element.setAttribute(name, rewrite(value))
    }
  }
}

/** Rewrites all that a person could read: texts, tooltips and the like. */
export function reword(root: Element, rewrite: (text: string) => string) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) walker.currentNode.nodeValue = rewrite(walker.currentNode.nodeValue!)
  rewriteAttributes(root, ['title', 'alt', 'aria-label', 'placeholder', 'data-tooltip-content'], rewrite)
  if (root.matches('input[type=submit]')) rewriteAttributes(root, ['value'], rewrite)
}

/** A server numbers the fields of a list by their place, as in `form-2-price`. */
export function numberByPlace(rows: Element[]) {
  for (const [place, row] of rows.entries()) {
    rewriteAttributes(row, ['id', 'name'], (value) => value.replace(/-\d+-/, `-${place}-`))
  }
}
