import type { Routine } from '#shared/model/routines'
import type { Task } from '../../sites/task.ts'
import { heading, row } from '../measure.ts'
import type { Wheelhouse } from '../wheelhouse.ts'
import { failedCheckWith, onFreshData, replayTask, saveTask, type Variation } from './saved-task.ts'

const VARIATIONS: Record<string, Variation> = {
  'django-1': { customer: ['Hana Ito', 'Hana Weber'], city: ['Porto', 'Bergen'] },
  'django-4': { group: ['Warehouse', 'Dispatch'], user: ['alice', 'bob'] },
  'django-5': { email: ['mia@example.test', 'lund@example.test'], placed: ['2024-06-03', '2024-07-15'] },
  'dokuwiki-1': { extension: ['4250', '4377'] },
  'dokuwiki-3': { successor: ['Carol Diaz', 'Dana Roth'] },
  'dokuwiki-4': { person: ['Carol Diaz', 'Dana Roth'], group: ['finance', 'audit'] },
  'gitea-1': { title: ['Logo is blurry', 'Explain shipping'], label: ['bug', 'docs'] },
  'gitea-4': { team: ['support', 'helpdesk'], member: ['alice', 'bob'] },
  'gitea-5': { tag: ['v1.0.0', 'v2.1.0'] },
}

/** Keeping a secret that a page shows is the agent’s alone, so no routine repeats it. */
const isRepeatable = ({ steps }: Task) => steps.every(({ action }) => action.type !== 'keep_secret')

function replayed(wheelhouse: Wheelhouse, task: Task, routine: Routine, variation: Variation) {
  return onFreshData(wheelhouse, task, async (site) => {
    const { error, modelCalls } = await replayTask(wheelhouse, routine, site, variation)
    const failure = error ?? (modelCalls > 0 ? `${modelCalls} model calls` : failedCheckWith(task, site, variation))
    return failure ? `no: ${failure}` : 'yes'
  })
}

async function cellsOf(wheelhouse: Wheelhouse, task: Task) {
  const variation = VARIATIONS[task.name]
  const same: Variation = Object.fromEntries(
    Object.entries(variation ?? {}).map(([name, [saved]]) => [name, [saved, saved]]),
  )
  const routine = await onFreshData(wheelhouse, task, (site) => saveTask(wheelhouse, task, site, same))
  return [
    String(routine.procedure.steps.length),
    await replayed(wheelhouse, task, routine, same),
    variation ? await replayed(wheelhouse, task, routine, variation) : '',
  ]
}

/** Saves each task from a run, and replays it on other instances of its app. */
export async function measureTasks(wheelhouse: Wheelhouse, tasks: Task[]) {
  heading('Task', 'Steps', 'Passes with no model', 'With new values')
  for (const task of tasks.filter(isRepeatable)) {
    row(task.name, ...(await cellsOf(wheelhouse, task).catch((error: Error) => ['', `no: ${error.message}`, ''])))
  }
}
