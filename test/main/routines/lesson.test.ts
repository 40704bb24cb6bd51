import { expect, test } from 'vitest'
import { choreOfRun } from '#main/routines/record/from-run'
import { lessonOf } from '#main/routines/record/lesson'
import { RunRequest } from '#shared/model/runs'
import { JOURNAL_VERSION, RunEvent } from '#shared/model/runs/events'
import { clicks, START, types } from './record/recorded.ts'

const REPLACED = { stepId: 'lost', values: { customer: 'Acme', row: 'LF-2' } }
const TAUGHT = [types('Note', 'Dear {{name}} of Acme, about LF-2')]

test('a lesson has templates for the values of its run, and for nothing else', () => {
  expect(lessonOf(TAUGHT, REPLACED)).toMatchObject({
    steps: [{ action: { text: 'Dear {{{{name}} of {{customer}}, about {{row}}' } }],
  })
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
