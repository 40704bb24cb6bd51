// Long histories and long runs, made of copies of one run that the app has really done.
import { randomUUID } from 'node:crypto'
import { linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import type { FiledRun } from '#main/base/store/filed-run'
import type { RunEvent } from '#shared/model/runs/events'
import { withApp } from './app.ts'
import { runClicks } from './runs.ts'

const HOUR_MS = 3_600_000

async function untilFiled(home: string): Promise<FiledRun> {
  const [filed]: FiledRun[] = JSON.parse(readFileSync(join(home, 'runs.json'), 'utf8')).data
  return filed?.digest ? filed : delay(100, home).then(untilFiled)
}

export async function sampleRun(home: string, url: string) {
  const filed = await withApp(home, ({ client }) => runClicks(client, url, 3).then(() => untilFiled(home)))
  const folder = join(home, 'runs', filed.id)
  const journal = readFileSync(join(folder, 'journal.jsonl'), 'utf8')
  const events: RunEvent[] = journal
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  return {
    filed,
    journal,
    events,
    picture: join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.jpg'))!,
    ),
  }
}

export type Sample = Awaited<ReturnType<typeof sampleRun>>

function storeRun(home: string, journal: string) {
  const id = randomUUID()
  const folder = join(home, 'runs', id)
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'journal.jsonl'), journal)
  return { id, folder }
}

/** One an hour, back from now. */
export function storeHistory(home: string, { filed, journal }: Sample, count: number) {
  const data = Array.from({ length: count }, (_, index) => ({
    ...filed,
    id: storeRun(home, journal).id,
    goal: `Download the invoices of customer ${index} from the billing portal, and note what they add up to`,
    createdAt: new Date(Date.now() - (index + 1) * HOUR_MS).toISOString(),
  }))
  writeFileSync(join(home, 'runs.json'), JSON.stringify({ version: 1, data }, null, 2))
}

/** Each step is the sample's first, with a picture and what a model used. The next start of the app lists it. */
export function storeLongRun(home: string, { events, picture }: Sample, steps: number) {
  const step = ['intent', 'outcome'].map((type) => events.find((event) => event.type === type)!)
  const { at } = events[0]!
  const usage = { modelCalls: 1, inputTokens: 3000, cachedTokens: 1000, outputTokens: 100, costUsd: 0.01 }
  const numbers = Array.from({ length: steps }, (_, index) => index + 1)
  const all = [
    ...events.slice(0, events.indexOf(step[0]!)).filter(({ type }) => type !== 'picture'),
    ...numbers.flatMap((number) => [
      { type: 'usage', usage, at },
      ...[...step, { type: 'picture', at }].map((event) => ({ ...event, step: number })),
    ]),
    events.at(-1),
  ]
  const { id, folder } = storeRun(home, all.map((event) => `${JSON.stringify(event)}\n`).join(''))
  for (const number of numbers) linkSync(picture, join(folder, `step-${number}.jpg`))
  return id
}
