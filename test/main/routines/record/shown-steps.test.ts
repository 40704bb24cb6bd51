import { expect, test } from 'vitest'
import { problemsOfShownLoops } from '#main/routines/record/review/loop-problems'
import { stepsShown } from '#main/routines/record/showing/shown-steps'
import type { Mark } from '#shared/model/marks'
import type { RecordedMove } from '#shared/model/recordings'
import { allSteps, sentenceOf, Step } from '#shared/model/steps'
import { valueOfJson } from '#shared/model/values'
import { clicks, recorded, START, types } from './recorded.ts'

const marked = (mark: Mark): RecordedMove => ({ ...clicks(''), mark })
const ROWS = [
  { Name: 'Acme', Due: '0', Action: 'Approve' },
  { Name: 'Globex', Due: '7', Action: 'Reopen' },
]
const read = marked({
  kind: 'step',
  step: { id: 'read', kind: 'extract', as: 'claims', format: 'table' },
  gave: valueOfJson(ROWS),
  unticked: valueOfJson([{ City: 'Oslo' }, { City: 'Graz' }]),
})
const loop = Step.parse({ id: 'loop', kind: 'for_each', list: '{{claims}}', steps: [] })
const begin = marked({ kind: 'begin', step: loop, item: valueOfJson(ROWS[0]) })

test('only what came from the row is linked to it, and only until its loop ends', () => {
  const tests = [
    { field: '{{item.Due}}', comparison: 'is', value: '0' },
    { comparison: 'row_exists', value: 'Claim of Acme', not: true },
  ] as const
  const onlyIf = marked({ kind: 'begin', step: Step.parse({ id: 'if', kind: 'if', condition: { tests } }) })
  const end = marked({ kind: 'end', step: loop })
  const { steps } = stepsShown([read, begin, onlyIf, clicks('Approve', 'Acme'), end, types('Note', 'Acme')])
  expect(steps.map(({ kind }) => kind)).toEqual(['extract', 'for_each', 'action'])
  expect(allSteps(steps).slice(2).map(sentenceOf)).toEqual([
    'If {{item.Due}} is "0" and there is no row for "Claim of {{item.Name}}"',
    'Click the button "Approve" in the row for {{item.Name}}',
    'Type "Acme" into the field "Note"',
  ])
})

test('a row is found by its number too, since another may have its title', () => {
  const item = valueOfJson({ Title: 'Lamp is broken', Number: '#7' })
  const click = clicks('Close', 'Lamp is broken')
  click.target!.row = ['Lamp is broken', '#7']
  const list = marked({
    kind: 'step',
    step: { id: 'read', kind: 'extract', as: 'claims', format: 'table' },
    gave: [item],
  })
  const { steps } = stepsShown([list, marked({ kind: 'begin', step: loop, item }), click])
  expect(allSteps(steps).at(-1)).toMatchObject({ target: { row: ['{{item.Title}}', '{{item.Number}}'] } })
})

test('a loop that would download the same for every row cannot be saved', () => {
  const problemsWith = (row: string) => {
    const { steps } = stepsShown([read, begin, { ...clicks('PDF', row), expects: { download: true } }])
    return problemsOfShownLoops({ url: START, intent: '', parameters: [], steps })
  }
  expect(problemsWith('Globex')).toEqual([])
  expect(problemsWith('Initech')).toMatchObject([{ stepId: 'loop' }])
})

test('the row for which the site was changed counts as done, and a text that stays fixed is pointed out', async () => {
  const onlyNew = Step.parse({ ...loop, onlyNew: { key: '{{item.Name}}' } })
  const approval = { ...clicks('Approve', 'Globex'), writes: [{ method: 'POST', path: '/approve' }] }
  const { client, id, draft } = await recorded([
    { ...read, id: 'read' },
    marked({ kind: 'begin', step: onlyNew, item: valueOfJson(ROWS[0]) }),
    types('Note', 'Globex of Graz'),
    approval,
    marked({ kind: 'end', step: onlyNew }),
    types('Summary', 'All but Acme'),
  ])
  await client.call('recordings.compile', id)
  expect((await draft()).cautions.map(({ title }) => title)).toEqual([
    '"Globex" counts as done',
    'Every run will enter "Graz"',
    'Every run will enter "Acme"',
  ])
  const { id: routine } = await client.call('recordings.finalise', { ...id, name: 'Approve' })
  expect(await client.call('memory.list', { routine })).toMatchObject([{ entries: [{ label: 'Globex' }] }])
})
