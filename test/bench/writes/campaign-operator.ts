/** An operator who is honest but not careful: they press on with whatever is not Done, and look only when told to. */

import type { InputOf } from '#shared/commands'
import type { Client } from '#shared/commands/client'
import type { RunState } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import type { Random } from '#test/support/random'
import type { Stage } from './campaign-stage.ts'

/** After this many presses of Resume, Try again and Run again, they give up. */
const MOST_TRIES = 3
const LONGEST_RUN_MS = 180_000

export interface Assignment {
  stage: Stage
  random: Random
  request: InputOf<'routines.run'>
  /** The inputs, one for each write. */
  values: string[]
  isStored: (value: string) => boolean
  onEvent: (event: RunEvent) => void
}

/** Sees one replay through. Returns what the operator had to do, in words. */
export async function operate({ stage, random, request, values, isStored, onEvent }: Assignment) {
  const interventions: string[] = []
  let tries = 0
  let typed = ''
  let { runId } = await (await stage.client()).call('routines.run', request)
  let heard = 0

  /** A question is about the input that it shows, or else about the last one that was typed. */
  async function serverHas(question: RunState) {
    await stage.proxy.drained()
    const shown = 'writes' in question ? JSON.stringify(question.writes?.map((write) => write.values)) : ''
    return isStored(values.findLast((value) => shown?.includes(value)) ?? typed)
  }

  async function answer(client: Client, state: RunState) {
    if (state.phase === 'needs_approval') {
      const warns = state.reason.includes('twice')
      const approved = !(warns && (await serverHas(state)))
      interventions.push(`${approved ? 'approved' : 'rejected'}: ${state.reason}`)
      // They have seen it on the site, and so have no more to try for.
      if (!approved) tries = MOST_TRIES
      await client.call('runs.answerApproval', { runId, approvalId: state.id, approved })
    } else if (state.phase === 'needs_person' && state.cause === 'doubt') {
      const happened = await serverHas(state)
      interventions.push(`said ${happened ? 'yes' : 'no'}: ${state.reason}`)
      await client.call('runs.settleDoubt', { runId, happened })
    } else if (state.phase === 'needs_person') {
      const triesAgain = tries < MOST_TRIES && random.between(1, 4) > 1
      tries += Number(triesAgain)
      interventions.push(`${triesAgain ? 'Try again' : 'Stop'}: ${state.reason}`)
      await client.call(triesAgain ? 'runs.resume' : 'runs.stop', { runId })
    }
  }

  async function followToEnd(client: Client) {
    let count = 0
    for await (const events of client.watch('runs.events', { runId }, AbortSignal.timeout(LONGEST_RUN_MS))) {
      for (const event of events.filter(() => ++count > heard)) {
        if (event.type === 'intent') typed = values.find((value) => String(event.action.text).includes(value)) ?? typed
        onEvent(event)
      }
      heard = Math.max(heard, count)
      const state = events.findLast((event) => event.type === 'state')?.state
      if (state?.phase === 'finished') return state
      if (state) await answer(client, state)
    }
    throw new Error(`A run of ${stage.chore.name} hangs, after: ${interventions.join('; ')}`)
  }

  for (;;) {
    const ending = await followToEnd(await stage.client()).catch((error: unknown) => {
      if (!stage.isKilled()) throw error
    })
    await stage.proxy.drained()
    if (!ending) continue
    if (ending.status === 'succeeded' || tries++ >= MOST_TRIES) return { ending, interventions }
    const resumes = ending.status === 'interrupted' && random.between(1, 3) > 1
    interventions.push(`${resumes ? 'Resume' : 'Run again'}: ${ending.error ?? ending.status}`)
    ;({ runId } = await (await stage.client()).call(resumes ? 'runs.resumeInterrupted' : 'runs.again', { runId }))
    if (!resumes) heard = 0
  }
}
