/** Which rows of a file a new batch is to run. */

import { randomUUID } from 'node:crypto'
import { refuse } from '#shared/errors'
import { type BatchPreview, earlierInWords, isSettled, type RowChoices } from '#shared/model/batches'
import { rowsInWords } from '#shared/text/format'
import { padded } from '#shared/text/numbers'
import type { RoutineBatches } from '../routine-batches.ts'
import type { Row } from '../rows-file.ts'
import { checkReady, type Plan } from './plan.ts'
import { type Recognition, recognise } from './recognition.ts'
import type { KnownRow, RowHistory } from './row-history.ts'
import { type Identity, identityOf } from './row-identity.ts'

const UNTICKED = 'You left it out.'

export interface RecognisedPlan extends Plan {
  /** One for each row of the preview. */
  recognitions: (Recognition & { identity: Identity })[]
}

/** `known` are the earlier rows that those of the plan may be. */
export function withEarlierRows(plan: Plan, known: KnownRow[], { history, damage }: RoutineBatches): RecognisedPlan {
  const { preview } = plan
  const wanted = preview.rows.map(({ number, values }) => ({ number, identity: identityOf(values) }))
  const lost = damage.find((each) => each.lost)?.lost
  const doubt = lost && { state: 'unknown' as const, at: lost.createdAt, batchId: lost.id, fileName: lost.fileName }
  const recognitions = recognise(wanted, known, history).map((found, index) => ({
    ...found,
    identity: wanted[index]?.identity ?? {},
    earlier: doubt && (!found.earlier || found.earlier.state === 'tried') ? doubt : found.earlier,
  }))
  const rows = preview.rows.map((row, index) => {
    const { id = '', earlier = null, inheritedWrites = [] } = recognitions[index] ?? {}
    const earlierWrites = earlier?.state === 'tried' ? history.writesOf(id) : inheritedWrites
    return { ...row, earlier, earlierWrites }
  })
  return { ...plan, recognitions, preview: { ...preview, rows, damage: damage.map(({ message }) => message) } }
}

const isAgain = ({ again }: RowChoices, number: number): boolean => again === 'all' || again.includes(number)

/** Refuses a batch that must not start. */
export function checkChoices(preview: BatchPreview, choices: RowChoices, isRehearsal: boolean): void {
  const { leftOut, again, skipsProblems } = choices
  const numbers = new Set(preview.rows.map(({ number }) => number))
  const unknownRow = [...leftOut, ...(again === 'all' ? [] : again)].find((number) => !numbers.has(number))
  if (unknownRow !== undefined) refuse(`Row ${unknownRow} is not among the rows of this file.`)

  const ticked = preview.rows.filter(({ number }) => !leftOut.includes(number))
  const isFinished = ({ number, earlier }: (typeof ticked)[number]): boolean =>
    earlier?.state === 'done' && !isAgain(choices, number)
  // A row that is done has no problem, whatever its cells say by now.
  checkReady(
    { ...preview, rows: ticked.map((row) => (isFinished(row) ? { ...row, problems: [] } : row)) },
    skipsProblems,
  )
  if (ticked.length === 0) refuse('Every row is left out.')

  const open = ticked.filter((row) => !isFinished(row) && row.problems.length === 0)
  const doubtful = open.filter(({ number, earlier }) => earlier?.state === 'unknown' && !isAgain(choices, number))
  if (doubtful.length > 0 && !skipsProblems)
    refuse([`It is not known whether these were done: ${rowsInWords(doubtful)}.`, ...preview.damage].join(' '))
  if (open.length > 0 && !isRehearsal && open.every(({ earlier }) => earlier?.state === 'running'))
    refuse(`Another batch is running ${rowsInWords(open)}, and there are no others to run.`)
}

export function rowsToKeep(plan: RecognisedPlan, choices: RowChoices, history: RowHistory): Row[] {
  const { table, preview, recognitions } = plan
  return preview.rows.map(({ number, values, problems }, index) => {
    const { id = randomUUID(), identity = {}, earlier = null, inheritedWrites = [] } = recognitions[index] ?? {}
    const isUnticked = choices.leftOut.includes(number)
    const isRedone = isSettled(earlier) && isAgain(choices, number) && !isUnticked && problems.length === 0
    const mark = { id: isRedone ? randomUUID() : id, identity, former: [], replaces: isRedone ? id : undefined }
    const cells = preview.headings.map((heading, column) => {
      const { text = '', isNumber } = table.rows[index]?.cells[column] ?? {}
      // As text in the results, a workbook's 1.234 could be read as a thousand.
      const isPadded =
        isNumber && Object.entries(preview.columns).some(([name, own]) => own === heading && values[name] !== text)
      return isPadded ? padded(text) : text
    })
    const doubt = earlier?.state === 'unknown' && !isRedone ? earlierInWords(earlier) : undefined
    const earlierAttempts = history.lastTry(mark.id)?.entry.attempt ?? 0
    const leftOut = doubt ?? (isUnticked ? UNTICKED : undefined)
    // Choosing to redo a finished row approves repeating its writes. For a row in doubt, the run still asks.
    const writes = isRedone && earlier?.state === 'unknown' ? history.writesOf(id) : inheritedWrites
    return { number, values, problems, cells, mark, earlierAttempts, inheritedWrites: writes, leftOut }
  })
}
