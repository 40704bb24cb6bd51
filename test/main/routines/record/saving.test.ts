import { expect, test } from 'vitest'
import { serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { callFor, type Turn } from '#test/support/suggesting-model'
import { runEngine } from '../../runs/run-engine.ts'
import { changingSite, routinesOf } from '../interpreter/routine-engine.ts'

const table = (headings: string, rows: string[][]) =>
  `<table><thead><tr>${headings}<tbody>${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`

/** A run whose model takes these decisions, and later makes these suggestions. */
async function runWith(url: string, goal: string, decisions: object[], suggestions: Turn[] = []) {
  const running = await runEngine()
  const { model, requests } = await serveModel('openai-compatible', (index) =>
    decisions[index]
      ? { tool: 'act', args: JSON.stringify({ reasoning: 'As scripted', ...decisions[index] }) }
      : callFor(requests[index]!.body, suggestions[index - decisions.length]),
  )
  const request = { goal, url, decider: { kind: 'model', model }, vision: 'off', approve: 'all' } as const
  const { runId } = await running.client.call('runs.start', request)
  const run = running.engine.runs.live(runId)
  await run.finished
  expect(run.state).toMatchObject({ status: 'succeeded' })
  return { ...running, ...routinesOf(running), runId }
}

const DONE = { type: 'complete' }

test('rows that the agent reported page by page are read afresh, under its names and to the end', async () => {
  let count = 4
  const site = await serveSite({
    '/': (request, response) => {
      const page = Number(new URL(request.url!, 'http://site').searchParams.get('page') ?? 1)
      const numbers = [page * 2 - 1, page * 2].filter((number) => number <= count)
      const rows = numbers.map((number) => [`Order ${number}`, 'paid', `$${number}0.00`])
      const next = page * 2 < count ? `<a href="?page=${page + 1}">Next</a>` : ''
      response.setHeader('content-type', 'text/html').end(table('<th>Order<th>Status<th>Total', rows) + next)
    },
  })
  const rows = (...numbers: number[]) => numbers.map((id) => ({ id, amount: id * 10 }))
  const { client, runId, replay } = await runWith(site.url, 'List the orders', [
    { rows: rows(1, 2), actions: [{ type: 'click', selector: 'a' }] },
    { rows: rows(3, 4), actions: [DONE] },
  ])
  expect(await client.call('routines.saveRun', { runId, name: 'Chore' })).toMatchObject({
    caveats: [],
    procedure: { steps: [{ kind: 'extract' }] },
  })

  count = 5
  const ending = await (await replay()).ending()
  expect(ending).toMatchObject({ status: 'succeeded', verified: true })
  expect(JSON.parse((ending as { result: string }).result).rows).toEqual(
    [1, 2, 3, 4, 5].map((id) => ({ id: `${id}`, amount: `$${id}0.00` })),
  )
})

test('a list and a value that the agent only noted are read afresh, and a model’s condition is saved once it was shown', async () => {
  const stock = { 'Desk lamp': 12, 'Office chair': 0, 'Cable tray': 0 }
  let buyer = 'Mia Lund'
  const issues: string[] = []
  const site = await serveSite({
    '/': (_, response) => {
      const rows = Object.entries(stock).map(([name, left]) => [name, String(left)])
      response
        .setHeader('content-type', 'text/html')
        .end(`<dl><dt>Buyer<dd>${buyer}</dl>${table('<th>Name<th>Stock', rows)}`)
    },
    '/issues': async (request, response) => {
      if (request.method === 'POST') {
        issues.push(new URLSearchParams(String((await request.toArray())[0])).get('title')!)
        return response.writeHead(303, { location: '/issues' }).end()
      }
      const form = '<form method=post><label>Title <input name=title></label><button>Create</button></form>'
      return response.setHeader('content-type', 'text/html').end(
        form +
          table(
            '<th>Issue<th>State',
            issues.map((title) => [title, 'open']),
          ),
      )
    },
  })
  const report = (name: string) => ({
    actions: [
      { type: 'type', selector: 'input', text: `${name} for Mia Lund` },
      { type: 'click', selector: 'button' },
    ],
  })
  const condition = { tests: [{ comparison: 'row_exists', value: '{{item.Name}} for {{buyer}}', not: true }] }
  const { client, runId, replay } = await runWith(
    site.url,
    'For each product whose stock is 0, open an issue for the buyer, unless there is one',
    [
      {
        note: 'Out: Office chair, Cable tray. The buyer is Mia Lund.',
        actions: [{ type: 'navigate', url: `${site.origin}/issues` }],
      },
      report('Office chair'),
      report('Cable tray'),
      { actions: [DONE] },
    ],
    [(step) => ['only_if', { first: step('Type'), last: step('Create'), condition }]],
  )

  const { caveats } = await client.call('routines.saveRun', { runId, name: 'Plain' })
  expect(caveats).toMatchObject([{ isShortfall: true, text: expect.stringContaining('"unless"') }])
  const plain = await replay({ routine: 'Plain' })
  expect(await plain.ending()).toMatchObject({ status: 'succeeded', verified: false })
  expect(plain.notices().join()).toContain('only a part of its goal')

  const { suggestion } = (await Array.fromAsync(client.watch('routines.suggestForRun', { runId }))).at(-1)!
  await client.call('routines.saveRun', { runId, name: 'Chore', suggestionId: suggestion!.id })
  Object.assign(stock, { 'Desk lamp': 0, 'Office chair': 3 })
  buyer = 'Tom Berg'
  issues.splice(0, Infinity, 'Cable tray for Tom Berg', 'Office chair for Mia Lund')
  expect(await (await replay({ approve: 'ask' })).ending()).toMatchObject({ status: 'succeeded', verified: true })
  expect(issues.slice(2)).toEqual(['Desk lamp for Tom Berg'])
})

test('an answer that the agent only read off the page is read afresh', async () => {
  const page = (balance: string) => `<dl><dt>Limit<dd>$5,000.00<dt>Balance<dd>${balance}</dl>`
  const site = await changingSite(page('$1,250.00'))
  const { client, runId, replay } = await runWith(site.url, 'What is the balance?', [
    { actions: [{ type: 'complete', result: 'It is 1,250.00 dollars.' }] },
  ])
  await client.call('routines.saveRun', { runId, name: 'Chore' })
  site.change(page('$7.10'))
  expect(await (await replay()).ending()).toMatchObject({ verified: true, result: '$7.10' })
})

test('what the agent only saw and then typed is read afresh on the same page, and otherwise has to be given', async () => {
  const form = (rate: string) =>
    `<dl><dt>Rate<dd>${rate}</dl><label>Reference <input id=ref></label><label>Amount <input id=sum></label>`
  const pages = { '/': '<p>Your ticket is TK-4471, thank you.</p><a href=/form>Go on</a>', '/form': form('$1,250.50') }
  const site = await serveSite(pages)
  const { client, runId, replay } = await runWith(site.url, 'Copy the ticket and the rate into the form', [
    { actions: [{ type: 'click', selector: 'a' }] },
    { actions: [{ type: 'type', selector: '#ref', text: 'About TK-4471' }] },
    { actions: [{ type: 'type', selector: '#sum', text: '1250.50' }] },
    { actions: [DONE] },
  ])
  expect(await client.call('routines.saveRun', { runId, name: 'Chore' })).toMatchObject({
    procedure: { parameters: [{ name: 'reference', default: null }] },
    caveats: [{ text: expect.stringContaining('"TK-4471"') }],
  })
  await expect(replay()).rejects.toThrow('It needs a value')

  pages['/form'] = form('$7.10')
  const { ending, events } = await replay({ values: { reference: 'TK-9' } })
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  const typed = events.flatMap((event) => (event.type === 'intent' && event.action.text) || [])
  expect(typed).toEqual(['About TK-9', expect.stringMatching(/^7\.10?$/)])
})
