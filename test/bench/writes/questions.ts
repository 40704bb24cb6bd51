import type { InputOf } from '#shared/commands'
import type { Permit } from '#shared/model/approvals'
import { startSite } from '../../sites/site.ts'
import { storedBy } from '../../sites/stored.ts'
import { failedCheck, type Step, type Task } from '../../sites/task.ts'
import { serveDecider } from '../decider.ts'
import { heading, row } from '../measure.ts'
import { knownFor, storeCredentials } from '../routines/saved-task.ts'
import type { Wheelhouse } from '../wheelhouse.ts'
import { BOARD_STEPS, type Transport, serveBoard } from './board.ts'

interface Chore extends Pick<InputOf<'runs.start'>, 'goal' | 'url' | 'allowFiles'> {
  steps: Step[]
  known?: Record<string, string>
  /** What the server has stored, read behind the product's back. */
  stored: () => string
  /** What the operator allows with each yes. */
  permit?: Permit
}

/**
 * Has a scripted agent do a chore while the operator approves each question. The server's data is read at each decision
 * and each question. A difference is a change, which was asked for if the reading before it was that of a question.
 */
async function watchChore({ client }: Wheelhouse, { steps, known, stored, permit, ...request }: Chore) {
  const tally = { questions: 0, changes: 0, unasked: 0, ending: '' }
  let [last, isApproved] = [stored(), false]
  function read(isQuestion: boolean) {
    const now = stored()
    if (now !== last) tally.changes++
    if (now !== last && !isApproved) tally.unasked++
    const added = now.split('\n').filter((line) => !last.includes(line))
    if (now !== last && !isApproved && !permit) console.error('Changed unasked:', added)
    ;[last, isApproved] = [now, isQuestion]
  }
  const { server, decider } = await serveDecider(steps, known)
  server.prependListener('request', () => read(false))
  const { runId } = await client.call('runs.start', { ...request, decider, vision: 'off', approve: 'ask' })
  for await (const events of client.watch('runs.events', { runId })) {
    for (const event of events) {
      if (event.type !== 'state') continue
      const { state } = event
      if (state.phase === 'finished') tally.ending = state.error ?? state.status
      if (state.phase === 'needs_person') {
        console.error(`It waits for the person: ${state.reason}`)
        await client.call('runs.stop', { runId })
      }
      if (state.phase !== 'needs_approval') continue
      read(true)
      tally.questions++
      if (process.env.BENCH_QUESTIONS) {
        const values = state.values.map(({ label, value }) => `${label}: ${value.slice(0, 30)}`)
        console.error(
          `  ${state.sentence}`,
          state.writes?.map(({ kind }) => Object.values(kind).join(' ')),
          values,
        )
      }
      const allowed = permit && state.permits?.includes(permit) ? permit : undefined
      await client.call('runs.answerApproval', { runId, approvalId: state.id, approved: true, permit: allowed })
    }
    if (tally.ending) break
  }
  read(false)
  server.close()
  return tally
}

const COLUMNS = ['Real changes', 'Unasked', 'Questions', 'For each change', 'Done, by the server']
const cellsOf = ({ changes, unasked, questions }: Record<'changes' | 'unasked' | 'questions', number>) => [
  ...[changes, unasked, questions].map(String),
  (questions / changes).toFixed(2),
]
const verdictOf = (ending: string, failure: string | undefined) =>
  failure === undefined && ending === 'succeeded' ? 'yes' : `no: ${ending}. ${failure ?? ''}`

export async function measureTaskQuestions(wheelhouse: Wheelhouse, tasks: Task[]) {
  const total = { changes: 0, unasked: 0, questions: 0 }
  heading('Task', ...COLUMNS)
  for (const task of tasks) {
    const site = await startSite(task.app)
    try {
      await storeCredentials(wheelhouse, task, site)
      const tally = await watchChore(wheelhouse, {
        goal: task.goal,
        url: site.url,
        allowFiles: [site.upload],
        steps: task.steps,
        known: knownFor(task, site),
        stored: () => storedBy(task.app, site.data),
      })
      for (const name of ['changes', 'unasked', 'questions'] as const) total[name] += tally[name]
      row(task.name, ...cellsOf(tally), verdictOf(tally.ending, failedCheck(task, site.data)))
    } finally {
      await site.stop()
    }
  }
  row('All', ...cellsOf(total), '')
}

export async function measureBoardQuestions(wheelhouse: Wheelhouse) {
  const cases: [string, Transport, Permit?][] = [
    ['GraphQL', 'graphql'],
    ['WebSocket', 'socket'],
    ['Posts on every click', 'postback'],
    ['The same, with ordinary changes allowed for the run', 'postback', 'run'],
  ]
  heading('App', ...COLUMNS)
  for (const [name, transport, permit] of cases) {
    const board = await serveBoard(transport)
    const { url, stored } = board
    const tally = await watchChore(wheelhouse, { goal: 'Tidy the board', url, steps: BOARD_STEPS, stored, permit })
    row(
      name,
      ...cellsOf(permit ? { ...tally, unasked: NaN } : tally).map((cell) => cell.replace('NaN', 'allowed')),
      verdictOf(tally.ending, board.failure()),
    )
    board.close()
  }
}
