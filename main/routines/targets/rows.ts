import type { Turn } from '#main/browser/turn'
import type { Description } from '#shared/model/descriptions'
import type { Values } from '../templates.ts'
import { objectionTo } from './agreement.ts'
import { bind } from './bind.ts'
import { documentsFor } from './frames.ts'
import { mapTexts, withoutRecord, withWildcards, ENTRY_ROLE, inField } from './parameterise.ts'

/** A form that is laid out as a table has rows too, but they are not records. */
export function rowKeyOf({ row, role, name }: Description): string | undefined {
  return ENTRY_ROLE.test(role) && row?.[0] === name ? undefined : row?.[0]
}

const ADDS = /^(add|new|create|hinzufügen|neu|ajouter|añadir|toevoegen|aggiungi|adicionar)$/i

const FILTERS = /^filt(er|re|ro|ri)s?\b/i

/** The rows of a menu name the parts of a site, those of a filter its choices, and one that offers to add a kind of record. */
export function isInMenu({ role, name, area = '', href, beside = [], section = [], rowKind }: Description): boolean {
  if (rowKind === 'item' && section.some((heading) => FILTERS.test(heading))) return true
  const leadsToRecord = href === undefined || /\d|=/.test(href.replace(/^\w+:\/\/[^/]+/, ''))
  const offersToAdd = role === 'link' && !leadsToRecord && [name, ...beside].some((each) => ADDS.test(each))
  return /^(menuitem|tab)$/.test(role) || /^(navigation|banner|contentinfo)$/.test(area) || offersToAdd
}

/** The same element in the first row of its list, whatever that holds. */
export function anyRow(description: Description): Description {
  const { row = [], cells = [], position: _position, ...rest } = withoutRecord(description)
  const texts = [...row, ...cells.map(({ text }) => text)]
  const unkeyed = (text: string): string => withWildcards(text, texts)
  return {
    ...mapTexts(rest, unkeyed),
    ...(rest.section && { section: rest.section }),
    ...(rest.field && { field: inField(rest.field, row) }),
    inFirstRow: true,
  }
}

export interface PageRow {
  /** The text that tells it from the others. */
  key: string
  texts: string[]
}

/** Each row that has an element like the sample, in the page's order. */
export async function rowsLike(turn: Turn, sample: Description, given: Values): Promise<PageRow[]> {
  const bound = bind(anyRow(sample), given)
  const keyColumn = sample.cells?.find(({ text }) => text === rowKeyOf(sample))?.column
  const rows = new Map<string, PageRow>()
  for (const document of await documentsFor(turn, bound, { probes: sample.inClosedRoot })) {
    for (const seen of await turn.ask(document, 'rowsWith', bound.wanted, bound.values)) {
      const cells = seen.cells.filter(({ column }) => !keyColumn || column === keyColumn)
      const key = cells.find(({ lasts }) => lasts) ?? cells[0]
      if (!key || objectionTo(bound, seen)) continue
      rows.set(`${document.frameId} ${seen.rowId}`, { key: key.text, texts: seen.cells.map(({ text }) => text) })
    }
  }
  return [...rows.values()]
}
