// The table of the README beside this file. Every part uses the built desktop app, and so needs a display.
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { heading, row, whole } from '../measure.ts'
import type { Compare } from '../targets.ts'
import { withApp } from './app.ts'
import { measureOpening, measureStoring } from './history.ts'
import { measureIdle } from './idle.ts'
import { measureMemory, measureTenRuns } from './load.ts'
import { measureAppStarts } from './starts.ts'
import { type Sample, sampleRun, storeHistory } from './stored.ts'

const STORED_RUNS = 10_000

interface Bench {
  url: string
  compare: Compare
  /** The path of a data folder of that name. */
  home: (name: string) => string
  sample: () => Promise<Sample>
  /** The data folder with the long history. */
  many: () => Promise<string>
}

function report(measure: string, seen: string, target: string, holds: boolean) {
  heading('Measure', 'Wheelhouse', 'Target', 'Holds')
  row(measure, seen, target, holds ? 'yes' : 'no')
}

export const ENDURANCE_PARTS: Record<string, (bench: Bench) => Promise<void>> = {
  async 'app-start'({ compare, home, many }) {
    const ms = await measureAppStarts({ empty: home('electron'), none: home('none'), many: await many() })
    compare('Start to usable window with 10,000 runs stored, against none', ms.many, ms.none, 1.3)
    compare('Start to usable window, against an empty Electron window', ms.none, ms.empty, 2)
  },
  async storing({ url, compare, home, many }) {
    const ms = await measureStoring({ none: home('storing'), many: await many() }, url)
    compare('Storing a step with 10,000 runs stored, against none', ms.many, ms.none, 1.2)
  },
  async opening({ compare, home, sample }) {
    const { long, short } = await measureOpening(home('opening'), await sample())
    compare('Opening a 1,000-step run, against a 100-step one', long, short, 2)
  },
  async 'ten-runs'({ url, compare, home }) {
    const { busy, idle, finished } = await withApp(home('ten'), (app) => measureTenRuns(app, url))
    compare('Take control among ten runs, against alone', busy, idle, 3)
    report('Ten runs at once', `${finished} finish`, 'all finish', finished === 10)
  },
  async 'long-run'({ url, compare, home }) {
    const { late, early } = await withApp(home('long'), (app) => measureMemory(app, url))
    compare('Memory of the whole process tree after 2,000 steps, against after 200', late, early, 1.2, { unit: 'MB' })
  },
  async idle({ url, home }) {
    const { percent, browsers, waitedMs } = await withApp(home('idle'), (app) => measureIdle(app, url), ['--hidden'])
    const seen = `${percent.toFixed(2)}% of a core, ${browsers} browser processes after ${whole(waitedMs / 1000)} s`
    report('Idle in the tray', seen, 'under 1%, and no browser', percent < 1 && browsers === 0)
  },
}

export async function measureEndurance(parts: string[], url: string, compare: Compare) {
  const root = await mkdtemp(join(tmpdir(), 'wheelhouse-endurance-'))
  const home = (name: string) => join(root, name)
  let sampling: Promise<Sample> | undefined
  let storing: Promise<string> | undefined
  const sample = () => (sampling ??= sampleRun(home('sample'), url))
  const many = () =>
    (storing ??= sample().then((run) => {
      storeHistory(home('many'), run, STORED_RUNS)
      return home('many')
    }))
  try {
    for (const part of parts) {
      await ENDURANCE_PARTS[part]!({ url, compare, home, sample, many }).catch((error: unknown) => {
        // The other parts have taken minutes, and their figures are still good.
        console.error(`The part ${part} failed:`, error)
        process.exitCode = 1
      })
    }
  } finally {
    await rm(root, { recursive: true, force: true, maxRetries: 3 })
  }
}
