import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#test/support/temporary-folder'
import { restartableEngine, serveChore } from '../chore.ts'

test('a token starts its one routine, once for each key, also after a restart, and can do nothing else', async () => {
  const running = await restartableEngine()
  const { routine, reports } = await serveChore()
  await running.client.call('routines.create', routine)
  const add = () => running.client.call('triggers.add', { routine: 'Debts', start: { kind: 'address' } })
  const [{ id: triggerId, url = '', token = '' }, other] = [await add(), await add()]
  async function send(body: unknown, { to = url, bearer = token, key = '' } = {}) {
    const headers = { authorization: `Bearer ${bearer}`, 'idempotency-key': key, connection: 'close' }
    const response = await fetch(to, {
      headers,
      ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
    })
    return { code: response.status, ...((await response.json()) as { id: string; statusUrl: string; error: string }) }
  }

  const calls = await Promise.all([send({ customer: 'Acme' }, { key: 'a' }), send({ customer: 'Acme' }, { key: 'a' })])
  expect(calls.map(({ code }) => code).sort((a, b) => a - b)).toEqual([200, 202])
  const second = await send({ customer: 7 })
  await expect.poll(() => send(undefined, { to: second.statusUrl })).toMatchObject({ status: 'succeeded' })

  expect(await send({})).toMatchObject({ code: 400, error: 'Input "customer": It needs a value.' })
  for (const body of [[], { customer: {} }, { customer: 'A', approve: 'all' }, { customer: '{{secret:a.password}}' }])
    expect((await send(body)).code).toBe(400)
  expect((await send({ customer: 'x'.repeat(200_000) })).code).toBe(413)
  expect((await send({ customer: 'Globex' }, { key: 'a' })).code).toBe(422)
  for (const to of [other.url, new URL('/api/runs.list', url).href, new URL('/mcp', url).href])
    expect((await send({}, { to })).code).toBe(401)
  expect((await send(undefined, { to: `${other.url}/${second.id}`, bearer: other.token })).code).toBe(404)
  expect(await readFile(join(running.host.dataFolder, 'schedules.json'), 'utf8')).not.toContain(token)

  await running.restart()
  expect(await send({ customer: 'Acme' }, { key: 'a' })).toMatchObject({
    code: 200,
    id: calls[0].id,
    status: 'succeeded',
  })

  // A restore pauses it, and does not bring a replaced token back.
  const { file } = await running.client.call('backup.write', { folder: await temporaryFolder() })
  const renewed = await running.client.call('triggers.renewToken', { triggerId })
  await running.client.call('backup.restore', { file })
  await running.restart()
  expect((await send({ customer: 'Acme' })).code).toBe(401)
  expect((await send({ customer: 'Acme' }, { bearer: renewed.token })).code).toBe(409)
  expect(reports).toEqual(['Acme', '7'])
})
