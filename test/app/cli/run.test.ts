import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openEngine } from '#main/engine'
import { Client } from '#shared/commands/client'
import { serveAgent, toolCall } from '#test/e2e/operator'
import { testHost, viewClient } from '#test/main/api/engine'
import { refOf } from '#test/support/decide-endpoint'
import { serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { terminal } from './command.ts'

const GOAL = ['run', '--goal', 'Do it', '--url', 'http://127.0.0.1:1/']

test('prints each event, exits 0 and leaves no process behind', async () => {
  const shell = await terminal()
  let enginePid = 0
  const page = '<a href="data:text/plain,paid" download="invoice.txt">Invoice</a>'
  const command = await shell.run(
    async (request, index) => {
      enginePid = (await shell.owner())!.pid
      if (index === 0) return { type: 'click', selector: '#missing' }
      return index === 1 ? { type: 'click', ref: refOf(request, '"Invoice"') } : { type: 'complete', result: 'Fetched' }
    },
    { page },
  )

  expect(await command.exited).toMatchObject({ code: 0, stderr: '' })
  expect(await shell.survivors(enginePid)).toEqual([])
  expect(await shell.owner()).toBeNull()
  const lines = command.lines()
  expect(lines.slice(0, 3)).toMatchObject([
    {
      event: 'started',
      runId: command.decider.requests[0]!.task_id,
      liveViewEndpoint: expect.stringMatching(/^http:/),
    },
    { event: 'step', step: 1, action: { type: 'click', selector: '#missing' }, ok: false },
    { event: 'step', step: 2, action: { type: 'click' }, ok: true, reasoning: 'As scripted', progress: 50 },
  ])
  expect(lines.at(-1)).toEqual({
    event: 'finished',
    status: 'succeeded',
    verified: false,
    result: 'Fetched',
    error: null,
    usage: expect.objectContaining({ modelCalls: 3 }),
    downloads: [expect.stringContaining('invoice.txt')],
    writes: [],
  })
  expect(await shell.statuses()).toEqual(['succeeded'])
})

test('reports waits and changes of driver, which the live view address answers', async () => {
  const shell = await terminal()
  const actions = [
    { type: 'ask_person', reason: 'Please sign in' },
    { type: 'click', selector: 'button' },
    { type: 'complete' },
  ]
  const command = await shell.run((_, index) => actions[index]!, {
    page: '<button>Next</button>',
    flags: ['--json', '--approve', 'step'],
  })
  const started = await command.printed('started')
  const run = { runId: String(started.runId) }
  const view = await viewClient(String(started.liveViewEndpoint))

  await command.printed('needs_person')
  await view.call('runs.takeControl', run)
  await view.call('runs.handBack', run)
  const { approvalId } = await command.printed('needs_approval')
  await view.call('runs.answerApproval', { ...run, approvalId: String(approvalId), approved: true })

  // The view is still connected, and does not keep the engine.
  expect(await command.exited).toMatchObject({ code: 0 })
  await view.closed
  expect(command.lines().filter(({ event }) => event !== 'step')).toMatchObject([
    { event: 'started' },
    { event: 'needs_person', reason: 'Please sign in' },
    { event: 'driver', driver: 'person' },
    { event: 'driver', driver: 'agent' },
    { event: 'needs_approval', action: actions[1], reason: expect.any(String) },
    { event: 'finished', status: 'succeeded' },
  ])
})

test('without --json, prints readable progress that a page cannot use to control the terminal', async () => {
  const shell = await terminal()
  const reason = 'No \x1b]0;title\x07\x1b[2Jinvoices\u202e\r here'
  const command = await shell.run((_, index) => (index === 0 ? { type: 'screenshot' } : { type: 'fail', reason }), {
    flags: [],
  })
  const { code, stdout } = await command.exited

  expect(code).toBe(1)
  expect(stdout).toMatch(/^Watch, or take control: http.*\n✓ 1\. .*\n {4}As scripted\n/)
  expect(stdout).toContain('Failed: No invoices here')
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
})

test("uses a model with the command's own key, and a file named from its own folder", async () => {
  const shell = await terminal()
  await writeFile(join(shell.cwd, 'scan.pdf'), '')
  const site = await serveSite({ '/': '<h1>Start</h1>' })
  const { model, requests } = await serveModel('anthropic', () => ({
    tool: 'fail',
    args: '{"reason":"marker-api-key"}',
  }))
  const flags = [
    '--model',
    `anthropic:${model.name}`,
    '--base-url',
    model.baseUrl!,
    '--allow-file',
    'scan.pdf',
    '--json',
  ]
  const command = shell.wheelhouse(['run', '--goal', 'Do it', '--url', site.url, ...flags], {
    ANTHROPIC_API_KEY: 'marker-api-key',
  })

  expect(await command.exited).toMatchObject({ code: 1 })
  expect(command.lines().at(-1)).toMatchObject({ status: 'failed', error: '[secret]', usage: { inputTokens: 1000 } })
  expect(requests).toMatchObject([{ key: 'marker-api-key' }])
  expect(JSON.stringify(requests[0]!.body)).toMatch(/wheelhouse-test-\w+[\\/]+scan\.pdf/)
  expect(await readFile(join(shell.home, 'engine.log'), 'utf8')).not.toContain('marker-api-key')
})

test('prints the plan and a routine that matches, and gives rows to a schema and as a file', async () => {
  const shell = await terminal()
  const site = await serveSite({ '/': '<h1>Stock</h1>' })
  const rows = [{ item: '@lamp', left: 2 }]
  const { model } = await serveAgent(() =>
    toolCall('act', { plan: ['Open the list', 'Read it'], at: 2, rows, actions: [{ type: 'complete' }] }),
  )
  const engine = await openEngine({ ...(await testHost()), dataFolder: shell.home })
  onTestFinished(() => engine.close())
  const procedure = {
    url: site.url,
    intent: 'List the stock in Leeds',
    parameters: [{ name: 'town', default: 'Leeds' }],
    steps: [{ kind: 'check' as const, id: '1', text: '{{town}}' }],
  }
  await new Client(engine.connect()).call('routines.create', { name: 'Stock', procedure })
  await writeFile(join(shell.cwd, 'schema.json'), '{"type":"object","properties":{"stock":{"type":"array"}}}')
  const goal = ['run', '--goal', 'List the stock in York', '--url', site.url]
  const run = [...goal, '--model', `${model.provider}:${model.name}`, '--base-url', model.baseUrl!]
  const forPerson = shell.wheelhouse([...run, '--csv', 'stock.csv'])
  const forProgram = shell.wheelhouse([...run, '--result-schema', 'schema.json', '--json'])

  const { stdout } = await forPerson.exited
  expect(stdout).toContain('wheelhouse routine run "Stock" --param "town=York"')
  expect(stdout).toContain('Plan:\n    1. Open the list\n    2. Read it\n▸ 2 of 2: Read it\n')
  expect(await readFile(join(shell.cwd, 'stock.csv'), 'utf8')).toBe("\uFEFFitem,left\r\n'@lamp,2\r\n")
  await forProgram.exited
  expect(forProgram.lines().at(-1)).toMatchObject({ verified: true, result: JSON.stringify({ stock: rows }), rows })

  const withoutRows = await shell.wheelhouse(['routine', 'run', 'Stock', '--param', 'town=Stock', '--csv', 'stock.csv'])
    .exited
  expect(withoutRows).toMatchObject({ code: 0, stdout: expect.stringContaining('stock.csv is as it was') })
  expect(await readFile(join(shell.cwd, 'stock.csv'), 'utf8')).toContain('lamp')
})

test.for([
  [[], 'Usage: wheelhouse'],
  [['run', '--url', 'example.com'], "'--goal <text>' not specified"],
  [['run', '--goal', 'Do it', '--url', 'file:///etc/hosts'], '--url: Enter a web address'],
  [[...GOAL, '--max-steps', '0'], '--max-steps: '],
  [[...GOAL, '--approve', 'never'], 'ask, step, all'],
  [[...GOAL, '--model', 'gpt'], 'PROVIDER:NAME'],
  [[...GOAL, '--model', 'openai:any', '--decider', 'localhost:1'], 'cannot be used with'],
  [[...GOAL, '--model', 'openai-compatible:any'], 'needs a base URL'],
  [[...GOAL, '--allow-file', 'missing.pdf'], 'There is no file'],
  [[...GOAL, '--result-schema', 'missing.json'], 'missing.json cannot be read'],
  [[...GOAL, '--csv', 'missing/rows.csv'], 'rows.csv cannot be written'],
] as const)('%j exits 2', async ([args, message]) => {
  const { exited } = (await terminal()).wheelhouse([...args])

  expect(await exited).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) })
})

test.for([
  [[], {}, /model/],
  [['--model', 'local:default'], {}, /wheelhouse model download default/],
  [['--model', 'google:any', '--base-url', 'localhost:1'], {}, /GOOGLE_GENERATIVE_AI_API_KEY/],
  [['--decider', 'localhost:1'], { CHROME_PATH: 'no-such-browser' }, /CHROME_PATH/],
] as const)('%j with %j exits 3', async ([flags, env, message]) => {
  const shell = await terminal()
  const command = shell.wheelhouse([...GOAL, ...flags, '--json'], env)

  expect(await command.exited).toMatchObject({ code: 3, stderr: expect.stringMatching(message) })
  expect(command.lines()).toMatchObject([
    { event: 'finished', status: 'failed', error: expect.stringMatching(message) },
  ])
  expect(await shell.owner()).toBeNull()
})
