import { randomUUID } from 'node:crypto'
import { cp, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pino } from 'pino'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Vault } from '#main/accounts/vault/vault'
import { Alerts, type Occasion } from '#main/alerts/alerts'
import { Attachments } from '#main/alerts/attachments'
import { webhookChannel } from '#main/alerts/channels/webhook'
import { hiding } from '#main/alerts/safe-text'
import { resultsFile } from '#main/automation/batches/files/results-file'
import type { Host } from '#main/host'
import { Redactor } from '#main/secrets/redactor'
import { temporaryFolder } from '#test/support/temporary-folder'
import { testHost } from '../api/engine.ts'
import { serveHook } from './hook.ts'

const PASSPHRASE = 'open sesame'
const ENGINE_KEY = 'marker-engine-token'

async function openAlerts(dataFolder?: string, { isLocked = false } = {}) {
  const plain = await testHost()
  const host = { ...plain, dataFolder: dataFolder ?? plain.dataFolder, notify: vi.fn<Host['notify']>() }
  const redactor = new Redactor()
  const vault = await Vault.open(host.dataFolder, redactor, isLocked ? undefined : PASSPHRASE)
  const log = pino({ enabled: false })
  const alerts = await Alerts.open({
    host,
    vault,
    redactor,
    log,
    keys: [ENGINE_KEY],
    channels: { webhook: webhookChannel },
  })
  onTestFinished(() => alerts.close())
  alerts.start()
  const tell = (title: string, more: Partial<Occasion> = {}) =>
    alerts.raise({ event: 'notice', title, text: 'Text', ...more })
  /** What a crash at this moment would leave. */
  async function snapshot() {
    const copy = await temporaryFolder()
    for (const name of ['vault', 'destinations.json', join('alerts', 'ledger.json')])
      await cp(join(host.dataFolder, name), join(copy, name), { recursive: true })
    return copy
  }
  const isDrained = () => expect.poll(() => alerts.list().every(({ waiting }) => waiting === 0)).toBe(true)
  return { alerts, host, vault, tell, snapshot, isDrained }
}

test('alerts wait in order for a server that is down, over a crash and a locked vault, and hold up no other', async () => {
  const [down, up] = await Promise.all([serveHook({ isUp: false }), serveHook()])
  const first = await openAlerts()
  await first.alerts.destinations.add('down', down.settings)
  await first.alerts.destinations.add('up', up.settings)
  await first.tell('One', { key: 'one' })
  await first.tell('Answered', { event: 'needs_approval', key: 'question' })
  await first.tell('Two')
  await expect.poll(up.titles).toEqual(['One', 'Answered', 'Two'])
  first.alerts.withdraw('question')
  const onDesktop = () => first.host.notify.mock.calls.map(([{ title }]) => title)
  await expect.poll(onDesktop).toEqual(['One', 'Answered', 'Two', 'Alerts do not reach "down"'])
  expect(first.alerts.list()).toMatchObject([
    { waiting: 2, problem: { text: expect.stringContaining('127.0.0.1') } },
    { problem: null },
  ])
  await first.alerts.close()

  const second = await openAlerts(first.host.dataFolder, { isLocked: true })
  await down.start()
  await second.tell('One', { key: 'one' })
  await expect.poll(() => second.alerts.describe('down').problem?.text).toContain('The vault is locked')
  await second.vault.unlock(PASSPHRASE)
  await second.alerts.onUnlocked()
  await second.isDrained()
  expect([down.titles(), up.titles().length]).toEqual([['One', 'Two'], 3])
  expect(second.alerts.describe('down').problem).toBeNull()
  expect(second.host.notify).not.toHaveBeenCalled()
  expect(await readFile(join(second.host.dataFolder, 'destinations.json'), 'utf8')).not.toContain('marker-key')
})

test('what may have arrived is not sent again, and what was turned away is, when the server says', async () => {
  const crash = Promise.withResolvers<() => void>()
  const hook = await serveHook({
    answer(response, count) {
      if (count === 1) response.writeHead(429, { 'retry-after': '2' }).end()
      if (count === 3) response.destroy()
      if (count === 4) crash.resolve(() => response.end())
      return [1, 3, 4].includes(count)
    },
  })
  const first = await openAlerts()
  await first.alerts.destinations.add('hook', hook.settings)
  for (const title of ['Turned away', 'Answer lost', 'Cut off']) await first.tell(title)
  const answer = await crash.promise
  const leftByCrash = await first.snapshot()
  answer()
  expect(hook.posts[1]!.at - hook.posts[0]!.at).toBeGreaterThan(1900)

  const second = await openAlerts(leftByCrash)
  expect(second.alerts.describe('hook').problem?.text).toContain('may not have arrived')
  await second.tell('Next')
  await second.isDrained()
  expect(hook.titles()).toEqual(['Turned away', 'Turned away', 'Answer lost', 'Cut off', 'Next'])
})

