import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { interleave } from '../measure.ts'
import { launchElectron } from './app.ts'

const START_ROUNDS = 5
/** The page is asked only once it is likely to have been drawn, so that the asking does not slow its start. */
const LEFT_ALONE_MS = 1500

/** The app draws nothing until it has the settings and the list of runs, so its first paint is the usable window. */
async function firstPaint(selector: string) {
  const paintedAt = await new Promise<number>((resolve) =>
    new PerformanceObserver((entries) => {
      const [paint] = entries.getEntriesByName('first-contentful-paint')
      if (paint) resolve(performance.timeOrigin + paint.startTime)
    }).observe({ type: 'paint', buffered: true }),
  )
  if (!document.querySelector(selector)) throw new Error(`The window was drawn without ${selector}`)
  return paintedAt
}

async function timeStart(entry: string, home: string, selector: string) {
  const app = launchElectron([entry], home)
  try {
    await delay(LEFT_ALONE_MS)
    return (await app.evaluate(firstPaint, selector)) - app.startedAt
  } finally {
    await app.close()
  }
}

export async function measureAppStarts(homes: Record<'empty' | 'none' | 'many', string>) {
  const contenders = {
    empty: () => timeStart(join(import.meta.dirname, 'empty-window.cjs'), homes.empty, 'p'),
    none: () => timeStart('.', homes.none, 'main textarea'),
    many: () => timeStart('.', homes.many, 'body:has(nav li) main textarea'),
  }
  // The first start in a folder also sets up the window's profile.
  for (const start of Object.values(contenders)) await start()
  return interleave(contenders, START_ROUNDS)
}
