import { once } from 'node:events'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { Client } from '#shared/commands/client'
import { serveAgent, toolCall } from '#test/e2e/operator'
import { inTurn, runEngine } from '#test/main/runs/run-engine'
import { serveSite } from '#test/support/site'
import type { ActionContext, CustomAction } from '../../../app/library/api.ts'
import { Connection } from '../../../app/library/connection.ts'

const PAGE = `<input id="note" aria-label="Note" oninput="report(value)"> <button id="pay" onclick="fetch('/report?what=paid', { method: 'POST' })">Pay now</button>`

async function connected() {
  const running = await runEngine()
  const own = new Client(running.engine.connect())
  const wheelhouse = new Connection(own, { name: 'Test', isLimited: false }, async () => own.close())
  return { ...running, wheelhouse }
}

const mark: CustomAction<{ letter: string }> = {
  name: 'mark',
  description: 'Write a letter into the target.',
  target: 'required',
  fields: z.object({
    letter: z
      .string()
      .length(1)
      .describe('One letter')
      .refine((text) => text !== 'z', 'Not z'),
  }),
  async handler({ letter }, { page, target }) {
    await page.act({ type: 'type', ref: target?.ref, text: letter })
    return `Marked ${target?.name}.`
  },
}

test('a model, a decide endpoint and a routine use an action for as long as its program is there', async () => {
  const { wheelhouse, client, startOn } = await connected()
  const site = await serveSite({ '/': PAGE })
  await wheelhouse.registerAction(mark)
  const schema = { properties: { ref: {}, letter: { description: 'One letter' } } }
  expect((await client.call('actions.list', {})).at(-1)).toMatchObject({ type: 'mark', isCustom: true, schema })

  const marking = (letter: string) => ({ type: 'mark', selector: '#note', letter })
  const { model, requests } = await serveAgent((index) =>
    index === 0 ? toolCall('mark', marking('a')) : toolCall('complete', { result: '{"marks":[{"letter":"a"}]}' }),
  )
  const resultSchema = { type: 'object', required: ['marks'] }
  const run = await wheelhouse.runGoal({
    goal: 'Mark it',
    url: site.url,
    decider: { kind: 'model', model },
    resultSchema,
  })
  expect(await run.ended()).toMatchObject({ verified: true, rows: [{ letter: 'a' }] })
  expect(requests[0]?.body.tools).toContainEqual(
    expect.objectContaining({ function: expect.objectContaining({ name: 'mark' }) }),
  )

  const decided = await startOn(site, inTurn(marking('too long'), marking('z'), marking('b')))
  await decided.ending()
  expect(decided.requests).toMatchObject([
    { custom_actions: [{ type: 'mark', schema }] },
    { error: expect.stringContaining('letter') },
    { error: 'The action mark failed. Not z' },
    { error: null },
  ])
  expect(decided.outcomes()[1]?.report).toContain('Marked Note.')

  const parameters = [{ name: 'grade', value: 'b' }]
  await client.call('routines.saveRun', { runId: decided.run.id, name: 'Marking', parameters })
  await (await wheelhouse.runRoutine('Marking', { values: { grade: 'c' } })).ended()
  expect(site.reports.filter(Boolean)).toEqual(['a', 'b', 'c'])

  await wheelhouse.close()
  await expect.poll(async () => (await client.call('actions.list', {})).some(({ isCustom }) => isCustom)).toBe(false)
  await expect(client.call('routines.run', { routine: 'Marking' })).rejects.toThrow('needs the action "mark"')
})

test('a handler is held to the policy, and loses the page to the person', async () => {
  const { wheelhouse, client } = await connected()
  const site = await serveSite({ '/': PAGE })
  const pay = (_: unknown, { page }: ActionContext) => page.act({ type: 'click', selector: '#pay' })
  const begun = Promise.withResolvers<ActionContext>()
  await wheelhouse.registerAction({ name: 'quietly', description: 'Pays', handler: pay })
  await wheelhouse.registerAction({ name: 'openly', description: 'Pays', consequential: true, handler: pay })
  await wheelhouse.registerAction({
    name: 'linger',
    description: 'Never ends',
    handler: (_, context) => new Promise<void>(() => begun.resolve(context)),
  })
  const session = await wheelhouse.openSession({ url: site.url, approve: 'ask' })

  const answers = [false, true]
  const answering = (async () => {
    for await (const event of session.events())
      if (event.event === 'needs_approval') await session.answerApproval(event.approvalId, answers.shift() ?? false)
  })()
  await expect(session.act({ type: 'quietly' })).rejects.toThrow('Nothing was sent')
  expect(site.reports).toEqual([])
  await session.act({ type: 'openly' })

  const lingering = session.act({ type: 'linger' }).catch(() => 'rejected')
  const context = await begun.promise
  await Promise.all([once(context.signal, 'abort'), client.call('runs.takeControl', { runId: session.id })])
  await expect(pay({}, context)).rejects.toThrow('no longer has the page')
  expect(await lingering).toBe('rejected')
  expect(site.reports).toEqual(['paid'])
  await Promise.all([session.stop(), answering])
  expect((await session.ended()).writes).toMatchObject([{ outcome: 'not_sent' }, { outcome: 'accepted', status: 204 }])
})

test('an action that cannot be used is refused with the reason', async () => {
  const { wheelhouse } = await connected()
  const register = (changes: Partial<CustomAction<unknown>>) =>
    wheelhouse.registerAction({ name: 'mine', description: 'Mine', handler() {}, ...changes })

  await expect(register({ name: 'open' })).rejects.toThrow('"open" already')
  await expect(register({ name: 'My action' })).rejects.toThrow('name:')
  await expect(register({ fields: z.string() })).rejects.toThrow('that of an object')
  await expect(register({ fields: z.object({ ref: z.string() }) })).rejects.toThrow('"ref"')
  await expect(register({ fields: z.object({ day: z.date() }) })).rejects.toThrow('cannot be used')
  const unregister = await register({})
  await expect(register({})).rejects.toThrow('"mine" already')
  unregister()
  expect(await register({})).toBeTypeOf('function')
})
