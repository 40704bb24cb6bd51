/** Tells the results that Wheelhouse has put into a folder from the files that land there. */

import { realpath } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import type { AllRuns } from '#main/fleet/client/all-runs'
import type { RunEvent } from '#shared/model/runs/events'
import type { SeenFile } from './files.ts'

/** The run that wrote a file is among the newest, or among the last that began before the file changed. */
const RUNS_ASKED = 10

/** A spreadsheet has no `bytes`, since later rows change them. */
function filesMadeIn(event: RunEvent): { path: string; bytes?: number }[] {
  if (event.type === 'download') return [event.download]
  if (event.type === 'kept') return event.wasThere ? [] : event.files
  if (event.type !== 'filed' || event.outcome === 'rehearsed' || event.outcome === 'empty') return []
  return [event.path, event.waitsIn].flatMap((path) => (path ? { path } : []))
}

/** The names of those `files` that runs of these routines have written. */
export async function ownResults(
  folder: string,
  files: SeenFile[],
  routineIds: string[],
  runs: AllRuns,
): Promise<Set<string>> {
  const all = runs.list().filter(({ routineId = '', isRemote }) => !isRemote && routineIds.includes(routineId))
  const asked = [Infinity, ...files.map(({ modifiedMs }) => modifiedMs)].flatMap((time) =>
    all.filter(({ createdAt }) => Date.parse(createdAt) <= time).slice(0, RUNS_ASKED),
  )
  const real = await realpath(folder)
  const own = new Set<string>()
  for (const { id } of new Set(asked))
    for (const { path, bytes } of (await runs.eventsSoFar(id).catch(() => [])).flatMap(filesMadeIn)) {
      const file = files.find((each) => each.name === basename(path) && each.bytes === (bytes ?? each.bytes))
      if (file && (await realpath(dirname(path)).catch(() => null)) === real) own.add(file.name)
    }
  return own
}
