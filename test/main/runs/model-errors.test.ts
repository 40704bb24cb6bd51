import { expect, test } from 'vitest'
import { resolveRequest } from '#main/runs/kinds/request'
import { RunRequest } from '#shared/model/runs'
import { realKeychain } from '#test/support/keyring'
import { type Answer, serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { runEngine } from './run-engine.ts'

const CLICK = { tool: 'click', args: '{"selector":"button"}' }
const COMPLETE = { tool: 'complete', args: '{}' }

/** A run on a page with one button, decided by a model server that gives these answers. */
async function modelRun(answers: Answer[], apiKey?: string) {
  const { engine, client, host } = await runEngine()
  const { url, reports } = await serveSite({ '/': `<button onclick="report('clicked')">Press</button>` })
  const { model, requests } = await serveModel('openai-compatible', (index) => answers[index] ?? COMPLETE)
  await client.call('settings.update', { model })
  const run = await engine.runs.start(
    resolveRequest(RunRequest.parse({ goal: 'Press it', url, vision: 'off' })),
    apiKey,
  )
  return {
    client,
    host,
    run,
    requests,
    reports,
    notices: () => run.journal.events.flatMap((event) => (event.type === 'notice' ? [event.text] : [])),
    ending: () => run.finished.then(() => run.state),
  }
}

test('malformed output is never run, is asked for again, and the third in a row ends the run readably', async () => {
  const { requests, reports, notices, ending } = await modelRun([
    { text: 'I would click the button.' },
    { text: '```json\n{"type":"click","selector":"button"}\n```' },
    CLICK,
    { tool: 'act', args: '{"actions":[{"selector":"button"' },
    { tool: 'complete', args: `{"result":${'['.repeat(100_000)}${']'.repeat(100_000)}}` },
    { tool: 'teleport', args: '{"selector":"button"}' },
  ])

  expect(await ending()).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('3 unusable replies in a row. The last: There is no action "teleport".'),
  })
  expect(reports).toEqual(['clicked'])
  expect(requests).toHaveLength(6)
  for (const [index, flaw] of [
    [1, 'no tool call'],
    [2, 'no tool call'],
    [4, 'not valid JSON'],
    [5, '32 levels'],
  ] as const)
    expect(JSON.stringify(requests[index]!.body)).toContain(flaw)
  expect(notices()).toHaveLength(4)
})

test('each wait shows in the timeline, and neither Take control nor Stop waits for it', async () => {
  const limited = { status: 429, message: 'Slow down', headers: { 'retry-after': '100' } }
  const { run, requests, notices, ending } = await modelRun([{ status: 503, message: 'Busy' }, limited, limited])
  await expect
    .poll(notices)
    .toEqual([
      expect.stringMatching(/^The model server answered with error 503: Busy\. Trying again in 0\.\d s\.$/),
      'The model server is limiting requests (429): Slow down. Trying again in 100 s.',
    ])

  await run.takeControl()
  await run.handBack()
  await expect.poll(notices).toHaveLength(3)
  await run.stop()
  expect(await ending()).toMatchObject({ status: 'stopped' })
  expect(requests).toHaveLength(3)
})

test('a refused key and an empty account each pause the run until they are mended', async (context) => {
  const { run, client, host, requests, reports, ending } = await modelRun(
    [{ status: 401, message: 'key-from-the-shell is wrong' }, CLICK, { status: 402, message: 'No credit' }],
    'key-from-the-shell',
  )
  await realKeychain(context, host.dataFolder)
  const pauses = (reason: RegExp) =>
    expect
      .poll(() => run.state)
      .toMatchObject({ phase: 'needs_person', cause: 'model', reason: expect.stringMatching(reason) })

  await pauses(/refused the API key.*\[secret\] is wrong/)
  await client.call('settings.setApiKey', { provider: 'openai-compatible', apiKey: 'key-from-settings' })
  await client.call('runs.resume', { runId: run.id })
  await pauses(/out of credit/)
  await client.call('runs.message', { runId: run.id, text: 'I have topped it up' })

  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(requests.map(({ key }) => key)).toEqual(['key-from-the-shell', ...Array(3).fill('key-from-settings')])
  expect(reports).toEqual(['clicked'])
})
