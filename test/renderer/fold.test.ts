import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { activeMs, fold, pictureFor } from '#renderer/features/run/state/fold.ts'
import { type Ending, NO_USAGE, RunRequest, type RunState } from '#shared/model/runs'
import { JOURNAL_VERSION, type RunEvent } from '#shared/model/runs/events'

const request = RunRequest.parse({ goal: 'Fetch the invoice', url: 'billing.example' })
const spec = { ...request, kind: 'goal' as const, decider: { kind: 'tour' as const }, maxSteps: 10, maxMinutes: 5 }
const created: RunEvent = { type: 'created', version: JOURNAL_VERSION, spec, at: 0 }

const runAfter = (...events: RunEvent[]) => [created, ...events].reduce(fold, null)!
const state = (at: number, state: RunState): RunEvent => ({ type: 'state', state, at })
const running = (at: number) => state(at, { phase: 'running' })
const takeover = (at: number) => state(at, { phase: 'takeover', reason: null })
const finished = (at: number, status: Ending['status']) =>
  state(at, { phase: 'finished', status, verified: false, result: null, error: null, errorKind: null })
const intent = (at: number, step: number, progress = 0): RunEvent => ({
  type: 'intent',
  at,
  step,
  progress,
  action: { type: 'back' },
  sentence: 'Go back',
  reasoning: 'Wrong page',
  url: spec.url,
  box: null,
})

test('a step gets its own outcome, whatever came in between', () => {
  const { entries } = runAfter(
    intent(1, 1),
    { type: 'message', text: 'Try March', at: 2 },
    { type: 'outcome', step: 1, status: 'failed', report: 'There is no page to go back to.', at: 3 },
    intent(4, 2),
  )
  expect(entries).toMatchObject([
    { kind: 'step', step: 1, outcome: { status: 'failed', report: 'There is no page to go back to.' } },
    { kind: 'message', text: 'Try March' },
    { kind: 'step', step: 2, outcome: null },
  ])
})

test('a step that was cut off is unknown, through a resume too, until a later outcome replaces that', () => {
  const cutOff: RunEvent[] = [running(0), intent(1, 1), finished(50, 'interrupted'), { type: 'resumed', at: 60 }]
  const outcome = (status: 'done' | 'cut_short'): RunEvent => ({ type: 'outcome', step: 1, status, report: '', at: 70 })
  expect(runAfter(...cutOff)).toMatchObject({
    state: { phase: 'queued' },
    entries: [{ outcome: { status: 'unknown' } }, { kind: 'resumed' }],
  })
  const settled = runAfter(...cutOff, outcome('cut_short'), outcome('done'), running(80))
  expect(settled.entries).toMatchObject([{ outcome: { status: 'done' } }, { kind: 'resumed' }])
  expect(activeMs(settled, 90)).toBe(11)
})

test('each takeover is one entry, which ends when the person stops driving', () => {
  const { entries } = runAfter(running(0), takeover(10), takeover(15), running(30), takeover(50))
  expect(entries).toEqual([
    { kind: 'takeover', at: 10, endedAt: 30 },
    { kind: 'takeover', at: 50, endedAt: null },
  ])
})

test("progress is the decider's last estimate, and complete only on success", () => {
  expect(runAfter(intent(1, 1, 40), finished(2, 'stopped')).progress).toBe(40)
  expect(runAfter(intent(1, 1, 40), finished(2, 'succeeded')).progress).toBe(100)
})

test('usage adds up, and the cost is unknown until a request has one', () => {
  const used = (costUsd: number | null): RunEvent => ({
    type: 'usage',
    usage: { ...NO_USAGE, modelCalls: 1, inputTokens: 900, costUsd },
    at: 1,
  })
  expect(runAfter(used(null)).usage.costUsd).toBeNull()
  expect(runAfter(used(0.25), used(0.5)).usage).toMatchObject({ modelCalls: 2, inputTokens: 1800, costUsd: 0.75 })
})

test('a replay after a lost connection repeats nothing', () => {
  const events = [running(1), intent(2, 1)]
  expect(runAfter(...events, created, ...events)).toEqual(runAfter(...events))
})

test('a step without a picture shows the nearest earlier one', () => {
  const run = runAfter(...[4, 1].map((step): RunEvent => ({ type: 'picture', step, at: 1 })))
  expect([0, 1, 3, 4, 9].map((step) => pictureFor(run, step))).toEqual([null, 1, 1, 4, 4])
})

describe('the clock', () => {
  test('counts exactly the time in which the agent drives', async () => {
    const states = fc.constantFrom<RunState>(
      { phase: 'running' },
      { phase: 'queued' },
      { phase: 'paused' },
      { phase: 'needs_person', reason: 'Sign in' },
      { phase: 'takeover', reason: null },
    )
    await fc.assert(
      fc.property(fc.array(fc.tuple(states, fc.nat(100_000))), (spells) => {
        let now = 0
        let driven = 0
        const events = spells.map(([spell, ms]) => {
          if (spell.phase === 'running') driven += ms
          now += ms
          return state(now - ms, spell)
        })
        expect(activeMs(runAfter(...events), now)).toBe(driven)
      }),
    )
  })

  test('leaves out the time between a crash and the next start', () => {
    const nextDay = 86_400_000
    expect(activeMs(runAfter(running(1000), intent(4000, 1), finished(nextDay, 'interrupted')), nextDay)).toBe(3000)
  })
})

test('a follow-up is a new goal, which keeps how the last one ended', () => {
  const ending = { status: 'succeeded', verified: false, result: 'Found', error: null, errorKind: null } as const
  const resting = [running(0), state(5, { phase: 'resting', ...ending })]
  expect(runAfter(...resting).progress).toBe(100)
  expect(runAfter(...resting, { type: 'follow_up', goal: 'Pay it', earlier: spec.goal, at: 9 })).toMatchObject({
    progress: 0,
    entries: [{ kind: 'follow_up', goal: 'Pay it', after: ending }],
  })
})

test('a replay has progressed by a step once that is done', () => {
  const events = [{ ...created, spec: { ...spec, kind: 'steps' as const, steps: [] } }, intent(1, 1, 50)]
  expect(runAfter(...events).progress).toBe(0)
  expect(runAfter(...events, { type: 'outcome', step: 1, status: 'done', report: '', at: 2 }).progress).toBe(50)
})

test('what happens inside loops is indented, and each item is announced once, also across a resume', () => {
  const inOuter = (item: number) => [{ stepId: 'outer', item }]
  const inInner = (outer: number) => [...inOuter(outer), { stepId: 'inner', item: 0 }]
  const through = (outer: number): RunEvent[] => [
    { type: 'rows', stepId: 'inner', within: inOuter(outer), url: spec.url, rows: ['x'], at: 1 },
    { type: 'reached', stepId: 'click', within: inInner(outer), at: 1 },
    intent(1, outer + 1),
  ]
  const { entries } = runAfter(
    { type: 'rows', stepId: 'outer', url: spec.url, rows: ['A', 'B'], at: 1 },
    ...through(0),
    finished(2, 'interrupted'),
    { type: 'resumed', at: 3 },
    { type: 'reached', stepId: 'click', within: inInner(0), at: 3 },
    ...through(1),
    { type: 'value', stepId: 'after', name: 'done', value: 'yes', at: 4 },
  )
  const outline = entries.map(
    (entry) => '-'.repeat(entry.depth ?? 0) + (entry.kind === 'item' ? entry.label : entry.kind),
  )
  expect(outline.join(' ')).toBe('flow A -flow -x --step resumed B -flow -x --step flow')
})
