import { z } from 'zod'
import type { OutputOf } from '#shared/commands'
import { WheelhouseError } from '#shared/errors'
import type { ResultSchema } from '#shared/model/results'
import { isOver, type RunStatus, statusOf } from '#shared/model/runs'
import { stateOf } from '#shared/model/runs/events'
import { BLANK_PAGE } from '#shared/text/address'
import { valuesUsed } from '#shared/text/values-used'
import { logsOf, outputOf, reportOf, RunReport, specOfClientRun, writesFor } from '../run-report.ts'
import { loginAndApproval, SessionChoice } from '../session-choice.ts'
import { type Call, defineTool, DONE, Done, PAGE_TEXT } from '../tool.ts'
import { followRun, reasonOf, waitForEnd } from '../waiting.ts'

const OfRun = z.object({ runId: z.uuid('Give the runId that a tool has returned') })
const Started = z.object({ runId: z.string(), watchEndpoint: z.string() })

const atOnce = (): boolean => true

/** A client that has cancelled never learns the id, and so could not stop the run itself. */
async function handOver(
  { runId, watchEndpoint }: OutputOf<'runs.start'>,
  call: Call,
): Promise<z.infer<typeof Started>> {
  if (call.signal.aborted) await call.client.call('runs.stop', { runId })
  return { runId, watchEndpoint }
}

export const runTools = [
  defineTool({
    name: 'exec_code',
    description:
      'Run sandboxed JavaScript in a fresh browser, at url or on a blank page. code is the body of an async function with Playwright-like page and context in scope; it returns JSON. If status is not "succeeded", go on with wait_for_scenario_run.',
    effect: 'changesWeb',
    input: z.object({ code: z.string().min(1), url: z.string().optional(), ...SessionChoice.shape }),
    output: z.looseObject({ status: z.string(), output: z.unknown() }),
    async run({ code, url = BLANK_PAGE, ...choice }, call) {
      const { client, starter } = call
      const step = { kind: 'script', id: 'code', code } as const
      const request = { goal: 'Run a script', url, steps: [step], ...(await loginAndApproval(choice, client)) }
      const { runId, watchEndpoint } = await client.call('runs.start', { ...request, ...starter })
      const events = await waitForEnd(runId, call)
      const state = stateOf(events)
      const logs = logsOf(events)
      const sent = writesFor(events)
      if (state.phase === 'finished' && state.status !== 'succeeded') {
        const writes = sent.writes.length > 0 ? [`writes: ${JSON.stringify(sent.writes)}`] : []
        const told = [state.error ?? 'The operator stopped the script.', ...writes, ...logs, PAGE_TEXT.untrusted]
        throw new WheelhouseError('failed', told.join('\n'))
      }
      const pending = state.phase !== 'finished' && { reason: reasonOf(state), watchEndpoint }
      return { ...PAGE_TEXT, runId, status: statusOf(state), ...pending, ...sent, output: outputOf(step, events), logs }
    },
  }),
  defineTool({
    name: 'run_goal',
    description: "Have Wheelhouse's own agent work toward a goal. Returns at once: call wait_for_scenario_run.",
    effect: 'changesWeb',
    input: z.object({
      goal: z.string(),
      url: z.string(),
      resultSchema: z.looseObject({}).optional(),
      ...SessionChoice.shape,
    }),
    output: Started,
    async run({ goal, url, resultSchema, ...choice }, call) {
      const { client, starter } = call
      if (!(await client.call('settings.get', {})).model) {
        const remedy = 'The operator can choose one in Settings. Meanwhile, use open_browser and act.'
        throw new WheelhouseError('unavailable', `Wheelhouse has no model. ${remedy}`)
      }
      const request = {
        goal,
        url,
        resultSchema: resultSchema as ResultSchema | undefined,
        ...(await loginAndApproval(choice, client)),
        ...starter,
      }
      return handOver(await client.call('runs.start', request), call)
    },
  }),
  defineTool({
    name: 'run_scenario',
    description: 'Start a scenario, by id or name. Returns at once: call wait_for_scenario_run.',
    effect: 'changesWeb',
    input: z.object({
      id: z.string(),
      params: z.record(z.string(), z.unknown()).optional(),
      environment: z.string().optional(),
      ...SessionChoice.shape,
    }),
    output: Started.loose(),
    async run({ id, params = {}, environment, ...choice }, call) {
      const { client, starter } = call
      const values = Object.fromEntries(
        Object.entries(params).map(([name, value]) => [
          name,
          typeof value === 'string' ? value : JSON.stringify(value),
        ]),
      )
      const request = { routine: id, values, environment, ...(await loginAndApproval(choice, client)), ...starter }
      const { parameters } = (await client.call('routines.get', { routine: id })).procedure
      const defaults = (await valuesUsed(client, parameters, values)).filter(({ isDefault }) => isDefault)
      const started = await handOver(await client.call('routines.run', request), call)
      const defaultsUsed = Object.fromEntries(defaults.map(({ name, value }) => [name, value]))
      return { ...started, ...(defaults.length > 0 && { defaultsUsed }) }
    },
  }),
  defineTool({
    name: 'get_scenario_run',
    description:
      "A run's status (queued, running, waiting, succeeded, failed, stopped, interrupted), steps, writes and logs.",
    effect: 'reads',
    input: OfRun,
    output: RunReport,
    run: async ({ runId }, call) => reportOf(runId, await followRun(runId, call, atOnce), call.client),
  }),
  defineTool({
    name: 'wait_for_scenario_run',
    description:
      'As get_scenario_run, once the run ends, needs a person (unless waitForPerson), or timeoutMs (at most 45000) is up.',
    effect: 'reads',
    input: OfRun.extend({ timeoutMs: z.int().min(0).optional(), waitForPerson: z.boolean().optional() }),
    output: RunReport,
    async run({ runId, timeoutMs, waitForPerson }, call) {
      specOfClientRun(await followRun(runId, call, atOnce))
      const isAwaited = (status: RunStatus): boolean => isOver(status) || (status === 'waiting' && !waitForPerson)
      return reportOf(runId, await followRun(runId, call, isAwaited, timeoutMs), call.client)
    },
  }),
  defineTool({
    name: 'stop_run',
    description: 'Stop a run.',
    effect: 'replaces',
    input: OfRun,
    output: Done,
    async run({ runId }, call) {
      const events = await followRun(runId, call, atOnce)
      specOfClientRun(events)
      if (stateOf(events).phase !== 'finished') await call.client.call('runs.stop', { runId })
      return DONE
    },
  }),
]
