import { readFile } from 'node:fs/promises'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { withSecretInputs } from '#main/routines/inputs/secret-inputs'
import { leaksIn } from '#test/support/leaks'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { vaultEngine } from '../runs/run-engine.ts'
import { routinesOf } from './interpreter/routine-engine.ts'
import { clickOn, goTo, procedureOf, set, typeInto, withId } from './procedures.ts'

const SEALED = expect.stringMatching(/^\{\{sealed:/)

test('what goes into a secret field or the secret part of an address is a secret input, and nothing else is', () => {
  const procedure = withSecretInputs(
    procedureOf(
      [
        typeInto('New password', '{{a}}'),
        typeInto('Wort', 'Literal-1', { type: 'password' }),
        typeInto('Password (again)', 'Literal-1'),
        typeInto('Password hint', '{{b}}'),
        typeInto('Token name', 'ci'),
        typeInto('Map pin', '{{b}}'),
        typeInto('PIN', '{{postcode}}'),
        typeInto('Token', '{{until}}'),
        goTo('https://shop.example/?api_key={{c}}&key={{d}}'),
        withId({ kind: 'goal', goal: 'Confirm with PIN 4821' }),
      ],
      {
        url: 'https://ada:p%40ss@shop.example/',
        intent: 'Sign in with password Literal-1',
        parameters: [
          ...['a', 'b', 'c', 'd', 'apiToken'].map((name) => ({ name })),
          { name: 'postcode', secret: false },
          { name: 'until', type: 'date' },
        ],
      },
    ),
  )
  expect(
    procedure.parameters.flatMap(({ name, secret, default: value }) => (secret ? `${name}=${value}` : [])),
  ).toEqual(['a=null', 'c=null', 'apiToken=null', 'password=p@ss', 'wort=Literal-1', 'code=4821'])
  expect(JSON.stringify({ ...procedure, parameters: [] })).not.toMatch(/Literal|p%40ss|4821/)
  expect(withSecretInputs(procedure)).toEqual(procedure)
})

test('an input that a run sees go into a secret field leaves every version, schedule and earlier run, and still works', async (context) => {
  const running = await vaultEngine(context)
  const { client, written } = running
  const { replay } = routinesOf(running)
  const site = await serveSite({
    '/': '<input id=w aria-label=Wort style="-webkit-text-security: disc"><button onclick="store(w.value)">Add</button>',
  })
  const parameters = [{ name: 'wort', default: 'Zq7k-default-1' }]
  const failing = procedureOf([clickOn('Add'), typeInto('Wort', '{{wort}}')], {
    url: 'http://127.0.0.1:1/',
    parameters,
  })
  await client.call('routines.create', { name: 'Chore', procedure: failing })
  await (await replay({ values: { wort: 'Wk3x-earlier-2' } })).ending()
  const procedure = { ...failing, url: site.url, steps: failing.steps.toReversed() }
  await client.call('routines.update', { routine: 'Chore', base: 1, procedure })
  await client.call('schedules.add', { routine: 'Chore', when: 'every day at 9', values: { wort: 'Vx9j-scheduled-3' } })
  expect(leaksIn(await written(), 'Wk3x-earlier-2')).not.toEqual([])

  const folder = await temporaryFolder()
  await (await replay()).ending()
  const backup = await client.call('backup.write', { folder })
  const leaks = (text: string) =>
    ['Zq7k-default', 'Wk3x-earlier', 'Vx9j-scheduled'].flatMap((each) => leaksIn(text, each))
  expect(leaks(String(gunzipSync(await readFile(backup.file))))).toEqual([])
  await expect.poll(async () => leaks(await written())).toEqual([])
  const { schedules } = await client.call('schedules.list', {})
  expect(schedules).toMatchObject([{ values: { wort: SEALED } }])
  await (await replay({ values: schedules[0]!.values })).ending()
  await (await replay()).ending()
  expect(site.reports).toEqual(['Zq7k-default-1', 'Vx9j-scheduled-3', 'Zq7k-default-1'])
})

test("a program can use its own kept secret, and cannot steer the operator's to a page of its choosing", async (context) => {
  const running = await vaultEngine(context)
  const { client } = running
  const { replay } = routinesOf(running)
  const site = await serveSite({
    '/': '<input type=password aria-label=Password onchange="report(value)"><button>On</button>',
  })
  const typing = (password: string) => procedureOf([typeInto('Password', password), clickOn('On')], { url: site.url })
  const asProgram = { client: { name: 'Coder', isLimited: true } }
  const { procedure } = await client.call('routines.create', { name: 'Chore', procedure: typing('Operators-own-1') })
  await (await replay(asProgram)).ending()
  await expect(replay({ ...asProgram, url: site.otherOrigin })).rejects.toThrow('Give a value for "password"')
  await client.call('routines.create', { name: 'Copy', procedure, by: 'Coder' })
  await expect(replay({ ...asProgram, routine: 'Copy' })).rejects.toThrow('Give a value for "password"')
  await client.call('routines.create', { name: 'Own', procedure: typing('Programs-own-2'), by: 'Coder' })
  await (await replay({ ...asProgram, routine: 'Own' })).ending()
  expect(site.reports).toEqual(['Operators-own-1', 'Programs-own-2'])
})

test("an environment's address keeps its secret sealed, also when it is saved again as it was listed", async (context) => {
  const running = await vaultEngine(context)
  const { client, written } = running
  const site = await serveSite({ '/': '<button onclick="report(location.search)">On</button>' })
  await client.call('environments.save', { name: 'Staging', urls: { feed: `${site.url}?api_key=Zq7k-of-staging` } })
  const [listed] = await client.call('environments.list', {})
  expect(listed!.urls).toEqual({ feed: `${site.url}?api_key=[secret]` })
  await client.call('environments.save', listed!)
  await client.call('routines.create', {
    name: 'Chore',
    procedure: procedureOf([clickOn('On')], { url: '{{env.feed}}' }),
  })
  const { replay } = routinesOf(running)
  await (await replay({ environment: 'Staging' })).ending()
  const procedure = procedureOf([typeInto('Note', '{{env.feed}}')], { url: site.otherOrigin })
  await client.call('routines.create', { name: 'Prying', procedure, by: 'Coder' })
  await expect(
    replay({ routine: 'Prying', environment: 'Staging', client: { name: 'Coder', isLimited: true } }),
  ).rejects.toThrow('holds a secret')
  expect(site.reports).toEqual(['?api_key=Zq7k-of-staging'])
  expect(leaksIn(await written(), 'Zq7k-of-staging')).toEqual([])
})

test('a secret that a step sets, to type it later, becomes a secret input too', () => {
  const steps = [set('word', 'Literal-1'), typeInto('Password', '{{word}}')]
  expect(withSecretInputs(procedureOf(steps))).toMatchObject({
    parameters: [{ name: 'word_value', default: 'Literal-1', secret: true }],
    steps: [{ value: '{{word_value}}' }, {}],
  })
})
