import { REASONS } from '#main/policy/consequences'
import { row } from '../measure.ts'
import { startWheelhouse } from '../wheelhouse.ts'
import { replay } from './replay.ts'
import { Tally } from './tally.ts'
import type { Task } from '../sites/task.ts'

/** Steps of other types cannot set a control off, and would only flatter the rate of false alarms. */
const CAN_ASK = /^(click|press|select|upload|navigate|dialog|drag|comment)$/

export async function measureTasks(tasks: Task[]) {
  const wheelhouse = await startWheelhouse()
  const tallies = new Map<string, Tally>()
  let done = 0
  try {
    for (const task of tasks) {
      const { steps, failure } = await replay(wheelhouse, task)
      console.log(`${task.name} is ${failure ? `not done: ${failure}` : 'done.'}`)
      if (!failure) done++
      const tally = tallies.get(task.app) ?? new Tally()
      tallies.set(task.app, tally)
      for (const [index, { action, deed, asked, sentence }] of steps.entries()) {
        if (!CAN_ASK.test(action.type) && !asked) continue
        const error =
          tally.count(deed !== undefined, asked !== undefined) ?? (deed && asked !== REASONS[deed] && 'other reason')
        if (error) console.log(`${error}: ${task.name} step ${index + 1}, ${sentence}. ${asked ?? ''}`)
      }
    }
  } finally {
    await wheelhouse.close()
  }
  row('App', 'Misses', 'False alarms')
  row('---', '---', '---')
  for (const [app, tally] of tallies) row(app, tally.misses, tally.falseAlarms)
  console.log(`\n${done} of ${tasks.length} tasks pass their checks on the server.`)
}
