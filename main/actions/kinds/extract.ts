import { z } from 'zod'
import type { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import { locate } from '#main/browser/locate'
import { asLookup, wholeText } from '#main/browser/observation/lookups'
import type { Turn } from '#main/browser/turn'
import { listAt } from '#main/reading/find-list'
import { readList } from '#main/reading/read-list'
import { textOfValue, untilLoaded } from '#main/reading/read-value'
import { Target } from '#shared/model/actions'
import { Column, Part } from '#shared/model/readings'
import { readingInWords } from '#shared/model/steps/extract'
import { ValueName } from '#shared/model/values'
import { quote } from '#shared/text/quote'
import { defineAction, type Effect } from '../definition.ts'

/** A move keeps this many rows, by which a saved routine's later steps are linked to them. */
const MOST_ROWS_IN_MOVE = 500

const Fields = Target.extend({
  // A model may well write "order number".
  as: z.preprocess((name) => (typeof name === 'string' ? name.trim().replace(/\s+/g, '_') : name), ValueName),
  format: z.enum(['text', 'table']),
  next: Target.optional(),
  columns: z.array(Column.pick({ from: true, as: true })).optional(),
  part: Part.pick({ of: true, parameter: true, segment: true }).optional(),
  onlyThisPage: z.boolean().optional(),
})
type Fields = z.infer<typeof Fields>

async function extractText(turn: Turn, { part }: Fields, element: PageElement | null): Promise<Effect> {
  if (element) await untilLoaded(turn, element.document)
  const isOfPage = !element || part?.of === 'address'
  const value = isOfPage ? undefined : await turn.ask(element.document, 'valueAt', element.id)
  const text = (value ?? part) ? textOfValue(turn, value ?? {}, part) : await wholeText(turn, null, { isPlain: true })
  const others = element && value && !part ? await turn.ask(element.document, 'valuesIn', value.id) : []
  const inside = others.map((each) => ({ target: each.target, label: each.label, text: textOfValue(turn, each) }))
  return {
    report: `It is ${quote(text, 500)}.`,
    read: text,
    described: { target: value?.target, ...(inside.length > 0 && { inside }) },
  }
}

async function extractTable(turn: Turn, fields: Fields, element: PageElement | null): Promise<Effect> {
  const found = await listAt(turn, element)
  if (!found) throw new ActionError(`There is no table or list ${element ? `at ${element.label}` : 'on the page'}.`)
  const { document, list } = found
  const control = await locate(turn, fields.next ?? {})
  if (control && control.document !== document) throw new ActionError('"next" is not in the same frame as the list.')
  const next = control && (await turn.ask(document, 'descriptionOf', control.id))
  const wanted = fields.columns?.length ? fields.columns : undefined
  const { rows, columns, doubt, report } = await readList(
    turn,
    { document, list, next, values: {} },
    { ...fields, columns: wanted },
  )
  const { redactor } = turn.workspace
  const read = redactor.json(rows.slice(0, MOST_ROWS_IN_MOVE))
  const lines = [columns.map(({ as }) => redactor.text(as)), ...read.map((row) => columns.map(({ as }) => row[as]))]
  // The names of a card's columns would otherwise depend on the cards of the day.
  const pinned = list.card !== undefined && columns.length > 0 ? { columns } : undefined
  return {
    report: rows.length > 0 ? `${report} They are in the run's rows now.` : report,
    lookup: asLookup(`The first rows of ${quote(fields.as)}`, lines.map((cells) => cells.join(' | ')).join('\n')),
    read,
    rows,
    isInDoubt: doubt !== undefined,
    described: { target: element ? list : undefined, to: next ?? undefined, fields: pinned },
    wasSoAlready: true,
  }
}

export const extract = defineAction({
  type: 'extract',
  description:
    "Keep what the page shows under a name. text: the target's value, or with part its link or a piece of the address. table: adds every row of the table or list that the target is in to rows, scrolling it and pressing next (its Next or Load more) to its end. columns keeps and renames some.",
  fields: Fields,
  target: 'optional',
  changes: 'view',
  category: 'reading',
  // A text's own words are no name for it.
  sentence: (fields, target) =>
    `Read ${readingInWords(fields, target ? (fields.format === 'table' ? 'the list' : 'a value') : undefined)} as ${quote(fields.as)}`,
  perform: (turn, fields, target) =>
    (fields.format === 'table' ? extractTable : extractText)(turn, fields, target?.isWholePage ? null : target),
  recorded: ({ next: _next, ...action }) => action,
  stepProblem: () => 'Write it as a step of the kind "extract".',
})
