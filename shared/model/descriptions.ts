import { z } from 'zod'
import { hasPlaceholder } from '../text/templates.ts'
import { Point } from './geometry.ts'

/** In a description, this stands for any text. So do the redactor's `[username]` and `[secret]`. */
export const ANY = '[any]'

export const Cell = z.object({
  text: z.string(),
  /** The heading over it. In a card or a list item, `title` marks the text that leads it. */
  column: z.string().optional(),
})
export type Cell = z.infer<typeof Cell>

export const FrameDescription = z.object({
  /** The attributes of the frame element. */
  title: z.string().optional(),
  name: z.string().optional(),
  /** Its `src`, written like `href`. */
  address: z.string().optional(),
})
export type FrameDescription = z.infer<typeof FrameDescription>

/** A target, by the several signals that find it again. Its texts may hold `{{inputs}}`. */
export const Description = z.object({
  /**
   * An ARIA role; else `clickable` for what only invites a click, or `text`. A file input is a `button`. What a step
   * reads is a `value`, whose name is its label, or a `list`.
   */
  role: z.string(),
  /** Its accessible name, less icons, badges and its own value. Empty when it has none, or when it is its own row. */
  name: z.string(),
  /** Absent when the name is its own text or an ARIA label. `nearby` is text beside it that no markup ties to it. */
  nameFrom: z.enum(['label', 'placeholder', 'tooltip', 'nearby']).optional(),
  /** What it shows, or what its label does, where that is not its name. */
  text: z.string().optional(),
  tag: z.string().optional(),
  /** The `type` of an input, unless that is `text`. `dropdown` for one made of plain elements. */
  type: z.string().optional(),
  /** Its `data-testid`, `data-test-id`, `data-test`, `data-cy` or `data-qa`. */
  testId: z.string().optional(),
  /** Its `name` attribute. */
  field: z.string().optional(),
  /** Where it leads, without the origin if that is the page's own, and without tokens. */
  href: z.string().optional(),
  /** For one with no name: what its markup gives away, such as `trash icon`, and a checksum of that icon's drawing. */
  hint: z.string().optional(),
  drawing: z.string().optional(),

  /** The texts that tell its row from the others, the key first. Each is a whole cell, or a whole line of one. */
  row: z.array(z.string()).optional(),
  /** `table`: a `tr` or ARIA row. `item`: an `li`. `term`: a `dt` with its `dd`. `card`: another block around it. */
  rowKind: z.enum(['table', 'item', 'term', 'card', 'itself']).optional(),
  /** The texts of `row` with their columns, and the others that no neighbouring row had. */
  cells: z.array(Cell).optional(),
  /** How many texts a card held, by which its edges are found when it has no neighbours. */
  cardSize: z.int().optional(),
  /** The target is in the first row of its list, whatever that holds. There is then no `row`. */
  inFirstRow: z.boolean().optional(),
  /** The column that it is in, as in `cells`. */
  column: z.string().optional(),

  /** For a `list`: the headings of its columns. */
  headings: z.array(z.string()).optional(),
  /** For a `value` or a `list`: its tag, id and class, after those of the elements around it, as a CSS selector. */
  path: z.string().optional(),
  /** For a `list` of cards: the tag and class of each. */
  card: z.string().optional(),

  /** The titles of the dialog, fieldset or headed parts of the page around it, innermost first. */
  section: z.array(z.string()).optional(),
  /** The role of the landmark around it: `dialog`, `navigation`, `complementary`, `banner` or `contentinfo`. */
  area: z.string().optional(),
  inForm: z.boolean().optional(),
  inClosedRoot: z.boolean().optional(),
  /** The frames around it, outermost first. */
  frames: z.array(FrameDescription).optional(),
  /** The names of the controls nearest to it. */
  beside: z.array(z.string()).optional(),

  /** Others on the page had its role and name. */
  hasNamesakes: z.boolean().optional(),
  /** The element next to it had the same markup. */
  hasCopy: z.boolean().optional(),
  /** Its place, from 0, among twins: namesakes in the same row, column and section. `after` is a text that only it follows. */
  position: z.object({ index: z.int().min(0), of: z.int().min(1), after: z.string().optional() }).optional(),
  /** In place of `position`: the signal that no twin shared, which must then be exactly the same. */
  toldBy: z.enum(['name', 'testId', 'field', 'href', 'hint', 'drawing', 'type', 'path']).optional(),
  /** Where to act within a canvas or the like, in CSS pixels from its top left corner. */
  point: Point.optional(),
})
export type Description = z.infer<typeof Description>

const NOUNS = new Map(
  Object.entries({
    textbox: 'field',
    searchbox: 'search field',
    spinbutton: 'number field',
    combobox: 'dropdown',
    listbox: 'list',
    listitem: 'item',
    menuitem: 'menu item',
    menuitemcheckbox: 'menu item',
    menuitemradio: 'menu item',
    treeitem: 'item',
    radio: 'choice',
    img: 'picture',
    iframe: 'frame',
    clickable: 'control',
  }),
)

export function nounOfRole(role: string): string {
  return NOUNS.get(role) ?? role
}

/** A field that has no label, and that only its markup shows to be for a search. */
export const isBareSearch = ({ role, name, field = '' }: Description): boolean =>
  /^(textbox|searchbox)$/.test(role) && name === '' && /^(q|s|query|search)$/i.test(field)

export function nounOf(description: Description): string {
  const { role, tag } = description
  if (isBareSearch(description)) return nounOfRole('searchbox')
  if (tag === 'svg' && role === 'text') return 'drawing'
  if (/^(g|rect|circle|ellipse|polygon|path)$/.test(tag ?? '')) return 'shape'
  return tag === 'body' || tag === 'html' ? 'page' : nounOfRole(role)
}

/** For sentences: `the link "Edit" in the row for Acme`. */
export function labelOf(description: Description): string {
  const { name, hint, column, rowKind, inFirstRow } = description
  const key = rowInLabelOf(description)
  const place = inFirstRow ? 'the first row' : key ? `the row for ${key}` : ''
  if (rowKind === 'itself' && place) return place
  const words = (name === ANY ? '' : name) || hint || (rowKind === 'table' && column)
  return `the ${nounOf(description)}${words ? ` "${words}"` : ''}${place && ` in ${place}`}`
}

/**
 * The texts by which a label names the row: its key, and any input that it must hold too. There are none for the first
 * row, or where the element's name says it.
 */
export function rowTextsOf({ name, row = [], inFirstRow }: Description): string[] {
  return inFirstRow ? [] : row.filter((text, index) => text !== name && (index === 0 || hasPlaceholder(text)))
}

/** Of a row's texts, the one to look for: an input if it has one, since that is what differs from run to run. */
export const soughtAmong = (texts: string[]): string | undefined => texts.find(hasPlaceholder) ?? texts[0]

export function rowInLabelOf(description: Description): string | undefined {
  return rowTextsOf(description).join(' and ') || undefined
}
