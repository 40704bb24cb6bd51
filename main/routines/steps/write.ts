import { join } from 'node:path'
import type { TableCell } from '#main/spreadsheets/table'
import type { Filed } from '#shared/model/runs/filing'
import { CLOCK_VALUES } from '#shared/model/steps/kind'
import type { WriteStep } from '#shared/model/steps/write'
import { fieldsOf, partsOf, textOf, type Value } from '#shared/model/values'
import { findNamed } from '#shared/text/names'
import type { Cells } from '../filing/deferred.ts'
import { memosOf, pickItems, problemsOfFilter, rewriteFilter, textsOfFilter } from '../filing/pick-items.ts'
import { problemsOfPlace } from '../filing/places.ts'
import type { Scope } from '../interpreter/scope.ts'
import { instantTask, Lost, type Stage } from '../interpreter/task.ts'
import { namesIn, onlyNameIn } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'

function itemsOf({ rows }: WriteStep, scope: Scope): Value[] {
  if (typeof rows === 'string') return [scope.value(onlyNameIn(rows) ?? rows)].flat()
  // A value that the journal hides is written as it stands there, and the run says so.
  const valueOf = (text: string, name = onlyNameIn(text)): Value => (name ? scope.value(name) : scope.describe(text))
  for (const name of Object.values(rows).flatMap(namesIn)) scope.value(name)
  const cells = Object.entries(rows).map(([heading, text]) => [heading, valueOf(text)])
  return [{ type: 'record', fields: Object.fromEntries(cells) }]
}

function cellOf(value: Value): TableCell {
  if (typeof value === 'object' && 'exact' in value) return value
  const textIn = (part: Value): string => textOf(part) ?? partsOf(part).map(textIn).join(', ')
  return textIn(value)
}

/** An item that has no columns stands under the name of its list. */
function cellsOf(item: Value, { rows }: WriteStep): Cells {
  const fields = fieldsOf(item) ?? { [(typeof rows === 'string' && onlyNameIn(rows)) || 'Value']: item }
  return Object.fromEntries(Object.entries(fields).map(([heading, value]) => [heading, cellOf(value)]))
}

/** What makes it the same row in another try, which runs at another time. */
function identityOf(cells: Cells, { rows }: WriteStep): unknown {
  const isOfClock = (heading: string): boolean =>
    typeof rows !== 'string' && namesIn(rows[heading] ?? '').some((name) => findNamed(CLOCK_VALUES, name))
  return Object.entries(cells).filter(([heading]) => !isOfClock(heading))
}

async function writeRows(step: WriteStep, stage: Stage): Promise<void> {
  const { place, frame, filing } = stage
  // Other steps have only the download folder, where the operator's own files are.
  if (!frame.routine) throw new Lost('Only a saved routine can write a spreadsheet.')
  const { folder, name } = stage.places.of({ folder: step.folder, name: step.file }, frame)
  const sheet = step.sheet && stage.places.filled(step.sheet, frame)
  const items = itemsOf(step, frame.scope)
  const rows = (await pickItems(step, items, stage)).map((index) => cellsOf(items[index] ?? '', step))
  const filed = { type: 'filed', ...place, path: join(folder, name), sheet, rows: rows.length } as const
  const note = (outcome: Filed['outcome']): void => stage.note({ ...filed, outcome })
  if (rows.length === 0) return note('empty')
  if (filing.isRehearsal) return note('rehearsed')
  // Rows that are added to a sheet which is about to be replaced would go with the old ones.
  if (step.mode === 'replace' || frame.deferred.replaces(filed)) return note('held')
  const identities = rows.map((cells) => identityOf(cells, step))
  await filing.append({ ...filed, outcome: 'added' }, rows, identities)
}

function problemsOfRows({ rows }: WriteStep): string[] {
  if (typeof rows === 'string') return onlyNameIn(rows) ? [] : ['Name one list, as in {{orders}}.']
  return Object.keys(rows).length > 0 ? [] : ['The row has no columns.']
}

export const write: StepDefinition<WriteStep> = {
  rewrite(step, rewriter) {
    const { text = (same) => same, folder } = rewriter
    const rows =
      typeof step.rows === 'string'
        ? text(step.rows)
        : Object.fromEntries(Object.entries(step.rows).map(([heading, cell]) => [heading, text(cell)]))
    return rewriteFilter({ ...changed(changed(step, ['file', 'sheet'], text), ['folder'], folder), rows }, rewriter)
  },
  textsOfItem: textsOfFilter,
  problems: (step, { holders }) => [
    ...(/.\.(?:xlsx|csv)$/i.test(step.file) ? [] : ['The name of the file must end in .xlsx or .csv.']),
    ...(step.sheet && /\.csv$/i.test(step.file) ? ['A CSV file has no sheets.'] : []),
    ...problemsOfPlace({ folder: step.folder, name: step.file }),
    ...(step.mode === 'replace' && holders.some((each) => each.kind === 'for_each' && each.onlyNew)
      ? ['Add the rows instead. Replacing would drop those of the items that are done.']
      : []),
    ...problemsOfRows(step),
    ...problemsOfFilter(step),
  ],

  task: (step, stage) => instantTask(() => (stage.progress.at(stage.place).filed ? undefined : writeRows(step, stage))),
  after(step, { frame, findings: { filed, picked } }) {
    if (!filed) return
    const { deferred, scope } = frame
    const memos = memosOf(picked?.memos, frame)
    if (filed.outcome !== 'held') return deferred.noteDue(memos)
    const items = itemsOf(step, scope)
    const rows = (picked?.indexes ?? [...items.keys()]).map((index) => cellsOf(items[index] ?? '', step))
    deferred.hold(filed, rows, memos)
  },
  page: () => 'unused',
  needsThisComputer: () => 'writes a spreadsheet',

  playwright: (_, exporting) => exporting.refuse('writes a spreadsheet'),
}
