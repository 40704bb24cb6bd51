import { expect, test } from 'vitest'
import { dependentInWords } from '#shared/model/dependents'
import { Procedure } from '#shared/model/routines'
import { testEngine } from '../api/engine.ts'

/** Types each input into the field of the same place. */
const typing = (inputs: Record<string, string | null>, id = 'step') =>
  Procedure.parse({
    url: 'https://example.com/',
    parameters: Object.entries(inputs).map(([name, preset]) => ({ name, default: preset })),
    steps: Object.keys(inputs).map((name, index) => ({
      id: `${id}${index}`,
      kind: 'action',
      action: { type: 'type', selector: `#field${index}`, text: `{{${name}}}` },
    })),
  })

async function scheduled() {
  const { client } = await testEngine()
  const routine = 'Bill'
  await client.call('routines.create', { name: routine, procedure: typing({ customer: 'Acme' }) })
  await client.call('environments.save', { name: 'Test', urls: { site: 'https://example.com/' } })
  await client.call('schedules.add', { routine, when: 'hourly', values: { Customer: 'Globex' }, environment: 'Test' })
  return {
    client,
    routine,
    schedule: async () => (await client.call('schedules.list', {})).schedules[0]!,
    told: async (procedure?: Procedure) =>
      (await client.call('routines.dependents', { routine, procedure })).map(dependentInWords).join(),
  }
}

test('a schedule follows a renamed input, also through steps with new ids and back to an older version', async () => {
  const { client, routine, schedule, told } = await scheduled()
  expect(await told(typing({ client: 'Acme' }))).toContain('Its value for “customer” goes to “client”.')
  await client.call('routines.update', { routine, base: 1, procedure: typing({ client: 'Acme' }) })
  await client.call('routines.update', { routine, base: 2, procedure: typing({ payer: 'Acme' }, 'new') })
  expect((await schedule()).values).toEqual({ payer: 'Globex' })
  expect(await client.call('routines.renamesSince', { routine, version: 1 })).toEqual({ customer: 'payer' })

  await client.call('routines.rollBack', { routine, version: 1 })
  expect((await schedule()).values).toEqual({ customer: 'Globex' })
  expect((await schedule()).problem).toBeUndefined()
})

test('what cannot be carried over is told beforehand, and the schedule keeps its value and says why it cannot run', async () => {
  const { client, routine, schedule, told } = await scheduled()
  expect(await told(typing({ customer: 'Initech' }))).toBe('')
  expect(await told(typing({ customer: 'Acme', city: 'Oslo' }))).toContain('takes the default, “Oslo”')
  expect(await told(typing({ customer: 'Acme', city: null }))).toMatch(/cannot run.*“city”: It needs a value/)
  expect(await told()).toMatch(/The schedule .*: It is deleted too/)

  // The new input goes into another field, so it is no new name for the old one.
  const moved = typing({ customer: 'Acme', city: 'Oslo' })
  const procedure = { ...moved, parameters: moved.parameters.slice(1), steps: moved.steps.slice(1) }
  expect(await told(procedure)).toContain('It cannot run until you change it.')
  await client.call('routines.update', { routine, base: 1, procedure })
  expect(await schedule()).toMatchObject({
    values: { Customer: 'Globex' },
    problem: expect.stringContaining('“Customer”'),
  })

  expect(await client.call('environments.dependents', { name: 'test' })).toMatchObject([{ kind: 'schedule' }])
  await client.call('environments.delete', { name: 'Test' })
  expect((await schedule()).problem).toContain('no environment "Test"')
})
