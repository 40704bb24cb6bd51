import { json } from 'node:stream/consumers'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, onTestFinished, test } from 'vitest'
import { BrowserPool } from '#main/browser/launch/pool'
import { resolveRequest } from '#main/runs/kinds/request'
import { RunRequest } from '#shared/model/runs'
import { serveSite } from '#test/support/site'
import { runEngine } from './run-engine.ts'

const [WARM_UP, STEPS] = [20, 70]

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc') as () => void

function bytesInUse() {
  // The second pass frees the buffers that the first found unused.
  collectGarbage()
  collectGarbage()
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external
}

test("a long run's memory grows by far less than its pictures and pages", async () => {
  const { engine } = await runEngine()
  const samples: number[] = []
  let [steps, seenBytes] = [0, 0]
  const site = await serveSite({
    '/': `<script>for (let n = 0; n < 600; n++) document.write(Math.random().toString(36).slice(2, 9) + ' ')</script>`,
    // Unlike the usual scripted decider, this one keeps nothing of what it is sent.
    '/agent-executor/decide': async (request, response) => {
      const { observation, screenshot_base64: picture } = (await json(request)) as Record<string, string>
      if (++steps === WARM_UP || steps === STEPS) samples.push(bytesInUse())
      if (steps > WARM_UP) seenBytes += observation!.length + Buffer.byteLength(picture!, 'base64')
      response.end(
        JSON.stringify({ action: steps < STEPS ? { type: 'navigate', url: `/?${steps}` } : { type: 'complete' } }),
      )
    },
  })
  const decider = { kind: 'endpoint', baseUrl: site.url }
  const run = await engine.runs.start(
    resolveRequest(RunRequest.parse({ goal: 'Browse', url: site.url, decider, maxSteps: STEPS })),
  )
  await run.finished

  expect(run.state).toMatchObject({ status: 'succeeded' })
  expect(samples[1]! - samples[0]!).toBeLessThan(seenBytes / 4)
})

test('a browser that no run uses closes by itself', async () => {
  const pool = new BrowserPool(100)
  onTestFinished(() => pool.close())
  const lease = await pool.lease({ kind: 'hidden' })
  await lease.release()
  expect(lease.browser.isConnected()).toBe(true)
  await expect.poll(() => lease.browser.isConnected()).toBe(false)
})
