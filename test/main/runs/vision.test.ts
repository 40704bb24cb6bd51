import { expect, test } from 'vitest'
import { resolveRequest } from '#main/runs/kinds/request'
import { RunRequest } from '#shared/model/runs'
import { serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { runEngine } from './run-engine.ts'

test('auto sends a model a picture when it asks, after repeated setbacks, and for a canvas', async () => {
  const { engine } = await runEngine()
  const site = await serveSite({
    '/': '<button>Inert</button>',
    '/map': '<p>Map</p><canvas width=900 height=600></canvas>',
  })
  const calls: [string, object][] = [
    ['screenshot', {}],
    ['click', { selector: 'button' }],
    ['click', { selector: '#missing' }],
    ['navigate', { url: '/' }],
    ['navigate', { url: '/map' }],
    ['complete', {}],
  ]
  const { model, requests } = await serveModel('openai-compatible', (index) => ({
    tool: calls[index]![0],
    args: JSON.stringify(calls[index]![1]),
  }))
  const decider = { kind: 'model', model }
  const run = await engine.runs.start(resolveRequest(RunRequest.parse({ goal: 'Look', url: site.url, decider })))
  await run.finished
  expect(requests.map((request) => JSON.stringify(request).includes('data:image/jpeg'))).toEqual([
    false,
    true,
    false,
    true,
    false,
    true,
  ])
})

test('a decide endpoint always gets one, even while a dialog stops the page', async () => {
  const { start } = await runEngine()
  const { requests, ending } = await start(
    '<script>alert(1)</script>',
    (_, index) => (index === 0 ? { type: 'dialog', accept: true } : { type: 'complete' }),
    { vision: 'auto' },
  )
  await ending()
  expect(requests.map(({ screenshot_base64: picture }) => picture?.slice(0, 4))).toEqual(['/9j/', '/9j/'])
})
