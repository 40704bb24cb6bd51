import type { Browser } from 'playwright-core'
import { type Site, startSite } from '../../sites/site.ts'
import { readTasks, type Task } from '../../sites/task.ts'
import { interleave, timed } from '../measure.ts'
import { launchBare, VIEWPORT } from '../steps.ts'
import type { Wheelhouse } from '../wheelhouse.ts'
import { BY_HAND, type ByHand } from './by-hand.ts'
import { failedCheckWith, replayTask, saveTask, storeCredentials, type Variation } from './saved-task.ts'

async function race(wheelhouse: Wheelhouse, browser: Browser, site: Site, task: Task, byHand: ByHand) {
  const variationOf = (value: string): Variation => ({ value: [byHand.varies, value] })
  await storeCredentials(wheelhouse, task, site)
  const routine = await saveTask(wheelhouse, task, site, variationOf(byHand.varies), `${task.name}, timed`)

  let turns = 0
  /** Only a turn that has done the task on the server counts. */
  const checked = (turn: (value: string) => Promise<number>) => async () => {
    const value = `${byHand.varies}${++turns}`
    const ms = await turn(value)
    const failure = failedCheckWith(task, site, variationOf(value))
    if (failure) throw new Error(`${task.name} is not done: ${failure}`)
    return ms
  }
  const warm = () => wheelhouse.client.call('browser.warm', {})

  await warm()
  return interleave({
    ours: checked(async (value) => {
      const ms = await timed(async () => {
        const { error } = await replayTask(wheelhouse, routine, site, variationOf(value))
        if (error) throw new Error(`${task.name} did not replay: ${error}`)
      })
      // Otherwise the engine would prepare its next page during the other's turn.
      await warm()
      return ms
    }),
    script: checked(async (value) => {
      const page = await browser.newPage({ viewport: VIEWPORT })
      const ms = await timed(() => byHand.script(page, site, value))
      await page.close()
      return ms
    }),
  })
}

/** By task, the time of its routine and that of its hand-written script. */
export async function measureReplayTimes(wheelhouse: Wheelhouse) {
  const tasks = await readTasks()
  const browser = await launchBare()
  const times = new Map<string, { ours: number; script: number }>()
  try {
    for (const byHand of BY_HAND) {
      const task = tasks.find(({ name }) => name === byHand.task)!
      const site = await startSite(task.app)
      times.set(task.name, await race(wheelhouse, browser, site, task, byHand).finally(() => site.stop()))
    }
  } finally {
    await browser.close()
  }
  return times
}
