/** How a routine's texts name its inputs and values. */

export interface Template {
  /** As it is written. */
  text: string
  /** With the field that follows it, as in `item.Unit price`. */
  name: string
  /** Written `{{name|path}}`: in an address, its slashes stay slashes. */
  isPath: boolean
  /** Written `{{{{name}}`: it stands for the plain text `{{name}}`. */
  isEscaped: boolean
}

const TEMPLATE = /(\{\{)?\{\{\s*([\p{L}_][\p{L}\p{M}\p{N}_-]*(?:\.[^{}|\n]*[^{}|\s])?)(\|path)?\s*\}\}/giu

/** The text in pieces, each either plain or a template. A `{{secret:…}}` is plain here. */
export function piecesOf(text: string): (string | Template)[] {
  const pieces: (string | Template)[] = []
  let end = 0
  for (const { 0: whole, 1: escape, 2: name = '', 3: path, index } of text.matchAll(TEMPLATE)) {
    pieces.push(text.slice(end, index), { text: whole, name, isPath: !!path, isEscaped: !!escape })
    end = index + whole.length
  }
  return [...pieces, text.slice(end)].filter((piece) => piece !== '')
}

/** Whether the text needs filling in before it is used: it may name an input, a value or a secret. */
export const hasPlaceholder = (text: string): boolean => text.includes('{{')

/** How to store a text whose braces are plain, as in a wiki or a mail template. */
export const withBracesPlain = (text: string): string => text.replace(TEMPLATE, '{{$&')

/** `item.Stock` reads "Stock of item". */
export const valueInWords = (name: string): string => name.replace(/^([^.]+)\.(.+)$/, '$2 of $1')
