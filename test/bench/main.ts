// `npm run bench [-- PART...]` prints the tables of the README beside this file, which lists the parts.
import { availableParallelism, loadavg } from 'node:os'
import { readTasks } from '../sites/task.ts'
import { ENDURANCE_PARTS, measureEndurance } from './endurance/measure.ts'
import { FLEET_PARTS, measureFleet } from './fleet/measure.ts'
import { measureLiveView } from './live-view.ts'
import { heading, ROUNDS, row, whole } from './measure.ts'
import { PAGES, REQUEST_MS, servePages } from './pages.ts'
import { wantedAmong } from './parts.ts'
import { measureReading } from './reading.ts'
import { measureBatch, measureRowsAtOnce } from './routines/batch-time.ts'
import { measureChanges } from './routines/changes/measure.ts'
import { measureReplayTimes } from './routines/replay-time.ts'
import { measureTasks } from './routines/tasks.ts'
import { measureShell, SHELL_PARTS } from './shell.ts'
import { measureStarts, measureTakeover } from './starts.ts'
import { measureSteps, type StepResult } from './steps.ts'
import { targetTable } from './targets.ts'
import { verifyChecks } from './task-checks.ts'
import { startWheelhouse } from './wheelhouse.ts'

const OTHER_PARTS = ['view', 'start', 'shell', 'replay', 'changes', 'tasks', 'checks', 'fleet', 'endurance']
const BATCH_PARTS = ['batch', 'rows-at-once']
const READING_PARTS = ['reading', 'reading-time', 'reading-growth']
const allTasks = await readTasks()
const wanted = wantedAmong([
  ...[...PAGES, ...allTasks].map(({ name }) => name),
  ...OTHER_PARTS,
  ...BATCH_PARTS,
  ...READING_PARTS,
  ...Object.keys({ ...FLEET_PARTS, ...ENDURANCE_PARTS }),
])

const origin = await servePages()
const wheelhouse = await startWheelhouse()
const steps = new Map<string, Record<string, StepResult>>()
let shell: Record<string, number> | undefined
const { compare, print: printTargets } = targetTable()

try {
  for (const page of PAGES) if (wanted(page.name)) steps.set(page.name, await measureSteps(wheelhouse, origin, page))
  const ms = (page: string, tool = 'Wheelhouse') => steps.get(page)?.[tool]?.ms ?? NaN
  compare('Step on a small page, against the floor', ms('small'), ms('small', 'floor'), 1.5)
  compare(
    'Step with a 300 ms request, against floor + 300 ms',
    ms('request'),
    ms('request', 'floor') + REQUEST_MS,
    1.15,
  )
  compare('Step on 2,000 rows, against the floor', ms('table'), ms('table', 'floor'), 0.1)
  compare('Step on the docs page, against the floor', ms('docs'), ms('docs', 'floor'), 0.1)
  compare('Step on 20,000 rows, against ours on 2,000', ms('long table'), ms('table'), 3)
  compare('The same, where the page does not lay its table out again', ms('long still table'), ms('still table'), 3)
  if (wanted('view')) {
    const { latency, rate } = await measureLiveView(wheelhouse, origin)
    compare('Key press to painted frame, against a bare screencast', latency.ours, latency.bare, 1.5)
    compare('Frame rate, against a bare screencast', rate.ours, rate.bare, 0.9, { unit: 'fps', atLeast: true })
  }
  if (wanted('start')) {
    const { cold, typed, again } = await measureStarts(wheelhouse, `${origin}/login`)
    compare('New run from the goal box, against a cold launch', typed, cold, 0.4)
    compare('New run soon after another, against a cold launch', again, cold, 0.4)
    compare(
      'Take control to input accepted, against our small step',
      await measureTakeover(wheelhouse, `${origin}/keys`),
      ms('small'),
      2,
    )
  }
  if (wanted('shell')) {
    const { node, step, act } = (shell = await measureShell(wheelhouse, `${origin}/login`))
    compare('session-act without its step, against node -e 0', act - step, node, 1.5)
  }
  if (wanted('replay')) {
    for (const [task, { ours, script }] of await measureReplayTimes(wheelhouse)) {
      compare(`Replay of ${task}, against a hand-written script`, ours, script, 1.15)
    }
  }
  if (wanted('batch')) await measureBatch(wheelhouse, compare)
  if (wanted('rows-at-once')) await measureRowsAtOnce(wheelhouse, compare)
  if (wanted('changes')) await measureChanges(wheelhouse)
  if (wanted('checks') && !(await verifyChecks(wheelhouse, allTasks))) process.exitCode = 1
  const tasks = allTasks.filter(({ name }) => wanted('tasks', name))
  if (tasks.length > 0) await measureTasks(wheelhouse, tasks)
} finally {
  await wheelhouse.close()
}
await measureReading(wanted, compare)
await measureFleet(
  Object.keys(FLEET_PARTS).filter((part) => wanted('fleet', part)),
  compare,
)
await measureEndurance(
  Object.keys(ENDURANCE_PARTS).filter((part) => wanted('endurance', part)),
  `${origin}/login`,
  compare,
)

// Loaded last, since its tables would weigh on every garbage collection before.
const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base')
printTargets()
if (steps.size > 0) heading('Page', 'Tool', 'Step', 'Tokens', 'Result seen')
for (const [page, tools] of steps) {
  for (const [tool, { ms, seen, observation }] of Object.entries(tools)) {
    row(
      page,
      tool,
      `${whole(ms)} ms`,
      observation ? whole(countTokens(observation)) : 'none',
      seen === null ? 'not checked' : `${seen} of ${ROUNDS}`,
    )
  }
}
if (shell) heading('From a shell', 'Time')
for (const [part, ms] of Object.entries(shell ?? {})) row(SHELL_PARTS[part]!, `${whole(ms)} ms`)
console.log(
  `\n${availableParallelism()} cores, load average ${loadavg()[0]!.toFixed(1)}, Node ${process.versions.node}`,
)
