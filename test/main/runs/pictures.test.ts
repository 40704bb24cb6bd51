import { expect, onTestFinished, test, vi } from 'vitest'
import type { Run } from '#main/runs/core/run'
import { INK, inkIn } from '#test/support/ink'
import { hang, inTurn, operate, runEngine } from './run-engine.ts'

const picturedIn = ({ journal }: Run) => journal.events.flatMap((event) => (event.type === 'picture' ? event.step : []))

test("what the person types is in no picture of an earlier step, and the run's last one shows it", async () => {
  const { start, client } = await runEngine()
  const page = `<input style="${INK}; position: fixed; inset: 0">`
  const { run, requests, person, ending } = await start(page, inTurn({ type: 'hover', selector: 'input' }, hang))
  await expect.poll(() => picturedIn(run)).toContain(1)
  await expect.poll(() => requests).toHaveLength(2)
  await run.takeControl()
  await person.click(20, 10)
  await person.type('Mine')
  await run.handBack()
  await ending()

  const hasInk = async (step: number) => inkIn((await client.call('runs.picture', { runId: run.id, step })).base64) > 0
  expect([await hasInk(1), await hasInk(2)]).toEqual([false, true])
})

test('a resumed run leaves the pictures of its earlier steps as they were', async () => {
  const { start, client, engine } = await runEngine()
  const page = `<button onclick="$('mark').hidden = false">Mark</button><p id=mark hidden style="${INK}">Marked`
  const { run, requests } = await start(page, inTurn({ type: 'click', selector: 'button' }, hang))
  await expect.poll(() => picturedIn(run)).toContain(1)
  await expect.poll(() => requests).toHaveLength(2)
  await run.interrupt('The power failed.')
  await client.call('runs.resumeInterrupted', { runId: run.id })
  await operate(engine.runs.live(run.id)).ending()

  expect(inkIn((await client.call('runs.picture', { runId: run.id, step: 1 })).base64)).toBeGreaterThan(0)
})

test('a picture that the next step overtakes is not kept', async () => {
  const { start, client } = await runEngine()
  const page = `<button onclick="$('mark').hidden = false">Mark</button><p id=mark hidden style="${INK}">Marked`
  const slowed = Promise.withResolvers<void>()
  const marked = Promise.withResolvers<void>()
  const after = (before: () => unknown, action: { type: string; selector?: string }) => async () => (
    await before(),
    action
  )
  const { run, ending } = await start(
    page,
    inTurn(
      after(() => slowed.promise, { type: 'hover', selector: 'button' }),
      { type: 'click', selector: 'button' },
      after(marked.resolve, { type: 'complete' }),
    ),
  )
  await expect.poll(() => picturedIn(run)).toEqual([0])
  // As on a busy machine, the browser gets to the next picture only after the click.
  const cdp = await (await run.session()).workspace.tabs.current.cdp
  const send = cdp.send.bind(cdp)
  const slow = vi.spyOn(cdp, 'send').mockImplementation(async (method, params) => {
    if (method === 'Page.captureScreenshot') await marked.promise
    return send(method, params)
  })
  onTestFinished(() => slow.mockRestore())
  slowed.resolve()
  await ending()

  expect(picturedIn(run)).toEqual([0, 2])
  expect(inkIn((await client.call('runs.picture', { runId: run.id, step: 2 })).base64)).toBeGreaterThan(0)
})
