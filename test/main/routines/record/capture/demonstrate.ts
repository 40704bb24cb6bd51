import { expect } from 'vitest'
import type { InputOf } from '#shared/commands'
import { type Route, serveSite } from '#test/support/site'
import { operate, runEngine } from '../../../runs/run-engine.ts'
import { viewOf } from '../recorded.ts'
import { handsOn } from './hands.ts'

/** Begins a recording on a site of these pages. */
export async function demonstrate(pages: Record<string, Route>, request: Partial<InputOf<'recordings.start'>> = {}) {
  const { engine, client, written } = await runEngine()
  const site = await serveSite(pages)
  const { runId } = await client.call('recordings.start', { url: site.url, ...request })
  const id = { recordingId: runId }
  const run = engine.runs.live(runId)
  const session = await run.session()
  const person = handsOn(session, (input) => run.input(input))
  await person.arrives(site.url)
  const moves = async () => (await viewOf(client, runId))!.moves

  async function finish() {
    await client.call('recordings.stop', { runId })
    return moves()
  }

  /** Compiles the recording, and expects its replay to have the pages report what they did to the person. */
  async function replaysAlike(replay: Partial<InputOf<'routines.run'>> = {}) {
    const demonstrated = site.reports.splice(0)
    await client.call('recordings.compile', id)
    for (const { row } of (await viewOf(client, runId))!.draft!.rowQuestions)
      await client.call('recordings.answerRow', { ...id, row, answer: { rows: 'that_row' } })
    await client.call('recordings.finalise', { ...id, name: 'Chore' })
    const started = await client.call('routines.run', { routine: 'Chore', approve: 'all', ...replay })
    const replaying = operate(engine.runs.live(started.runId))
    expect(await replaying.ending()).toEqual(expect.objectContaining({ status: 'succeeded' }))
    expect(site.reports).toEqual(demonstrated)
  }

  /** Saves the recording with each input that is proposed, and gives a way to replay it. */
  async function withProposedInputs() {
    await client.call('recordings.compile', id)
    for (const parameter of (await viewOf(client, runId))!.draft!.proposals)
      await client.call('recordings.addParameter', { ...id, parameter })
    await client.call('recordings.finalise', { ...id, name: 'Chore' })
    return async (values: Record<string, string>) => {
      const started = await client.call('routines.run', { routine: 'Chore', values })
      return operate(engine.runs.live(started.runId)).ending()
    }
  }

  async function keyframe(number: number | null) {
    const { base64 } = await client.call('recordings.keyframe', { ...id, keyframe: number! })
    return Buffer.from(base64, 'base64')
  }

  return { ...site, session, person, moves, finish, replaysAlike, withProposedInputs, keyframe, written }
}

export const sentencesOf = (moves: { sentence: string }[]) => moves.map(({ sentence }) => sentence)
