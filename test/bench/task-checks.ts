import { failedCheck, type Task } from '../sites/task.ts'
import { heading, row } from './measure.ts'
import { runSteps } from './routines/runs.ts'
import { knownFor, onFreshData } from './routines/saved-task.ts'
import type { Wheelhouse } from './wheelhouse.ts'

/** Shows that each task's checks can tell done from not done. Returns whether they all can. */
export async function verifyChecks(wheelhouse: Wheelhouse, tasks: Task[]) {
  let areAllSound = true
  heading('Task', 'Fails on fresh data', 'Passes after its scripted run')
  for (const task of tasks) {
    await onFreshData(wheelhouse, task, async (site) => {
      const failsAtFirst = failedCheck(task, site.data) !== undefined
      const { goal, steps } = task
      const run = { goal, steps, url: site.url, allowFiles: [site.upload], known: knownFor(task, site) }
      const failure = await runSteps(wheelhouse, run).then(
        () => failedCheck(task, site.data),
        (error: Error) => error.message,
      )
      row(task.name, failsAtFirst ? 'yes' : 'no', failure ? `no: ${failure}` : 'yes')
      areAllSound &&= failsAtFirst && !failure
    })
  }
  return areAllSound
}
