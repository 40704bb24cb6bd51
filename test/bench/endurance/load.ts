import { setTimeout as delay } from 'node:timers/promises'
import { fragmentOf } from '#shared/model/route'
import type { PersonInput } from '#shared/model/view'
import { interleave, median, timed } from '../measure.ts'
import { megabytesOfTree } from '../memory.ts'
import type { App } from './app.ts'
import { CLICK, COMPLETE, startScripted } from './runs.ts'

const [EARLY, LATE] = [200, 2000]
/** Memory rises and falls with the garbage collectors, so each figure is the median over the steps that lead up to it. */
const SAMPLED_STEPS_BEFORE = [40, 30, 20, 10, 0]
const NEW_PAGE_EVERY = 10
/** Quicker than any hosted model. */
const THINKING_MS = 1000
const KEY: PersonInput = { kind: 'key', key: 'a', code: 'KeyA', keyCode: 65, modifiers: [], down: true }

/** One long run, watched in the window. */
export async function measureMemory({ client, pid, show }: App, url: string) {
  const samples = new Map([EARLY, LATE].map((mark) => [mark, [] as number[]]))
  const { runId, ending } = await startScripted(client, url, async (steps) => {
    for (const [mark, taken] of samples)
      if (SAMPLED_STEPS_BEFORE.includes(mark - steps)) taken.push(await megabytesOfTree(pid))
    if (steps === LATE) return COMPLETE
    return steps % NEW_PAGE_EVERY === 0 ? { type: 'navigate', url: `${url}?${steps}` } : CLICK
  })
  await show(fragmentOf({ screen: 'run', runId }))
  if ((await ending) !== 'succeeded') throw new Error(`The long run ${await ending}`)
  return { early: median(samples.get(EARLY)!), late: median(samples.get(LATE)!) }
}

/** Take control of one run, first alone and then beside nine that keep stepping. */
export async function measureTenRuns({ client, show }: App, url: string) {
  const over = Promise.withResolvers<typeof COMPLETE>()
  let thinking = Promise.withResolvers<void>()
  const taken = await startScripted(client, url, () => {
    thinking.resolve()
    return over.promise
  })
  const { runId } = taken
  await Promise.all([thinking.promise, show(fragmentOf({ screen: 'run', runId }))])

  async function ms() {
    const elapsed = await timed(async () => {
      await client.call('runs.takeControl', { runId })
      await client.call('view.input', { runId, input: KEY })
    })
    thinking = Promise.withResolvers()
    await Promise.all([client.call('runs.handBack', { runId }), thinking.promise])
    return elapsed
  }

  const idle = await interleave({ ms })
  const others = await Promise.all(
    Array.from({ length: 9 }, async () => {
      const stepping = Promise.withResolvers<void>()
      const run = await startScripted(client, url, (steps) => {
        if (steps > 0) stepping.resolve()
        return Promise.race([over.promise, delay(THINKING_MS, CLICK)])
      })
      await Promise.race([stepping.promise, run.ending])
      return run
    }),
  )
  const busy = await interleave({ ms })
  over.resolve(COMPLETE)
  const endings = await Promise.all([taken, ...others].map(({ ending }) => ending))
  return { idle: idle.ms, busy: busy.ms, finished: endings.filter((ending) => ending === 'succeeded').length }
}
