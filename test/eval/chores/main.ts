/** Each chore is done once by a scripted agent, saved, and replayed with no model on changed data. See ../README.md. */

import { join } from 'node:path'
import { Hono } from 'hono'
import { messageOf } from '#shared/errors'
import type { Routine } from '#shared/model/routines'
import type { RunEvent } from '#shared/model/runs/events'
import type { ModelChoice } from '#shared/model/settings'
import { callFor, type Turn } from '#test/support/suggesting-model'
import { heading, row } from '../../bench/measure.ts'
import { runSteps } from '../../bench/routines/runs.ts'
import { startWheelhouse, type Wheelhouse } from '../../bench/wheelhouse.ts'
import { serve } from '../serve.ts'
import type { Chore, Day, Outcome, Stage } from './chore.ts'
import { COLLECT_FILES, WATCH } from './portal-chores.ts'
import { ACROSS_TWO_APPS, EXPORT, UPDATE_OR_CREATE } from './shop-chores.ts'

export const CHORES = [EXPORT, UPDATE_OR_CREATE, ACROSS_TWO_APPS, COLLECT_FILES, WATCH]

async function scriptedModel(turns: Turn[], stack: AsyncDisposableStack): Promise<ModelChoice> {
  const left = [...turns]
  const app = new Hono().post('/chat/completions', async (c) => {
    const request = await c.req.json()
    if (process.env.BENCH_TRACE) console.error(request.messages.at(-1).content)
    const { tool, args } = callFor(request, left.shift())
    const call = { id: 'call', function: { name: tool, arguments: args } }
    return c.json({ choices: [{ message: { role: 'assistant', tool_calls: [call] }, finish_reason: 'tool_calls' }] })
  })
  const { origin } = stack.adopt(await serve(app), (server) => server.close())
  return { provider: 'openai-compatible', name: 'scripted', baseUrl: origin }
}

async function saveWith({ client }: Wheelhouse, model: ModelChoice, runId: string, name: string) {
  for await (const { work, suggestion } of client.watch('routines.suggestForRun', { runId, model })) {
    if (work.status === 'failed') throw new Error(`The model did not finish. ${work.outcome}`)
    if (suggestion) return client.call('routines.saveRun', { runId, name, suggestionId: suggestion.id })
  }
  throw new Error('The model did not finish.')
}

/** With the approvals that a user has by default, so a write that was not taught fails it. */
async function replay({ client }: Wheelhouse, { name: routine }: Routine) {
  const { runId } = await client.call('routines.run', { routine })
  const events: RunEvent[] = []
  for await (const news of client.watch('runs.events', { runId })) {
    events.push(...news)
    const state = events.findLast((event) => event.type === 'state')?.state
    if (!state || state.phase === 'queued' || state.phase === 'running') continue
    if (state.phase === 'finished' && state.status === 'succeeded') return { events, isVerified: state.verified }
    if (state.phase !== 'finished') await client.call('runs.stop', { runId })
    throw new Error(`The replay did not succeed: ${JSON.stringify(state)}`)
  }
  throw new Error('The engine stopped reporting before the run had ended.')
}

async function runBatch(
  { client }: Wheelhouse,
  routine: Routine,
  rows: Record<string, string>[],
  { examples = [] }: Stage,
) {
  const csv = [Object.keys(rows[0]!), ...rows.map(Object.values)].map((cells) => cells.join()).join('\n')
  const columnOf = (value: string | null) =>
    examples.flatMap(Object.entries).find(([, each]) => each === value)?.[0] ?? null
  const { batchId } = await client.call('batches.start', {
    routine: routine.name,
    fileName: 'rows.csv',
    base64: Buffer.from(csv).toString('base64'),
    columns: Object.fromEntries(routine.procedure.parameters.map((each) => [each.name, columnOf(each.default)])),
  })
  for await (const { batch, rows: changed } of client.watch('batches.watch', { batchId })) {
    const stuck = changed.find(({ status }) => status === 'failed' || status === 'waiting')
    if (stuck) {
      await client.call('batches.stop', { batchId }).catch(() => {})
      throw new Error(`A row did not succeed: ${JSON.stringify(stuck)}`)
    }
    if (batch.status === 'running') continue
    const { base64 } = await client.call('batches.export', { batchId, format: 'xlsx' })
    return { events: [], results: Buffer.from(base64, 'base64'), isVerified: batch.counts.unconfirmed === 0 }
  }
  throw new Error('The engine stopped reporting before the batch had ended.')
}

const failureOf = async (day: Day, outcome: Outcome) =>
  Promise.try(() => day.check(outcome)).then(() => undefined, messageOf)

async function play(wheelhouse: Wheelhouse, chore: Chore, model: ModelChoice | undefined) {
  await using stack = new AsyncDisposableStack()
  const stage = await chore.setUp(wheelhouse, stack)
  const { goal, url, actions, suggestions, days } = stage
  const { runId } = await runSteps(wheelhouse, { goal, url, steps: actions.map((action) => ({ action })) })
  const warned = (await wheelhouse.client.call('routines.previewRun', { runId })).caveats
  const routine = await saveWith(wheelhouse, model ?? (await scriptedModel(suggestions, stack)), runId, chore.name)
  if (process.env.BENCH_TRACE) console.error(JSON.stringify({ warned, routine }))

  const folder = join(wheelhouse.home, 'files', chore.name)
  const replays: { failure?: string; isVerified: boolean }[] = []
  for (const day of days) {
    await day.change()
    if (!(await failureOf(day, { folder, events: [] }))) throw new Error('A check passes on untouched data.')
    try {
      const { isVerified, ...outcome } = await (day.rows
        ? runBatch(wheelhouse, routine, day.rows, stage)
        : replay(wheelhouse, routine))
      replays.push({ isVerified, failure: await failureOf(day, { folder, ...outcome }) })
    } catch (error) {
      replays.push({ isVerified: false, failure: messageOf(error) })
    }
  }
  const [before, after] = [warned, routine.caveats].map(
    (caveats) => caveats.filter(({ isShortfall }) => isShortfall).length,
  )
  return { replays, shortfalls: `${before}, then ${after}` }
}

/** Resolves to whether every replay was right. */
export async function evaluateChores(only: string[] | undefined, model: ModelChoice | undefined) {
  const failures: string[] = []
  const wheelhouse = await startWheelhouse()
  try {
    console.log(
      `The agent is scripted. The model that saves is ${model ? `${model.provider}:${model.name}` : 'scripted too'}.`,
    )
    heading('Chore', 'Shortfalls named', 'Replays right', 'Verified', 'Verified and wrong')
    for (const chore of CHORES.filter(({ name }) => only?.includes(name) ?? true)) {
      try {
        const { replays, shortfalls } = await play(wheelhouse, chore, model)
        const verified = replays.filter(({ isVerified }) => isVerified)
        const right = replays.filter(({ failure }) => !failure)
        const wrong = verified.filter(({ failure }) => failure)
        row(
          chore.name,
          shortfalls,
          `${right.length} of ${replays.length}`,
          String(verified.length),
          String(wrong.length),
        )
        failures.push(
          ...replays.flatMap(({ failure }, at) => (failure ? `${chore.name}, day ${at + 1}: ${failure}` : [])),
        )
      } catch (error) {
        row(chore.name, '', 'none', '', '')
        failures.push(`${chore.name}: ${messageOf(error)}`)
      }
    }
  } finally {
    await wheelhouse.close()
  }
  for (const failure of failures) console.log(`\n- ${failure}`)
  return failures.length === 0
}
