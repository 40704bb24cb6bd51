import { expect, test } from 'vitest'
import { type RunFacts, RunRequest, type RunSpec, type RunStatus } from '#shared/model/runs'
import { factsOfSpec, notesOf, verdictOf } from '#shared/model/runs/run-facts'
import type { Write } from '#shared/model/runs/writes'
import { remarksOn, valuesInBrief } from '#shared/text/change-words'

test.for<[RunFacts, string]>([
  [{ verified: true }, 'done'],
  [{ verified: false }, 'unconfirmed'],
  [{ verified: true, skips: 1 }, 'unconfirmed'],
  [{ verified: true, isRehearsal: true }, 'rehearsed'],
  [{ verified: false, isSession: true }, 'closed'],
  [{ verified: false, isDemonstration: true }, 'recorded'],
  [{}, 'finished'],
])('a run that succeeded with %o is %s', ([facts, verdict]) => {
  expect(verdictOf({ ...facts, status: 'succeeded' })).toBe(verdict)
})

test('changes are a warning once the run has ended early, and an unanswered one is not counted while it runs', () => {
  const notes = (status: RunStatus, facts: RunFacts) => notesOf({ status, ...facts })
  expect(notes('succeeded', { accepted: 2 })).toEqual([{ text: '2 changes were made', isWarning: false }])
  expect(notes('stopped', { accepted: 1 })).toEqual([{ text: '1 change was made', isWarning: true }])
  expect(notes('failed', { accepted: 1, unknown: 2 })).toEqual([
    { text: '1 change was made, and 2 more may have been', isWarning: true },
  ])
  expect(notes('running', { unknown: 1 })).toEqual([])
})

test.for<[Partial<Extract<RunSpec, { kind: 'goal' }>>, RunFacts['approvalsOff']]>([
  [{}, 'always'],
  [{ approve: 'ask' }, undefined],
  [{ asksOnceSignedIn: true }, 'until_sign_in'],
  [{ asksOnceSignedIn: true, login: 'Billing' }, undefined],
  [{ client: { name: 'Coder', isLimited: true }, login: 'Billing' }, 'within_terms'],
])('with %o, approvals are off: %s', ([more, approvalsOff]) => {
  const request = RunRequest.parse({ goal: 'Pay', url: 'billing.example', approve: 'all' })
  const spec: RunSpec = { ...request, kind: 'goal', decider: { kind: 'none' }, maxSteps: 1, maxMinutes: 1, ...more }
  expect(factsOfSpec(spec).approvalsOff).toBe(approvalsOff)
})

test('a long text is known by what was typed into it', () => {
  const brief = (value: string) => valuesInBrief([{ label: 'Notes', value, added: 'in April', isChanged: true }])
  const earlier = 'An earlier note. '.repeat(9)
  expect([`${earlier}Due in April.`, `${earlier}Due in April`, 'Due in April'].map(brief)).toEqual([
    'Notes: …in April…',
    'Notes: …in April',
    'Notes: Due in April',
  ])
})

test('"Nothing was changed" is said only where that is known', () => {
  const none = { isUnrecorded: false, hadTakeover: false, unseenSteps: [], hasFiles: false }
  const ofOne = (outcome: Write['outcome']) => remarksOn([{ outcome } as Write], none)
  expect([ofOne('refused'), ofOne('unknown')]).toEqual([['Nothing was changed.'], []])
  for (const gap of [{ isUnrecorded: true }, { hadTakeover: true }, { unseenSteps: [3] }, { hasFiles: true }])
    expect(remarksOn([], { ...none, ...gap })).toSatisfy(
      (remarks: string[]) => remarks.length > 0 && !remarks.includes('Nothing was changed.'),
    )
})
