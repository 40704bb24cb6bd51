import { fragmentOf } from '#shared/model/route'
import { interleave, timed } from '../measure.ts'
import { type App, withApp } from './app.ts'
import { runClicks } from './runs.ts'
import { type Sample, storeLongRun } from './stored.ts'

const STEPS = 10
const STORING_ROUNDS = 25
const OPENING_ROUNDS = 9

/** A step's share of a whole run, whose start and end are what touches the list of runs. */
export function measureStoring(homes: Record<'none' | 'many', string>, url: string) {
  const perStep = async ({ client }: App) => (await timed(() => runClicks(client, url, STEPS))) / STEPS
  return withApp(homes.none, (none) =>
    withApp(homes.many, async (many) => {
      await Promise.all([perStep(none), perStep(many)])
      return interleave({ none: () => perStep(none), many: () => perStep(many) }, STORING_ROUNDS)
    }),
  )
}

/** In the window: from the change of address until the last step and its picture have been drawn. */
async function untilOpen(fragment: string, steps: number) {
  const start = performance.now()
  location.hash = fragment
  const isOpen = () =>
    document.querySelector(`[aria-label="Picture of step ${steps}"]`) &&
    document.querySelector<HTMLImageElement>('main img[src^="data:image/jpeg"]')?.naturalWidth
  while (!isOpen()) await new Promise(requestAnimationFrame)
  await new Promise(requestAnimationFrame)
  const ms = performance.now() - start
  location.hash = '#/routines'
  return ms
}

export function measureOpening(home: string, sample: Sample) {
  const [short, long] = [100, 1000].map((steps) => {
    const fragment = fragmentOf({ screen: 'run', runId: storeLongRun(home, sample, steps) })
    return (app: App) => app.evaluate(untilOpen, fragment, steps)
  })
  return withApp(home, (app) => interleave({ short: () => short!(app), long: () => long!(app) }, OPENING_ROUNDS))
}
