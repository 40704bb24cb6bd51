import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openEngine } from '#main/engine'
import { Client } from '#shared/commands/client'
import { browsers } from '#test/support/browsers'
import { serveSite } from '#test/support/site'
import { testHost } from '../api/engine.ts'

const ID = '19ea10cf-34bf-409e-9d1d-329e015d8507'
const DAMAGE = ['{"version":1,"da', '', '{"version":1,"data":7}', '{"version":99,"data":[]}']
const GOAL = { goal: 'Look', url: 'https://example.com/' }

/** Each file, and a command that needs it. */
const FILES: Record<string, ((client: Client) => Promise<unknown>) | null> = {
  'settings.json': (client) => client.call('runs.start', GOAL),
  'runs.json': null,
  'approvals.json': (client) => client.call('approvals.list', {}),
  'schedules.json': (client) => client.call('schedules.add', { routine: 'Sound', when: 'hourly' }),
  'environments.json': (client) => client.call('environments.save', { name: 'Test', urls: { a: GOAL.url } }),
  'vault/vault.json': (client) =>
    client.call('credentials.add', { name: 'a', origins: [GOAL.url], username: 'a', password: 'b' }),
  'mcp.json': (client) => client.call('mcp.setup', {}),
  'sent-jobs.json': (client) => client.call('runs.start', { ...GOAL, fleet: {} }),
  [`routines/${ID}/routine.json`]: (client) => client.call('routines.get', { routine: 'Lost' }),
  [`recordings/${ID}/recording.json`]: (client) => client.call('recordings.delete', { recordingId: ID }),
}

test.for([0, 1, 2, 3])(
  'with every document damaged (%i), a routine runs, and what needs one names it',
  async (kind) => {
    const [host, site] = await Promise.all([testHost(), serveSite({ '/': 'Hello' })])
    const paths = Object.keys(FILES).map((name) => join(host.dataFolder, name))
    for (const path of paths) {
      await mkdir(dirname(path), { recursive: true })
      await writeFile(path, DAMAGE[kind]!)
    }
    const engine = await openEngine(host, { browsers })
    onTestFinished(() => engine.close())
    const client = new Client(engine.connect())

    const procedure = { url: site.url, steps: [{ id: 'a', kind: 'check' as const, text: 'Hello' }] }
    await client.call('routines.create', { name: 'Sound', procedure })
    const { runId } = await client.call('routines.run', { routine: 'Sound' })
    await Array.fromAsync(client.watch('runs.events', { runId }))
    const { damage } = (await client.watch('upkeep.status', {}).next()).value!
    for (const [index, need] of Object.values(FILES).entries()) {
      expect(damage.join()).toContain(paths[index])
      if (need) await expect(need(client)).rejects.toThrow(paths[index])
    }
    await expect(client.call('routines.run', { routine: 'Sound', login: 'work' })).rejects.toThrow('vault.json')
    await engine.close()

    for (const path of paths) expect(await readFile(path, 'utf8')).toBe(DAMAGE[kind])
    const next = await openEngine(host, { browsers })
    onTestFinished(() => next.close())
    expect(next.runs.history.list()).toMatchObject([{ id: runId, status: 'succeeded' }])
  },
)
