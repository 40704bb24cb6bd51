import { ANY, type Description } from '#shared/model/descriptions'
import { hasPlaceholder } from '#shared/text/templates'
import { intoText } from '../inputs/occurrences.ts'

export const ENTRY_ROLE = /^(textbox|searchbox|spinbutton|combobox|listbox|slider)$/
const STAND_IN = '\0'

/** Drops the marks that may belong to one record. `field` stays, since its numbers are ignored in matching. */
export function withoutRecord(description: Description): Description {
  const { href: _href, testId: _testId, toldBy, ...rest } = description
  const isRecords = toldBy === 'href' || toldBy === 'testId' || (toldBy === 'field' && /\d/.test(rest.field ?? ''))
  return toldBy && !isRecords ? { ...rest, toldBy } : rest
}

/** Changes each text that a page shows. */
export function mapTexts(description: Description, change: (text: string) => string): Description {
  const { name, text, hint, row, cells, section, beside, frames, position } = description
  return {
    ...description,
    name: change(name),
    ...(text && { text: change(text) }),
    ...(hint && !hint.endsWith(' icon') && { hint: change(hint) }),
    ...(row && { row: row.map(change) }),
    ...(cells && { cells: cells.map((cell) => ({ ...cell, text: change(cell.text) })) }),
    ...(section && { section: section.map(change) }),
    ...(beside && { beside: beside.map(change) }),
    ...(frames && { frames: frames.map((each) => (each.title ? { ...each, title: change(each.title) } : each)) }),
    ...(position?.after && { position: { ...position, after: change(position.after) } }),
  }
}

function replacing(value: string, template: string): (text: string) => string {
  return (text) =>
    text.toLowerCase() === value.trim().toLowerCase()
      ? template
      : intoText(text, value, STAND_IN).replaceAll(`{{${STAND_IN}}}`, () => template)
}

export function withWildcards(text: string, parts: string[]): string {
  return parts.toSorted((a, b) => b.length - a.length).reduce((left, part) => replacing(part, ANY)(left), text)
}

/** Replaces a row's keys in a field's name by wildcards, as in `delete[alice]`. */
export function inField(field: string, keys: string[]): string {
  const general = withWildcards(field, keys)
  return general === ANY ? field : general
}

/** Another value means another row, of which nothing is known but that value. */
function rekeyed(before: Description, after: Description, template: string): Description {
  const { row = [], cells = [] } = after
  const [first] = cells
  const whole = cells.filter(({ text }) => text === template && (text === first?.text || !row.some(hasPlaceholder)))
  const keys = [...new Set([...whole.map(({ text }) => text), ...row.filter(hasPlaceholder)])]
  if (keys.length === 0 || JSON.stringify(keys) === JSON.stringify(before.row)) return after
  // A link that is a cell of the row, or a label that quotes one, reads differently in each.
  const stale = cells.map(({ text }) => text).filter((text) => !hasPlaceholder(text))
  const { position, ...rest } = withoutRecord(after)
  return {
    ...rest,
    ...(after.field && { field: inField(after.field, before.row ?? []) }),
    name: after.column || !stale.includes(after.name) ? withWildcards(after.name, stale) : after.name,
    row: keys,
    ...(position?.after && hasPlaceholder(position.after) && { position }),
  }
}

/** Puts `template` wherever the description's texts hold `value` as whole words. */
export function parameterise(description: Description, value: string, template: string): Description {
  const put = replacing(value, template)
  const { name, role, row, beside, cells } = description
  // A field's name may equal the text that is typed into it, but it is the same field whatever is typed.
  const keepsName = ENTRY_ROLE.test(role) && put(name) === template && !row?.includes(name)
  const changed = { ...mapTexts(description, put), ...(keepsName && { name }) }
  const after = row ? rekeyed(description, changed, template) : changed
  if (JSON.stringify({ ...after, beside, cells }) === JSON.stringify({ ...description, beside, cells }))
    return description
  return after.name === name ? after : withoutRecord(after)
}

/** The texts for which an input could stand, the row's key first. */
export function textsOf({ row = [], name, cells = [], section = [] }: Description): string[] {
  const texts = new Set([...row, name, ...cells.map(({ text }) => text), ...section])
  return [...texts].filter((text) => text !== '' && text !== ANY)
}
