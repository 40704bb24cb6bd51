import { expect, test } from 'vitest'
import { choreOfRun } from '#main/routines/record/from-run'
import { lessonOf } from '#main/routines/record/lesson'
import type { RecordedMove } from '#shared/model/recordings'
import { RunRequest } from '#shared/model/runs'
import { JOURNAL_VERSION, RunEvent } from '#shared/model/runs/events'
import type { ActionStep } from '#shared/model/steps/action'
import { clicks, START, types } from './record/recorded.ts'

const REPLACED = { stepId: 'lost', values: { customer: 'Acme', row: 'LF-2' } }
const TAUGHT = [types('Note', 'Dear {{name}} of Acme, about LF-2')]

test('a lesson has templates for the values of its run, and for nothing else', () => {
  expect(lessonOf(TAUGHT, REPLACED)).toMatchObject({
    steps: [{ action: { text: 'Dear {{{{name}} of {{customer}}, about {{row}}' } }],
  })
})

test('a value that is put right in a lesson stays that value, and words that are added to it are learned', () => {
  const taught = (held: string, text: string) =>
    lessonOf([{ ...types('Email', text), held }], { stepId: 'lost', values: { email: held } })
  const typing = (text: string) => ({ steps: [{ action: { text } }] })
  expect(taught('ann@example', 'ann@example.test')).toMatchObject(typing('{{email}}'))
  expect(taught('ann@exmaple.test', 'ann@example.test')).toMatchObject(typing('{{email}}'))
  expect(taught('ann@example.test', 'ann@example.test (work)')).toMatchObject(typing('{{email}} (work)'))
  expect(taught('ann@example.test', 'none')).toMatchObject(typing('none'))
})

test('a lesson picks the day and the suggestion of each later run', () => {
  const doing = (action: RecordedMove['action']) => ({ ...types('Field', ''), action })
  const moves = [
    doing({ type: 'set_date', date: '2031-03-04' }),
    doing({ type: 'choose', option: 'Acme · Oslo', search: 'ac' }),
  ]
  const { steps } = lessonOf(moves, { stepId: 'lost', values: { due: '04.03.2031', customer: 'Acme' } }) as {
    steps: ActionStep[]
  }
  expect(steps.map(({ action }) => action)).toEqual([
    { type: 'set_date', date: '{{due}}' },
    { type: 'choose', option: '{{customer}}', shownAs: '[option] · [any]' },
  ])
})

test('a lesson leaves to the person what cannot be replayed', () => {
  const unfit = { ...clicks('Signature'), warning: 'A drawing cannot be replayed.' }
  expect(lessonOf([unfit], REPLACED)).toMatchObject({ steps: [{ kind: 'person' }] })
})

test('a run that was taught a step is saved with what was typed, and not with its templates', () => {
  const routine = { id: crypto.randomUUID(), name: 'Notes', version: 1, values: { customer: 'Acme' } }
  const request = RunRequest.parse({ goal: 'Notes', url: START, decider: { kind: 'none' } })
  const events = [
    { type: 'created', version: JOURNAL_VERSION, spec: { ...request, maxSteps: 9, maxMinutes: 9, routine } },
    { type: 'fix', fix: lessonOf(TAUGHT, REPLACED) },
    { type: 'handed_back', url: START, signedIn: false },
  ].map((happening) => RunEvent.parse({ ...happening, at: 0 }))
  expect(choreOfRun(events).procedure.steps).toMatchObject([{ action: TAUGHT[0]!.action }])
})
