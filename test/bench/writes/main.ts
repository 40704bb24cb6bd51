// `npm run bench:writes [-- PART...]` prints the figures of the README beside this file.
import { readTasks } from '../../sites/task.ts'
import { wantedAmong } from '../parts.ts'
import { targetTable } from '../targets.ts'
import { startWheelhouse } from '../wheelhouse.ts'
import { measureCost } from './cost.ts'
import { measureBoardQuestions, measureTaskQuestions } from './questions.ts'

const allTasks = await readTasks()
const wanted = wantedAmong(['tasks', 'apps', 'cost', ...allTasks.map(({ name }) => name)])
const tasks = allTasks.filter(({ name }) => wanted('tasks', name))
const { BENCH_BASELINE: baseline } = process.env
const targets = targetTable()
const wheelhouse = await startWheelhouse()
try {
  if (tasks.length > 0) await measureTaskQuestions(wheelhouse, tasks)
  if (wanted('apps')) await measureBoardQuestions(wheelhouse)
  if (wanted('cost') && baseline) await measureCost(wheelhouse, baseline, targets.compare)
  else if (wanted('cost'))
    console.error('To measure the cost, set BENCH_BASELINE to the cli.cjs of a build to compare with.')
} finally {
  await wheelhouse.close()
}
targets.print()
