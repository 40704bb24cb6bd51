import { expect, test } from 'vitest'
import { refOf } from '#test/support/decide-endpoint'
import { hang, runEngine } from './run-engine.ts'

const COUNTER = `<button onclick="report(textContent = 'Count ' + ++n)">Count 0</button><script>let n = 0</script>`

test('observes, decides, acts, reads back and journals, and a failure goes back to the decider', async () => {
  const { start, engine } = await runEngine()
  const { run, requests, events, ending } = await start(
    COUNTER,
    (request, index) =>
      [
        { type: 'click', ref: 'e99' },
        { type: 'click', ref: refOf(request, 'Count'), selector: null },
        { type: 'complete', result: { count: 1 } },
      ][index]!,
  )
  expect(await ending()).toMatchObject({ status: 'succeeded', verified: false, result: '{"count":1}' })
  expect(requests.map(({ error }) => error)).toEqual([null, expect.stringContaining('no ref e99'), null])
  expect(requests[2]).toMatchObject({
    observation: expect.stringContaining('Count 1'),
    previous_actions: [{ ref: 'e99' }, { type: 'click' }],
  })
  expect(events.filter((event) => 'step' in event && event.step === 2 && event.type !== 'picture')).toMatchObject([
    { type: 'intent', sentence: 'Click the button "Count 0"', box: { x: 8, y: 8 } },
    { type: 'outcome', status: 'done', report: 'Now showing "Count 1".' },
  ])
  expect((await engine.runs.history.picture(run.id, 2)).base64).toMatch(/^\/9j\//)
})

test('never runs a malformed reply, asks again twice, and then says what was wrong', async () => {
  const { start } = await runEngine()
  const click = { type: 'click', selector: 'button' }
  const replies = [
    'I would click it.',
    `\`\`\`json\n${JSON.stringify({ action: click })}`,
    click,
    '{"action": {"type": "cli',
    { type: 'explode' },
    { type: 'click' },
  ]
  const { requests, reports, ending } = await start(COUNTER, (_, index) => replies[index]!)
  expect(await ending()).toMatchObject({
    status: 'failed',
    error: expect.stringMatching(/3 unusable replies.*needs a target/),
  })
  expect(requests).toHaveLength(6)
  expect(requests[5]!.error).toContain('There is no action "explode"')
  expect(reports).toEqual(['Count 1'])
})

test('ends at its limit of steps, at its limit of time, and at a start page that cannot be opened', async () => {
  const { start } = await runEngine()
  const steps = await start(COUNTER, () => ({ type: 'click', selector: 'button' }), { maxSteps: 2 })
  expect(await steps.ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('limit of 2 steps') })
  expect(steps.reports).toHaveLength(2)
  const time = await start(COUNTER, hang, { maxMinutes: 0.01 })
  expect(await time.ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('0.01 minutes') })
  const cut = await start({ '/': (request) => request.socket.destroy() }, hang)
  expect(await cut.ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('Could not open') })
})

test('pauses an agent that gets nowhere, whether it stands still or goes round, until it is told more', async () => {
  const { start } = await runEngine()
  const inert = await start(`<button onclick="report('clicked')">Inert</button>`, ({ messages }) =>
    messages.length > 0 ? { type: 'complete' } : { type: 'click', selector: 'button' },
  )
  await inert.reaches('needs_person')
  expect(inert.run.state).toMatchObject({ cause: 'stuck', reason: expect.stringContaining('getting nowhere') })
  expect(inert.reports).toHaveLength(6)
  inert.run.message('That will do')
  expect(await inert.ending()).toMatchObject({ status: 'succeeded' })

  const pages = { '/': '<a href=/b>On</a>', '/b': '<a href=/>Back</a>' }
  const round = await start(pages, () => ({ type: 'click', selector: 'a' }))
  await round.reaches('needs_person')
  expect(round.run.state).toMatchObject({ cause: 'stuck' })
})

test('a run that asks for the person notifies, reminds, frees its place and stops its clock', async () => {
  const { start, client, host } = await runEngine()
  await client.call('settings.update', { concurrentRuns: 1, reminderMinutes: 0.001 })
  const asked = Promise.withResolvers<void>()
  const first = await start(
    COUNTER,
    (_, index) =>
      index === 0 ? asked.promise.then(() => ({ type: 'ask_person', reason: 'Which one?' })) : { type: 'complete' },
    { maxMinutes: 0.2 },
  )
  // This one holds the only place for longer than the first run's whole limit.
  const second = await start(COUNTER, hang, { maxMinutes: 0.2 })
  expect((await client.call('runs.list', {})).map(({ status }) => status)).toEqual(['queued', 'running'])

  asked.resolve()
  await second.reaches('running')
  expect((await client.call('runs.list', {}))[1]).toMatchObject({ status: 'waiting', reason: 'Which one?' })
  await expect
    .poll(() => host.notify.mock.calls.map(([{ title, body }]) => `${title}: ${body}`))
    .toEqual(['A run needs you: Which one?', 'A run is still waiting for you: Which one?'])

  first.run.message('The blue one')
  await first.reaches('queued')
  expect(await second.ending()).toMatchObject({ status: 'failed' })
  expect(await first.ending()).toMatchObject({ status: 'succeeded' })
  expect(first.requests[1]!.messages).toEqual(['The blue one'])
})

test('a queued run starts as soon as more are allowed at once', async () => {
  const { start, client } = await runEngine()
  await client.call('settings.update', { concurrentRuns: 1 })
  await start(COUNTER, hang)
  const second = await start(COUNTER, () => ({ type: 'complete' }))
  expect(second.run.state.phase).toBe('queued')
  await client.call('settings.update', { concurrentRuns: 2 })
  expect(await second.ending()).toMatchObject({ status: 'succeeded' })
})

test('a message, a pause and a stop each drop the decision in flight', async () => {
  const { start } = await runEngine()
  const replies: (() => void)[] = []
  const { run, requests, reports, ending } = await start(
    COUNTER,
    () => new Promise((resolve) => replies.push(() => resolve({ type: 'click', selector: 'button' }))),
  )
  const asked = (times: number) => expect.poll(() => requests.length).toBe(times)
  await asked(1)
  run.message('Wait, not that')
  replies[0]!()
  await asked(2)
  await run.pause()
  replies[1]!()
  expect(run.state.phase).toBe('paused')
  await run.resume()
  await asked(3)
  const stopping = run.stop()
  replies[2]!()
  await stopping
  expect(await ending()).toMatchObject({ status: 'stopped' })
  expect(reports).toEqual([])
})

test('runs at once share no cookies', async () => {
  const { start } = await runEngine()
  const page = `<script>report(document.cookie || 'none'); document.cookie = 'seen=1'</script>`
  const first = await start(page, hang)
  await expect.poll(() => first.requests.length).toBe(1)
  const second = await start(page, hang)
  await expect.poll(() => second.reports).toEqual(['none'])
})
