import { randomUUID } from 'node:crypto'
import { pino } from 'pino'
import { expect, onTestFinished, test } from 'vitest'
import { Dispatcher } from '#main/api/dispatcher'
import type { Handlers } from '#main/api/handlers'
import { Tokens } from '#main/api/tokens'
import { routes } from '#main/api/transport/routes'
import { Server } from '#main/api/transport/server'
import { Redactor } from '#main/secrets/redactor'
import { type CommandName, commands, type StreamName, streams } from '#shared/commands'
import { DEFAULT_TERMS } from '#shared/model/accounts'
import { viewClient } from './engine.ts'

const [OWN, OTHER] = [randomUUID(), randomUUID()]
const TABLE = Object.entries({ ...commands, ...streams })

/** The real server and dispatcher, in front of handlers that note that they were reached and give `output`. */
async function served(output: unknown = null) {
  const reached: string[] = []
  const answer = (name: string) => (reached.push(name), output)
  const handlers = {
    commands: Object.fromEntries(Object.keys(commands).map((name) => [name, () => answer(name)])),
    streams: Object.fromEntries(Object.keys(streams).map((name) => [name, () => [answer(name)]])),
  }
  const [server, tokens, redactor] = [new Server(), new Tokens(), new Redactor()]
  const url = await server.listen(0)
  onTestFinished(() => server.close())
  const dispatcher = new Dispatcher(handlers as unknown as Handlers, redactor, pino({ enabled: false }))
  server.routes = routes(
    dispatcher,
    tokens,
    import.meta.dirname,
    {
      access: { admits: () => false },
      connect: () => expect.unreachable(),
    },
    { calledWith: () => undefined },
  )

  async function connect(token: string) {
    const client = await viewClient(`${url}/view/${token}/`)
    return (name: string, input: object): Promise<unknown> =>
      name in streams
        ? client
            .watch(name as StreamName, input)
            .next()
            .then(({ value }) => value)
        : client.call(name as CommandName, input)
  }
  return { reached, redactor, tokens, connect }
}

test("a run's token is refused all that is not in the live view, and all of it for another run", async () => {
  const { connect, tokens, reached } = await served()
  const use = await connect(tokens.forRun(OWN))

  for (const [name, contract] of TABLE) {
    const inputs = 'inLiveView' in contract ? [{ runId: OTHER }] : [{}, { runId: OWN }, { runId: OTHER }]
    for (const input of inputs) await expect(use(name, input), name).rejects.toThrow('opens the live view of one run')
  }
  expect(reached).toEqual([])
  await use('runs.stop', { runId: OWN })
  expect(reached).toEqual(['runs.stop'])
})

test('all that is in the live view must name its run, or the token could not be held to one', () => {
  const namesNoRun = TABLE.filter(
    ([, contract]) =>
      'inLiveView' in contract &&
      !contract.input.safeParse({}).error?.issues.some(({ path }) => path.join() === 'runId'),
  )

  expect(namesNoRun.map(([name]) => name)).toEqual(['app.info'])
})

test("the vault's names and origins come whole, even when one is a secret, and words from a page do not", async () => {
  const when = new Date().toISOString()
  const names = { name: 'gitea-admin', origins: ['https://gitea-admin.example'] }
  const words = { id: OWN, origin: 'https://shop.example', control: 'Delete gitea-admin', reason: 'It deletes' }
  const { connect, tokens, redactor } = await served([
    { ...names, ...words, hasTotp: false, terms: DEFAULT_TERMS, updatedAt: when, createdAt: when },
  ])
  const use = await connect(tokens.engine)
  redactor.add('gitea-admin')

  for (const name of ['credentials.list', 'logins.list']) expect(await use(name, {})).toMatchObject([names])
  expect(await use('approvals.list', {})).toMatchObject([{ control: 'Delete [secret]' }])
})
