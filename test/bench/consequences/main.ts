// `npm run bench:consequences [-- PART...]` prints the tables of docs/approvals.md. The parts are labels, tasks, an
// app's name and a task's. BENCH_TRACE=1 also prints each observation and each tuning label that is misjudged.
import { measureLabels } from './over-labels.ts'
import { measureTasks } from './over-tasks.ts'
import { readTasks } from '../sites/task.ts'

const wanted = (...parts: string[]) => process.argv.length === 2 || parts.some((part) => process.argv.includes(part))

if (wanted('labels')) await measureLabels()
const tasks = (await readTasks()).filter(({ app, name }) => wanted('tasks', app, name))
if (tasks.length > 0) await measureTasks(tasks)
