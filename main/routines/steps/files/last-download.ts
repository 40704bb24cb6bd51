/** Which file a step means. */

import type { Turn } from '#main/browser/turn'
import type { Place } from '#shared/model/places'
import type { Download } from '#shared/model/runs'
import { stepsOfKind } from '#shared/model/steps'
import type { NamedValue } from '#shared/model/steps/kind'
import { textOf, typeOf } from '#shared/model/values'
import { findNamed } from '#shared/text/names'
import { PATIENCE_MS } from '../../interpreter/looking.ts'
import { Lost, type Stage } from '../../interpreter/task.ts'
import { onlyNameIn } from '../../templates.ts'

/** As long as the end of a run waits for one. */
const ARRIVAL_MS = 10 * 60_000

const itemsOf = ({ within = [] }: Partial<Place>): string =>
  within.map(({ stepId, item }) => (item === undefined ? '' : `${stepId} ${item};`)).join('')

/**
 * What the last action that downloaded anything has brought, going by the journal. A file of another item, or one from
 * before a later step that should have downloaded, never stands in for one that has not come.
 */
function broughtLast({ place, frame, progress }: Stage): Download[] {
  const steps = [frame, ...frame.called].flatMap(({ procedure }) => stepsOfKind(procedure.steps, 'action'))
  const downloaders = new Set(steps.filter(({ expects }) => expects.download).map(({ id }) => id))
  let found: Download[] = []
  let foundAt: Partial<Place> = {}
  let at: Partial<Place> = {}
  let hasActed = false
  for (const event of progress.events) {
    if (event.type === 'reached') at = event
    if (event.type === 'reached' && !event.isPassed && downloaders.has(event.stepId)) found = []
    if (event.type === 'intent' || event.type === 'handed_back') hasActed = true
    if (event.type === 'download') {
      found = [...(hasActed ? [] : found.filter(({ path }) => path !== event.download.path)), event.download]
      foundAt = at
      hasActed = false
    }
    if (event.type === 'kept' && found.some(({ path }) => event.replaces.includes(path))) found = event.files
  }
  return itemsOf(place).startsWith(itemsOf(foundAt)) ? found : []
}

/** Waits for them to be whole. Throws `Lost` if there is none. */
export async function lastDownloads(turn: Turn, stage: Stage): Promise<[Download, ...Download[]]> {
  const { downloads } = turn.workspace
  const hasFailed = (): boolean => downloads.all.at(-1)?.status === 'failed'
  await turn.until(() => downloads.isBusy || hasFailed() || broughtLast(stage).length > 0, PATIENCE_MS)
  if (!(await turn.until(() => !downloads.isBusy, ARRIVAL_MS))) throw new Lost('The download has not finished.')
  const last = downloads.all.at(-1)
  if (last?.status === 'failed') throw new Lost(`${last.name} could not be downloaded: ${last.reason}.`)
  const [first, ...others] = broughtLast(stage)
  if (!first) throw new Lost('Nothing was downloaded before this step.')
  return [first, ...others]
}

/** The path that a step's `file` stands for. */
export function pathOfFile(template: string, { frame: { scope } }: Stage): string {
  const value = scope.evaluate(template)
  const path = textOf(value)
  if (typeOf(value) !== 'file' || path === undefined)
    throw new Lost(`${template} is a ${typeOf(value)}, and not a file.`)
  return path
}

/** Whether it is a file input, or a file that an earlier step has kept. A text could name any file of this machine. */
export function namesFile(template: string, known: NamedValue[]): boolean {
  const name = onlyNameIn(template) ?? ''
  return known.some((each) => each.type === 'file' && findNamed([each], name))
}

export function problemsOfFile(file: string | undefined, known: NamedValue[]): string[] {
  return file === undefined || namesFile(file, known) ? [] : [`"${file}" is not a file. Choose one from the list.`]
}
