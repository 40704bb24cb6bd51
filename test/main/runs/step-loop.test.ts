import { appendFile, cp } from 'node:fs/promises'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openEngine } from '#main/engine'
import { refOf } from '#test/support/decide-endpoint'
import { temporaryFolder } from '#test/support/temporary-folder'
import { hang, runEngine } from './run-engine.ts'

const COUNTER = `<button onclick="report(textContent = 'Count ' + ++n)">Count 0</button><script>let n = 0</script>`
const DELETE = `<form onsubmit="report('deleted'); return false"><input aria-label=Name><button>Delete account</button></form>`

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
  expect((await engine.runs.picture(run.id, 2)).subarray(0, 2)).toEqual(Buffer.from([0xff, 0xd8]))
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

describe('approval', () => {
  test('holds a consequential action until it is answered, and a rejection goes to the decider', async () => {
    const { start } = await runEngine()
    const { run, requests, reports, reaches, ending } = await start(
      DELETE,
      (_, index) =>
        [
          { type: 'type', selector: 'input', text: 'x' },
          { type: 'press', key: 'Enter' },
          { type: 'click', selector: 'button' },
          { type: 'complete' },
        ][index]!,
    )
    await reaches('needs_approval')
    run.answerApproval(2, false, 'Not by Enter')
    await expect.poll(() => run.state).toMatchObject({ step: 3, sentence: 'Click the button "Delete account"' })
    expect(requests[2]!.error).toBe('The operator rejected this action. They said: Not by Enter')
    expect(() => run.answerApproval(2, true)).toThrow('no longer waits')
    expect(reports).toEqual([])
    run.answerApproval(3, true)
    expect(await ending()).toMatchObject({ status: 'succeeded' })
    expect(reports).toEqual(['deleted'])
  })

  test('lapses with a takeover', async () => {
    const { start } = await runEngine()
    const { run, reports, reaches, ending } = await start(DELETE, (_, index) =>
      index === 0 ? { type: 'click', selector: 'button' } : { type: 'complete' },
    )
    await reaches('needs_approval')
    await run.takeControl()
    await run.handBack()
    await ending()
    expect(reports).toEqual([])
  })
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

test('the run of an engine that died opens as interrupted, with its steps, even from a torn journal', async () => {
  const { start, host } = await runEngine()
  const { run, requests } = await start(COUNTER, (_, index) =>
    index === 0 ? { type: 'click', selector: 'button' } : hang(),
  )
  await expect.poll(() => requests.length).toBe(2)
  const dataFolder = await temporaryFolder()
  for (const name of ['runs', 'runs.json'])
    await cp(join(host.dataFolder, name), join(dataFolder, name), { recursive: true })
  await appendFile(join(dataFolder, 'runs', run.id, 'journal.jsonl'), '{"type":"int')

  const heir = await openEngine({ ...host, dataFolder })
  onTestFinished(() => heir.close())
  expect(heir.runs.list()).toMatchObject([{ id: run.id, status: 'interrupted' }])
  const events = (await Array.fromAsync(heir.runs.events(run.id, new AbortController().signal))).flat()
  expect(events).toContainEqual(expect.objectContaining({ type: 'outcome', step: 1, status: 'done' }))
  expect(events.at(-1)).toMatchObject({ state: { status: 'interrupted' } })
})
