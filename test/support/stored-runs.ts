import { randomUUID } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type Ending, RunRequest, type RunSummary } from '#shared/model/runs'
import { JOURNAL_VERSION, type RunHappening } from '#shared/model/runs/events'

export const DAY_MS = 86_400_000

export interface StoredRun extends Partial<Pick<RunSummary, 'routineId' | 'startedBy'>> {
  goal: string
  daysAgo: number
  /** For one that was resumed later. */
  endedDaysAgo?: number
  status?: Ending['status']
  result?: string
  downloads?: string[]
  steps?: number
  error?: string
  /** What else happened before it ended. */
  events?: RunHappening[]
}

const URL = 'https://billing.example/'
const usage = { modelCalls: 1, inputTokens: 10, cachedTokens: 0, outputTokens: 1, costUsd: 0.25 }

function stepOf(step: number): RunHappening[] {
  const action = { type: 'click', selector: 'a' }
  return [
    { type: 'usage', usage },
    { type: 'intent', step, action, sentence: `Open invoice ${step}`, reasoning: '', progress: 0, url: URL, box: null },
    { type: 'outcome', step, status: 'done', report: 'It opened.' },
  ]
}

/** Writes runs, newest first, with an index whose entries have no digests. Returns their ids. */
export async function storeRuns(dataFolder: string, runs: StoredRun[]) {
  const now = Date.now()
  const data: RunSummary[] = []
  for (const { goal, daysAgo, endedDaysAgo = daysAgo, status = 'succeeded', result = null, ...rest } of runs) {
    const { downloads = [], steps = 0, error = null, events = [], ...origin } = rest
    const id = randomUUID()
    const folder = join(dataFolder, 'runs', id)
    await mkdir(join(folder, 'downloads'), { recursive: true })
    const files = downloads.map((name) => ({ name, path: join(folder, 'downloads', name), bytes: 50_000 }))
    for (const { path, bytes } of files) await writeFile(path, Buffer.alloc(bytes))
    const spec = {
      ...RunRequest.parse({ goal, url: URL }),
      kind: 'goal' as const,
      decider: { kind: 'none' } as const,
      maxSteps: 1000,
      maxMinutes: 9,
    }
    const happenings: RunHappening[] = [
      { type: 'created', version: JOURNAL_VERSION, spec },
      ...Array.from({ length: steps }, (_, index) => stepOf(index + 1)).flat(),
      ...files.map((download) => ({ type: 'download' as const, download })),
      ...events,
      { type: 'state', state: { phase: 'finished', status, verified: false, result, error, errorKind: null } },
    ]
    const lines = happenings.map((happening, index) => ({
      ...happening,
      at: now - (index ? endedDaysAgo : daysAgo) * DAY_MS,
    }))
    await writeFile(join(folder, 'journal.jsonl'), lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
    data.push({ id, status, reason: null, goal, url: URL, createdAt: new Date(lines[0]!.at).toISOString(), ...origin })
  }
  await writeFile(join(dataFolder, 'runs.json'), JSON.stringify({ version: 1, data }))
  return data.map(({ id }) => id)
}
