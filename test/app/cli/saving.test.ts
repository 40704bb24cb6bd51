import { expect, test } from 'vitest'
import { agent, overHttp } from '#test/main/api/mcp/agent'
import { inTurn } from '#test/main/runs/run-engine'
import { serveDecider } from '#test/support/decide-endpoint'
import { serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { callFor, type Turn } from '#test/support/suggesting-model'
import { terminal } from './command.ts'

test('saving says what a routine will not do, and keeps a model’s suggestion only with a yes', async () => {
  const shell = await terminal()
  const serve = shell.wheelhouse(['serve', '--json'])
  await serve.printed('listening')
  const site = await serveSite({ '/': '<dl><dt>Balance<dd>$12.00</dl>' })
  const reading = { type: 'extract', selector: 'dd', as: 'balance', format: 'text' }
  const decider = await serveDecider(inTurn(reading))
  const run = shell.wheelhouse([
    'run',
    '--goal',
    'Tell me when the balance changes',
    '--url',
    site.url,
    '--decider',
    decider.url,
    '--json',
  ])
  await run.exited
  const runId = String(run.lines()[0]?.runId)
  const save = (...flags: string[]) => shell.wheelhouse(['routine', 'save', runId, ...flags]).exited

  expect((await save('--name', 'plain')).stdout).toMatch(
    /Stop as unconfirmed.*will not do:\n.*no step tells you.*--suggest/s,
  )

  const tell: Turn = (step) => ['tell', { after: step('balance'), message: 'Balance: {{balance}}' }]
  const { model, requests } = await serveModel('openai-compatible', (index) =>
    callFor(requests[index]!.body, index % 2 === 0 ? tell : undefined),
  )
  const flags = ['--name', 'watch', '--model', `openai-compatible:${model.name}`, '--base-url', model.baseUrl!]
  expect(await save(...flags)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/2\. Tell you.*Nothing was saved/s),
  })
  expect(JSON.parse((await save(...flags, '--yes', '--json')).stdout).procedure.steps).toMatchObject([
    { kind: 'extract' },
    { kind: 'tell' },
  ])

  const { url, token } = serve.lines()[0] as { url: string; token: string }
  const { call } = await agent(overHttp(`${url}/mcp`, token))
  await expect(call('save_run', { runId, name: 'theirs' })).rejects.toThrow('not started over MCP')
  const { browser } = await call('open_browser', { url: site.url })
  await call('act', { browser, action: reading })
  await call('close_browser', { browser })
  expect(await call('save_run', { runId: browser, name: 'own' })).toMatchObject({
    steps: [{ kind: 'extract' }],
    caveats: [],
  })
})
