import { expect, test } from 'vitest'
import { moved, unwrapped, withEdited } from '#renderer/features/steps/editing/edits.ts'
import { wrapped } from '#shared/model/slots'
import { Procedure } from '#shared/model/routines'
import { allSteps, numberOfStep, sentenceOf, Step } from '#shared/model/steps'

const set = (id: string, as: string, value: string) => Step.parse({ id, kind: 'set', as, value })
const condition = { tests: [{ field: '{{item.Stock}}', comparison: 'is', value: '{{limit}}' }] }
const procedure = Procedure.parse({
  url: 'https://shop.example',
  steps: [
    set('limit', 'limit', '0'),
    {
      id: 'loop',
      kind: 'for_each',
      list: '{{products}}',
      steps: [{ id: 'if', kind: 'if', condition, steps: [{ id: 'skip', kind: 'skip' }] }],
    },
    set('last', 'note', '{{item}} {{limits}} {{LIMIT}}'),
  ],
})
const { steps } = procedure
const step = (id: string) => allSteps(steps).find((each) => each.id === id)!
const outline = (all: Step[]) => allSteps(all).map(({ id }) => `${numberOfStep(all, id)} ${id}`)

test('steps go into a block and out of it, and none is lost', () => {
  const inside = moved(steps, step('last'), { holderId: 'if', field: 'otherwise', index: 0 })
  expect(outline(inside)).toEqual(['1 limit', '2 loop', '2.1 if', '2.1.1 skip', '2.1.2 last'])
  expect(outline(unwrapped(inside, step('if')))).toEqual(['1 limit', '2 loop', '2.1 skip', '2.2 last'])
  const holder = Step.parse({ id: 'outer', kind: 'if', condition })
  expect(outline(wrapped(steps, holder, { field: 'steps', index: 1 }, 2))).toEqual([
    '1 limit',
    '2 outer',
    '2.1 loop',
    '2.1.1 if',
    '2.1.1.1 skip',
    '2.2 last',
  ])
})

test('a renamed value is renamed where it is used, unless another step still gives the old name', () => {
  const renamed = (within: Procedure, id: string, as: string) =>
    allSteps(withEdited(within, step(id), Step.parse({ ...step(id), as })))
      .map(sentenceOf)
      .join('\n')
  expect(renamed(procedure, 'limit', 'least')).toMatch(/is "{{least}}".*"{{item}} {{limits}} {{least}}"/s)
  expect(renamed(procedure, 'loop', 'row')).toMatch(/If {{row.Stock}}.*"{{item}} /s)
  expect(renamed({ ...procedure, steps: [...steps, set('again', 'limit', '1')] }, 'limit', 'least')).not.toContain(
    '{{least}}',
  )
})
