import { expect, test } from 'vitest'
import { RunSpec } from '#shared/model/runs'

const stored = {
  goal: 'Do it',
  url: 'https://a.example/',
  decider: { kind: 'none' },
  browser: { kind: 'hidden' },
  allowOrigins: [],
  maxSteps: 1,
  maxMinutes: 1,
}
const routine = { id: crypto.randomUUID(), name: 'Remind', version: 1 }
const endpoint = { kind: 'endpoint', baseUrl: 'the server' }

test.for([
  ['goal', { decider: endpoint }],
  ['goal', { decider: endpoint, fleet: {} }],
  ['routine', { routine }],
  ['routine', { routine, fleet: {} }],
  ['steps', { steps: [] }],
  ['steps', { fleet: {} }],
  ['program', { idleMs: 1000 }],
  ['recording', { isDemonstration: true }],
] as const)(
  'a spec that an earlier release stored without a kind is a %s, and keeps its fields: %j',
  ([kind, fields]) => {
    expect(RunSpec.parse({ ...stored, ...fields })).toMatchObject({ kind, ...fields })
  },
)

test('a spec that lacks what its kind needs is refused', () => {
  expect(() => RunSpec.parse({ ...stored, kind: 'routine' })).toThrow('this kind of run needs')
})
