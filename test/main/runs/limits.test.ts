import { expect, test } from 'vitest'
import { serveModel } from '#test/support/model-server'
import { hang, runEngine } from './run-engine.ts'

const COUNTER = `<button onclick="report(this.textContent = Number(this.textContent) + 1)">0</button>`
const CLICK = { type: 'click', selector: 'button' }

const asksAt = (limit: string) => ({ cause: 'limit', reason: expect.stringContaining(`limit of ${limit}.`) })

test('at a limit of steps, time or cost, a run that may ask does, and Resume starts the count afresh', async () => {
  const { start, client } = await runEngine()

  const steps = await start(COUNTER, () => CLICK, { maxSteps: 2, atLimit: 'ask' })
  for (const clicks of [2, 4]) {
    if (clicks > 2) await steps.run.resume()
    await expect.poll(() => [steps.run.state, steps.reports.length]).toMatchObject([asksAt('2 steps'), clicks])
  }
  await steps.run.stop()

  let isSlow = true
  const time = await start(COUNTER, () => (isSlow ? hang() : { type: 'complete' }), {
    maxMinutes: 0.01,
    atLimit: 'ask',
  })
  await expect.poll(() => time.run.state).toMatchObject(asksAt('0.01 minutes'))
  isSlow = false
  // A busy machine may need more than one allowance for the last step.
  await expect
    .poll(() =>
      time.run.resume().then(
        () => false,
        () => true,
      ),
    )
    .toBe(true)
  expect(await time.ending()).toMatchObject({ status: 'succeeded' })

  const { model } = await serveModel('openai-compatible', () => ({ tool: 'click', args: '{"selector":"button"}' }))
  const priced = { kind: 'model', model: { ...model, price: { input: 100, output: 0 } } } as const
  await client.call('settings.update', { maxCostUsd: 0.15 })
  const cost = await start(COUNTER, hang, { decider: priced, atLimit: 'ask' })
  for (const clicks of [2, 4]) {
    if (clicks > 2) await cost.run.resume()
    await expect.poll(() => [cost.run.state, cost.reports.length]).toMatchObject([asksAt('$0.15'), clicks])
  }
  await cost.run.stop()

  const unasked = await start(COUNTER, hang, { decider: priced, maxCostUsd: 0.1 })
  expect(await unasked.ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('limit of $0.10.') })
  expect(unasked.reports).toHaveLength(1)

  const unpriced = await start(COUNTER, hang, { decider: { kind: 'model', model }, maxCostUsd: 0.1, maxSteps: 1 })
  expect(await unpriced.ending()).toMatchObject({ error: expect.stringContaining('limit of 1 step.') })
  expect(unpriced.notices()).toEqual([expect.stringContaining('the limit on cost does not hold')])
})