test('trouble is told once until it ends, and a flood is gathered whole, also over a crash', async () => {
  const hook = await serveHook()
  const about = { routineId: randomUUID(), triggerId: randomUUID() }
  const first = await openAlerts()
  await first.alerts.destinations.add('hook', hook.settings)
  for (const minute of [1, 2, 3]) {
    await first.tell('Changed', about)
    await first.tell('Asks', { ...about, event: 'needs_person', key: `question ${minute}` })
    await first.isDrained()
    first.alerts.lapse(`question ${minute}`, { ...about, event: 'failed', title: 'Gave up', text: '', told: ['Text'] })
    await first.tell('Fails', { ...about, event: 'failed', text: `At 9:0${minute}` })
    await first.tell('May have paid', { ...about, event: 'failed', isInDoubt: true })
  }
  const messages = Array.from({ length: 400 }, (_, index) => `Order ${index} is late.`)
  await Promise.all(messages.map((text) => first.tell('Late', { text, group: 'run' })))
  await first.isDrained()
  await first.tell('Saved', { reach: 'desktop' })

  const second = await openAlerts(await first.snapshot())
  const recovery = { ...about, event: 'finished', text: '' } as const
  await second.tell('Fails', { ...about, event: 'failed' })
  second.alerts.recover({ ...recovery, title: 'Another trigger works', triggerId: randomUUID() })
  for (const _ of [1, 2]) second.alerts.recover({ ...recovery, title: 'Works' })
  await second.tell('Fails anew', { ...about, event: 'failed' })
  await second.isDrained()
  const late = hook.posts.filter(({ text }) => text.startsWith('Late'))
  expect(hook.titles().filter((title) => !title!.startsWith('Late'))).toEqual([
    'Changed',
    'Asks',
    'Gave up',
    'Fails',
    'May have paid',
    'Works',
    'Fails anew',
  ])
  expect(late).toHaveLength(6)
  expect(late.flatMap(({ text }) => text.split('\n').slice(1))).toEqual(messages)
})

test('no secret, key, live view or picture leaves in a text or in a file', async () => {
  const hook = await serveHook()
  const { alerts, host, tell, isDrained } = await openAlerts()
  await alerts.destinations.add('hook', hook.settings)
  const redactor = new Redactor()
  redactor.add('marker-password')
  const text = [
    'marker-password',
    ENGINE_KEY,
    `http://127.0.0.1:4000/view/${randomUUID()}_marker${'0'.repeat(26)}/`,
    'https://shop.example/?api_key=marker-123456',
    'data:image/png;base64,marker',
  ].join(' and ')
  await tell(text, { text, routine: text, redactor })
  await isDrained()
  expect(JSON.stringify([hook.posts, host.notify.mock.calls])).not.toContain('marker')
  expect(hook.posts[0]!.text).toContain('shop.example')

  const folder = await temporaryFolder()
  await writeFile(join(folder, 'rows'), 'Name,Password\nAna,marker-password')
  const results = [
    { name: 'rows.csv', path: join(folder, 'rows') },
    { name: 'page.png', bytes: Buffer.from('picture') },
    { name: 'secret.xlsx', bytes: await resultsFile([['Note'], ['It is marker-password']], 'xlsx') },
    { name: 'plain.xlsx', bytes: await resultsFile([['Note'], ['Paid']], 'xlsx') },
  ]
  const copied = await new Attachments(folder, host).copy('id', results, hiding(redactor), new AbortController().signal)
  expect(copied.files.map(({ name }) => name)).toEqual(['rows.csv', 'plain.xlsx'])
  expect(await readFile(copied.files[0]!.path, 'utf8')).toBe('Name,Password\nAna,[secret]')
  expect(copied.leftOut).toMatch(/^page.png is not attached.*\nsecret.xlsx is not attached. It holds a secret.$/)
})
