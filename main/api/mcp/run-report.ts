/** A run as a client is told of it. Only what is named here leaves: no approval's id, and no address that drives. */

import { z } from 'zod'
import { notebookOf } from '#main/agent/notebook'
import { definitionOfStep } from '#main/routines/steps/registry'
import type { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import { outermostOf } from '#shared/model/places'
import { isOver, type RunSpec, type RunStatus, statusOf } from '#shared/model/runs'
import { changesOf, downloadsOf, type RunEvent, stateOf } from '#shared/model/runs/events'
import { filedInWords, pickedInWords } from '#shared/model/runs/filing'
import { type ListedRequest, listedRequest, type ListedWrite, listedWrite } from '#shared/model/runs/listed-writes'
import { sentenceOf, type Step } from '#shared/model/steps'
import { rowsOf } from '#shared/text/tables'
import { PAGE_TEXT } from './tool.ts'
import { reasonOf } from './waiting.ts'

const MOST_LOG_LINES = 200
const UNCONFIRMED = 'Its ending was not checked against the site. Do not report it as done.'

export const RunReport = z.looseObject({
  status: z.string(),
  steps: z.array(z.looseObject({ order: z.int(), status: z.string(), output: z.unknown() })),
  logs: z.array(z.string()),
})

interface StepReport {
  order: number
  name: string
  status: RunStatus | 'pending' | 'skipped'
  output: unknown
  [more: string]: unknown
}

/** A client follows and stops only the runs of clients, and not the operator's. */
export function specOfClientRun([first]: RunEvent[]): RunSpec {
  if (first?.type === 'created' && first.spec.client?.isLimited) return first.spec
  throw new WheelhouseError('usage', 'That run was not started over MCP. Use a runId that a tool has given you.')
}

export function outputOf(step: Step, events: RunEvent[]): unknown {
  const results = events.filter((event) => event.type === 'output' || event.type === 'extract')
  const own = results.filter((event) => outermostOf(event) === step.id)
  return definitionOfStep(step).runs ? own.map(({ value }) => value) : (own.at(-1)?.value ?? null)
}

function scenarioSteps(steps: Step[], events: RunEvent[], status: RunStatus): StepReport[] {
  const reached = events.findLast((event) => event.type === 'reached')
  const at = steps.findIndex(({ id }) => reached && id === outermostOf(reached))
  // A step may have stopped the routine before its last.
  const current = status === 'succeeded' ? at + 1 : at
  const ahead = isOver(status) ? 'skipped' : 'pending'
  return steps.map((step, order) => ({
    order,
    name: step.name ?? sentenceOf(step),
    status: order < current ? 'succeeded' : order === at ? status : ahead,
    output: order <= at ? outputOf(step, events) : null,
  }))
}

/** Those of a goal, which nobody knew in advance. */
function takenSteps(events: RunEvent[], status: RunStatus): StepReport[] {
  const outcomes = new Map(events.flatMap((event) => (event.type === 'outcome' ? [[event.step, event]] : [])))
  return events
    .filter((event) => event.type === 'intent')
    .map(({ step, sentence }, order) => {
      const outcome = outcomes.get(step)
      const own = outcome && (outcome.status === 'done' ? 'succeeded' : 'failed')
      return { order, name: sentence, status: own ?? status, output: outcome?.report ?? null }
    })
}

export function logsOf(events: RunEvent[]): string[] {
  const lines = events.flatMap((event) => {
    if (event.type === 'log') return `${event.level}: ${event.text}`
    if (event.type === 'message') return `The operator says: ${event.text}`
    if (event.type === 'handed_back') return 'The person took control, and has handed back.'
    if (event.type === 'picked') return pickedInWords(event)
    if (event.type === 'filed') return filedInWords(event)
    return event.type === 'notice' || event.type === 'told' ? event.text : []
  })
  const left = lines.length - MOST_LOG_LINES
  return left > 0 ? [`${left} earlier lines are left out.`, ...lines.slice(left)] : lines
}

/** What the run has sent, and what is held for the operator's approval. */
export function writesFor(events: RunEvent[]): { writes: ListedWrite[]; held?: ListedRequest[] } {
  const state = stateOf(events)
  const held = state.phase === 'needs_approval' && state.writes?.map(listedRequest)
  return { writes: changesOf(events).map(listedWrite), ...(held && { held }) }
}

/** Undefined for a goal, and for a scenario that has been deleted since. */
async function stepsOf(spec: RunSpec, client: Client): Promise<Step[] | undefined> {
  if (spec.kind !== 'routine') return spec.kind === 'steps' ? spec.steps : undefined
  const { routine } = spec
  const reading = client.call('routines.get', { routine: routine.id, version: routine.version })
  return (await reading.catch(() => undefined))?.procedure.steps
}

export async function reportOf(runId: string, events: RunEvent[], client: Client): Promise<z.input<typeof RunReport>> {
  const steps = await stepsOf(specOfClientRun(events), client)
  const state = stateOf(events)
  const status = statusOf(state)
  const ending = state.phase === 'finished' && { result: state.result, error: state.error, verified: state.verified }
  const reason = reasonOf(state)
  // A scenario's tables are in its steps' outputs.
  const rows = steps ? [] : rowsOf(ending ? ending.result : null, notebookOf(events).rows)
  return {
    ...PAGE_TEXT,
    runId,
    status,
    ...(reason && { reason, next: 'Tell your user. Then call wait_for_scenario_run with waitForPerson.' }),
    ...ending,
    ...(status === 'succeeded' && ending && !ending.verified && { unconfirmed: UNCONFIRMED }),
    ...writesFor(events),
    ...(rows.length > 0 && { rows }),
    steps: steps ? scenarioSteps(steps, events, status) : takenSteps(events, status),
    logs: logsOf(events),
    downloads: downloadsOf(events).map(({ path }) => path),
  }
}
