import { expect, onTestFinished, test, vi } from 'vitest'
import { Procedure } from '#shared/model/routines'
import { serveSite } from '#test/support/site'
import { restartableEngine } from '../chore.ts'
import { HandClock } from '../hand-clock.ts'

async function everyMinute(steps: object[]) {
  const clock = new HandClock('2026-06-01T08:59:30Z')
  const { client, runs, host } = await restartableEngine(clock)
  const { url, reports } = await serveSite({ '/': `<p>Sold out</p><button onclick="store('paid')">Pay</button>` })
  const procedure = Procedure.parse({ url, steps: steps.map((step, id) => ({ id: String(id), ...step })) })
  await client.call('routines.create', { name: 'Shop', procedure })
  await client.call('schedules.add', { routine: 'Shop', when: 'every minute' })
  const last = async () => (await client.call('triggers.list', {})).triggers[0]!.last!
  await clock.runTo('2026-06-01T09:00Z')
  return {
    client,
    clock,
    alerts: () => host.notify.mock.calls.map(([{ title }]) => title),
    reports,
    last,
    statuses: () =>
      runs()
        .history.list()
        .map(({ status }) => status),
  }
}

test('a run that has waited too long, asleep or not, stops without its held change and says so, and the next time runs', async () => {
  const pay = { kind: 'action', action: { type: 'click' }, target: { role: 'button', name: 'Pay', tag: 'button' } }
  const { clock, alerts, reports, last, statuses } = await everyMinute([pay])
  await expect.poll(last).toMatchObject({ status: 'waiting' })
  onTestFinished(() => void vi.useRealTimers())
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 31 * 60_000, shouldAdvanceTime: true })
  await expect
    .poll(last)
    .toMatchObject({ status: 'stopped', reason: expect.stringMatching(/30 minutes.*changed nothing.*Pay/) })
  await clock.runTo('2026-06-01T09:01Z')
  await expect.poll(statuses).toEqual(['waiting', 'stopped'])
  expect(reports).toEqual([])
  expect(alerts()).toEqual(['"Shop" needs you', '"Shop" did not finish'])
})

test('a watch that asks for you gives way to the next look', async () => {
  const ask = { id: 'ask', kind: 'person', reason: 'Buy it' }
  const condition = { tests: [{ comparison: 'page_shows', value: 'Sold out' }] }
  const { clock, last, statuses } = await everyMinute([{ kind: 'if', condition, steps: [ask] }])
  await expect.poll(last).toMatchObject({ status: 'waiting' })
  await clock.runTo('2026-06-01T09:01Z')
  await expect.poll(statuses).toEqual(['waiting', 'stopped'])
})

test('a watch whose check does not hold fails at once', async () => {
  const { last } = await everyMinute([{ kind: 'check', text: 'Sold out', shown: false }])
  await expect.poll(last).toMatchObject({ status: 'failed', reason: expect.stringContaining('Sold out') })
})
