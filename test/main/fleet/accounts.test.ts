import { expect, test } from 'vitest'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { click, routinesOf } from '../routines/interpreter/routine-engine.ts'
import { vaultEngine } from '../runs/run-engine.ts'
import { needsPostgres, startServer, startWorker } from './fleet.ts'

needsPostgres()

test('a worker knows a renamed account by its old name, and takes no other in its place', async (context) => {
  const running = await vaultEngine(context)
  const { client } = running
  const site = await serveAccountSite(
    `<button onclick="fetch('/report', { method: 'POST', body: 'sent' })">Send</button>`,
  )
  await client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  await client.call('credentials.add', {
    name: 'admin',
    origins: [site.origin],
    username: 'root',
    password: 'marker-2',
  })
  await routinesOf(running).save(site, [...signInSteps('site'), click('button')])
  await client.call('accounts.rename', { name: 'site', to: 'Ada' })
  const server = await startServer({ passphrase: 'marker-phrase' })
  await Promise.all([client.call('fleet.connect', { url: server.url, token: server.token }), startWorker(server)])

  for (const [granted, status] of [
    ['Ada', 'succeeded'],
    ['admin', 'waiting'],
  ] as const) {
    const { runId } = await client.call('routines.run', {
      routine: 'Chore',
      approve: 'all',
      fleet: { credentials: [granted] },
    })
    await server.reaches(runId, status)
  }
  expect(site.reports).toEqual(['sent'])
})
