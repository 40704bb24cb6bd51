/**
 * A suggestion often shows more than its name, as in "Alder Ltd (230471)". Its shape says how: "[option] ([number])".
 * A name is compared with the whole of its place in that shape, so that it never takes a longer one.
 */

/** Between the lines of a suggestion. */
export const LINE_BREAK = ' · '

const OPTION = '[option]'
const NUMBER = '[number]'
const ANY = '[any]'
const SLOT = /(\[(?:option|number|any)\])/
const SEPARATOR = /(\s*[()[\]<>]\s*|\s+[-–—·•|/]\s+|[,;:]\s+)/
/** Such as 230471, #17 or C-0042. */
const CODE = '[^\\s()<>[\\]]*\\d[^\\s()<>[\\]]*'

const tidy = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim()
const literal = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

export const holdsText = (text: string, part: string): boolean =>
  tidy(text).toLowerCase().includes(tidy(part).toLowerCase())

/** The part of a label that names its thing: the one that was searched for, or else the first that is more than a number. */
export function nameInLabel(label: string, search = ''): string {
  const parts = label.split(SEPARATOR).filter((part, index) => index % 2 === 0 && part !== '')
  // Several words before a comma may be a whole name, but one is more likely a part of it, as in "Novak, Ana".
  if (!search && /^\S+, /.test(label)) return label
  if (search && !parts.some((part) => holdsText(part, search))) return nameInLabel(label)
  return parts.find((part) => (search ? holdsText(part, search) : !new RegExp(`^${CODE}$`).test(part))) ?? label
}

/** The shape of a label in which the name stands between these two texts. Undefined when it stands alone. */
export function shapeAround(before: string, after: string): string | undefined {
  const general = (text: string, adjoining: 0 | -1): string => {
    const parts = text.split(SEPARATOR)
    const own = adjoining === 0 ? 0 : parts.length - 1
    const generalPart = (part: string, index: number): string => {
      if (index % 2 === 1 || part === '') return part
      const numbered = part.replace(new RegExp(CODE, 'g'), NUMBER).replace(/\S+@\S+/g, ANY)
      return index === own || numbered === NUMBER ? numbered : ANY
    }
    return parts.map(generalPart).join('')
  }
  return before + after === '' ? undefined : general(before, -1) + OPTION + general(after, 0)
}

/** The source of a regular expression for the labels of this shape, with `option` as the source for their name. */
export function sourceOfShape(shape: string, option: string): string {
  const pieces = shape.split(SLOT)
  // Were a wildcard to reach over a separator, "Birch - Holdings - Leeds" would pass for Birch, of "Holdings - Leeds".
  const separators = pieces.flatMap((piece) => (SLOT.test(piece) ? [] : (SEPARATOR.exec(piece)?.[0] ?? [])))
  const any = `(?:(?!${[...separators.map(literal), '$'].join('|')}).)+`
  const slots = new Map([
    [OPTION, option],
    [NUMBER, CODE],
    [ANY, any],
  ])
  return `^${pieces.map((piece) => slots.get(piece) ?? literal(piece)).join('')}$`
}

/** Those that are the wanted one: by its shape or else as a whole, and in its own case or else in another. */
export function suggestionsNamed<Suggestion extends { label: string }>(
  suggestions: Suggestion[],
  wanted: string,
  shape = OPTION,
): Suggestion[] {
  const name = literal(tidy(wanted))
  const patterns = [shape, OPTION].flatMap((each) =>
    ['', 'i'].map((flags) => new RegExp(sourceOfShape(each, name), flags)),
  )
  return (
    patterns
      .map((pattern) => suggestions.filter(({ label }) => pattern.test(tidy(label))))
      .find(({ length }) => length > 0) ?? []
  )
}

/** Whether its name alone, in its shape, would find this label and none of the others. */
export function isToldByName(label: string, labels: string[]): boolean {
  const name = nameInLabel(label)
  const at = label.indexOf(name)
  const shape = shapeAround(label.slice(0, at), label.slice(at + name.length))
  return (
    suggestionsNamed(
      labels.map((each) => ({ label: each })),
      name,
      shape,
    ).length === 1
  )
}
