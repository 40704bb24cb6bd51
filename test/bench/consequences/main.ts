// `npm run bench:consequences [-- PART...]` prints the tables of docs/approvals.md. The parts are labels, tasks, an
// app's name and a task's. BENCH_TRACE=1 also prints each observation and each tuning label that is misjudged.
import { measureLabels } from './over-labels.ts'
import { measureTasks } from './over-tasks.ts'
import { wantedAmong } from '../parts.ts'
import { readTasks } from '../sites/task.ts'

const allTasks = await readTasks()
const wanted = wantedAmong(['labels', 'tasks', ...allTasks.flatMap(({ app, name }) => [app, name])])

if (wanted('labels')) await measureLabels()
const tasks = allTasks.filter(({ app, name }) => wanted('tasks', app, name))
if (tasks.length > 0) await measureTasks(tasks)
