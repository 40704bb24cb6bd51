import { setTimeout as delay } from 'node:timers/promises'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Action } from '#shared/model/actions'
import { hang, runEngine } from './run-engine.ts'

const ASK = { type: 'ask_person', reason: 'Please sign in' }
const at = (x: number, y: number) => `style="position: fixed; left: ${x}px; top: ${y}px; width: 200px; height: 30px"`

test('200 takeovers at seeded random moments never meet an action of the agent, or one left over', async () => {
  // The page keeps one log of all the input that it gets. F2 and F4 are the person's, and bracket each takeover.
  const page = `<button id=press ${at(0, 0)}>Press</button><input id=field ${at(0, 50)}><select id=pick ${at(0, 100)}><option>a<option>b</select>
    <p id=from ${at(0, 150)}>From</p><p id=to ${at(400, 150)}>To</p>
    <div id=list style="margin-top: 300px; height: 99px; overflow: auto"><p style="height: 9000px"></div><script>
    const log = [], down = new Set()
    let top0
    for (const type of ['pointerdown', 'pointerup', 'pointermove', 'keydown', 'keyup', 'input', 'change', 'hashchange']) {
      addEventListener(type, ({ key, code = 'button', movementX, movementY }) => {
        if (type === 'pointermove' && !movementX && !movementY) return
        if (key === 'F2' || key === 'F4') {
          if (type === 'keyup') return
          if (key === 'F4') report(JSON.stringify({ during: log, held: [...down], scrolled: $('list').scrollTop - top0 }))
          else report(JSON.stringify({ before: log.length }))
          log.length = 0
          top0 = $('list').scrollTop
          return
        }
        if (type.endsWith('down')) down.add(code)
        if (type.endsWith('up')) down.delete(code)
        log.push(type)
      }, true)
    }</script>`
  const actions = (index: number): Action[] => [
    { type: 'click', selector: '#press', clicks: 2 },
    { type: 'type', selector: '#field', text: 'A rather long line that takes many keys' },
    { type: 'press', key: 'Shift+ArrowLeft', times: 25 },
    { type: 'select', selector: '#pick', option: index % 2 ? 'a' : 'b' },
    { type: 'drag', selector: '#from', to: { selector: '#to' } },
    { type: 'scroll', selector: '#list', y: (index * 97) % 8000 },
    { type: 'wait', ms: 60_000 },
  ]
  const plan = await fc.sample(
    fc.record({ action: fc.nat(6), thinkMs: fc.nat(25), momentMs: fc.nat(160), holdMs: fc.nat(40) }),
    { seed: 2026, numRuns: 200, unbiased: true },
  )

  const { start } = await runEngine()
  let round = 0
  const { run, requests, reports, events, outcomes, person } = await start(
    page,
    async (_, index) => {
      const { action, thinkMs } = plan[round]!
      const decidedIn = round
      await delay(thinkMs)
      return { ...actions(index)[action]!, ...(action === 6 && { ms: 60_000 + decidedIn }) }
    },
    { approve: 'all', maxSteps: 10_000 },
  )
  await expect.poll(() => requests.length).toBeGreaterThan(0)

  for (const [index, { momentMs, holdMs }] of plan.entries()) {
    await delay(momentMs)
    await run.takeControl()
    const journalled = events.length
    await person.type(['F2'])
    await delay(holdMs)
    await person.type(['F4'])
    expect(JSON.parse(reports.at(-1)!), `takeover ${index}`).toEqual({ during: [], held: [], scrolled: 0 })
    expect(events.slice(journalled), `takeover ${index}`).toEqual([])
    round = Math.min(index + 1, plan.length - 1)
    await run.handBack()
  }
  await run.stop()

  // Each action that ran was decided after the last takeover: it is that round's, and a wait says so to the letter.
  let takeovers = 0
  for (const event of events) {
    if (event.type === 'state' && event.state.phase === 'takeover') takeovers = Math.min(takeovers + 1, plan.length - 1)
    if (event.type === 'intent') expect(event.action.type).toBe(actions(0)[plan[takeovers]!.action]!.type)
    if (event.type === 'intent' && event.action.type === 'wait') expect(event.action.ms).toBe(60_000 + takeovers)
  }
  expect(reports).toHaveLength(400)
  expect(outcomes().filter(({ status }) => status === 'failed')).toEqual([])
  // The moments did fall inside actions, and the page did hear the agent between takeovers.
  expect(outcomes().filter(({ status }) => status === 'cut_short').length).toBeGreaterThan(10)
  expect(reports.filter((report) => JSON.parse(report).before > 0).length).toBeGreaterThan(10)
})

test('Take control works before the browser is up, and stops a navigation that the agent began', async () => {
  const { start } = await runEngine()
  const request = Promise.withResolvers<{ closed: Promise<unknown> }>()
  const { run, requests, outcomes } = await start(
    {
      '/': '<p>Start</p>',
      '/never': (_, response) => request.resolve({ closed: new Promise((resolve) => response.on('close', resolve)) }),
    },
    (_, index) => (index === 0 ? { type: 'navigate', url: '/never' } : hang()),
  )
  await run.takeControl()
  expect(requests).toEqual([])
  await run.handBack()
  const { closed } = await request.promise
  await run.takeControl()
  await closed
  expect(outcomes()).toMatchObject([{ status: 'cut_short' }])
  await run.handBack()
  await expect.poll(() => requests[1]?.observation).toContain('Start')
})

test('Stop ends a run whose page hangs under the hands of the person', async () => {
  const { start } = await runEngine()
  const { run, person, reaches, reports } = await start(
    `<script>onkeydown = () => { report('hanging'); for (;;); }</script>`,
    () => ASK,
  )
  await reaches('needs_person')
  await run.takeControl()
  const waiting = Promise.allSettled([...Array.from('abcdefgh', (key) => person.type(key)), run.handBack()])
  await expect.poll(() => reports).toEqual(['hanging'])
  await run.stop()
  await waiting
  expect(run.state).toMatchObject({ status: 'stopped' })
})

test('a start page that failed is no matter once the person has opened another', async () => {
  const { start } = await runEngine()
  const { run, origin, ending } = await start({ '/': (request) => request.socket.destroy(), '/right': 'Here' }, () => ({
    type: 'complete',
  }))
  await run.takeControl()
  await run.input({ kind: 'navigate', url: `${origin}/right` })
  await run.handBack()
  expect(await ending()).toMatchObject({ status: 'succeeded' })
})

test("the person's input is refused unless they drive", async () => {
  const { start } = await runEngine()
  const { run, person, reports, reaches } = await start(
    `<body onmousedown="report('pressed')" style="height: 99px">`,
    () => ASK,
  )
  await reaches('needs_person')
  await expect(person.click(20, 20)).rejects.toThrow('Take control first')
  await run.takeControl()
  await person.click(20, 20)
  expect(reports).toEqual(['pressed'])
})

test('a dialog that the person answers is gone when the agent goes on, with their note', async () => {
  const { start } = await runEngine()
  const { run, requests, reaches, ending } = await start(
    `<button onclick="textContent = confirm('Sure?') ? 'Confirmed' : 'No'">Go</button>`,
    (_, index) => [{ type: 'click', selector: 'button' }, ASK, { type: 'complete' }][index]!,
  )
  await reaches('needs_person')
  await run.takeControl()
  await run.input({ kind: 'answer', answer: { kind: 'dialog' } })
  await run.handBack('I said yes')
  await ending()
  expect(requests[2]).toMatchObject({
    observation: expect.stringMatching(/^(?![^]*Dialog)[^]*Confirmed/),
    messages: ['I said yes'],
    error: null,
  })
})
