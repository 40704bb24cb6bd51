import { expect, test } from 'vitest'
import type { InputOf } from '#shared/commands'
import { restartableEngine, serveChore } from './chore.ts'
import { HandClock } from './hand-clock.ts'

/** A schedule that is made at one minute to nine. */
async function scheduled(settings: Partial<InputOf<'schedules.add'>>, chore?: Parameters<typeof serveChore>[0]) {
  const clock = new HandClock('2026-06-01T08:59Z')
  const running = await restartableEngine(clock)
  const { routine, reports } = await serveChore(chore)
  await running.client.call('routines.create', routine)
  const request = { routine: 'Debts', when: 'daily at 9', timeZone: 'UTC', values: { customer: 'Acme' }, ...settings }
  const { id: scheduleId } = await running.client.call('schedules.add', request)
  const schedule = async () => (await running.client.call('schedules.list', {})).schedules[0]!
  return {
    running,
    clock,
    reports,
    request,
    scheduleId,
    schedule,
    runCount: () => running.runs().history.list().length,
    lastRunIs: (status: string) => expect.poll(async () => (await schedule()).last?.status).toBe(status),
    notified: () => running.host.notify.mock.calls.map(([{ title }]) => title),
  }
}

test('it runs at its time, once, with the machine kept awake, and not again when the clock is set back', async () => {
  const { running, clock, reports, schedule, runCount, lastRunIs, notified } = await scheduled({})
  await clock.runTo('2026-06-01T08:59:59Z')
  expect(runCount()).toBe(0)
  await clock.runTo('2026-06-01T09:00Z')
  await lastRunIs('succeeded')
  expect(reports).toEqual(['Acme'])
  expect(running.host.keepAwake).toHaveBeenCalled()
  expect(running.awake.size).toBe(0)
  expect(notified()).toEqual([])

  await running.restart(() => clock.jumpTo('2026-06-01T08:58Z'))
  await clock.runTo('2026-06-01T09:02Z')
  expect(runCount()).toBe(1)
  expect((await schedule()).next[0]).toBe('2026-06-02T09:00:00.000Z')
})

test('the times that pass in sleep, or with the app closed, are made up for by one run', async () => {
  const { running, clock, runCount, lastRunIs } = await scheduled({})
  clock.jumpTo('2026-06-04T15:00Z')
  await clock.runTo('2026-06-04T15:00:30Z')
  await lastRunIs('succeeded')
  await clock.runTo('2026-06-04T15:10Z')
  expect(runCount()).toBe(1)

  await running.restart(() => clock.jumpTo('2026-06-07T15:00Z'))
  await clock.runTo('2026-06-07T15:10Z')
  expect(runCount()).toBe(2)
})

test('with the rule to skip, a missed time is only noted, but one that is a little late runs', async () => {
  const { clock, schedule, runCount } = await scheduled({ missed: 'skip' })
  clock.jumpTo('2026-06-01T09:06Z')
  await clock.runTo('2026-06-01T09:07Z')
  expect(await schedule()).toMatchObject({ last: null, skipped: { at: '2026-06-01T09:00:00.000Z', cause: 'missed' } })
  clock.jumpTo('2026-06-02T09:03Z')
  await clock.runTo('2026-06-02T09:04Z')
  expect(runCount()).toBe(1)
})

test('a run that needs the person notifies and waits, and no other starts meanwhile', async () => {
  const waiting = await scheduled({ when: 'every 5 minutes' }, { asksPerson: true })
  const { running, clock, reports, schedule, runCount, lastRunIs } = waiting
  await clock.runTo('2026-06-01T09:00Z')
  await lastRunIs('waiting')
  const runId = (await schedule()).last!.runId!
  expect(running.host.notify.mock.calls).toEqual([[{ runId, title: '"Debts" needs you', body: 'Please unlock it' }]])
  await expect.poll(() => running.awake.size).toBe(0)

  await clock.runTo('2026-06-01T09:11Z')
  expect((await schedule()).skipped).toEqual({ at: '2026-06-01T09:10:00.000Z', cause: 'overlap' })
  await running.client.call('runs.takeControl', { runId })
  await running.client.call('runs.handBack', { runId })
  await lastRunIs('succeeded')
  expect(reports).toEqual(['Acme'])
  await clock.runTo('2026-06-01T09:14Z')
  expect(runCount()).toBe(1)
  await clock.runTo('2026-06-01T09:15Z')
  expect(runCount()).toBe(2)
})

test('a run that fails notifies once, and one that cannot start says why', async () => {
  const { running, clock, request, scheduleId, schedule, lastRunIs, notified } = await scheduled({}, { downAt: [1] })
  await clock.runTo('2026-06-01T09:00Z')
  await lastRunIs('failed')
  await expect.poll(notified).toEqual(['"Debts" failed'])

  await running.client.call('environments.save', { name: 'Staging', urls: { site: 'http://127.0.0.1/' } })
  await running.client.call('schedules.change', { ...request, scheduleId, environment: 'Staging' })
  await running.client.call('environments.delete', { name: 'Staging' })
  expect((await schedule()).problem).toContain('Staging')
  clock.jumpTo('2026-06-02T08:59Z')
  await clock.runTo('2026-06-02T09:00Z')
  expect(notified()).toHaveLength(1)
  expect((await schedule()).last).toMatchObject({ status: 'failed', reason: expect.stringContaining('Staging') })
})

test('a pause is not made up for, a schedule that could not run is refused, and all go with their routine', async () => {
  const { running, clock, request, scheduleId, schedule, runCount } = await scheduled({})
  const { client } = running
  await client.call('schedules.setPaused', { scheduleId, isPaused: true })
  await clock.runTo('2026-06-01T10:00Z')
  expect((await schedule()).next).toEqual([])
  await client.call('schedules.setPaused', { scheduleId, isPaused: false })
  await clock.runTo('2026-06-01T10:01Z')
  expect(runCount()).toBe(0)

  await expect(client.call('schedules.add', { ...request, values: {} })).rejects.toThrow('customer')
  await client.call('routines.delete', { routine: 'Debts' })
  expect(await schedule()).toBeUndefined()
})
