import { parse } from 'yaml'
import { z } from 'zod'
import { traitsOf } from '#main/actions/traits'
import { WheelhouseError } from '#shared/errors'
import { allSteps, type Step } from '#shared/model/steps'
import { BLANK_PAGE } from '#shared/text/address'
import { changeableScenario, checkNoBatch } from '../operators-own.ts'
import { specOfClientRun } from '../run-report.ts'
import { defineTool, DONE, Done, doneAffecting, PAGE_TEXT } from '../tool.ts'
import { followRun } from '../waiting.ts'
import { readParameters, readStep, shownStep, STEP_FORMS, WrittenParameters, WrittenStep } from '../written-steps.ts'

export const OfScenario = z.object({ id: z.string() })

const Contents = z.object({
  name: z.string(),
  steps: z.array(WrittenStep),
  url: z.string().optional(),
  description: z.string().optional(),
  parameters: WrittenParameters.optional(),
})

function blankStart([first]: Step[]): string {
  const findsItsWay = first?.kind === 'action' && traitsOf(first.action).replay?.needsNoPage
  if (!first || findsItsWay || first.kind === 'script' || first.kind === 'goal') return BLANK_PAGE
  throw new WheelhouseError('usage', 'The first step needs a page. Give url, or begin with a navigate or a script.')
}

export const scenarioTools = [
  defineTool({
    name: 'create_scenario',
    description: `Save steps that share one browser, starting at url or on a blank page. ${STEP_FORMS}
parameters: [{name,default?}], used as {{name}}, or in a script as helpers.params.name.`,
    effect: 'adds',
    input: Contents,
    output: OfScenario,
    async run({ name, url, description, parameters = [], steps: written }, { client, starter }) {
      const steps = written.map(readStep)
      const procedure = {
        url: url ?? blankStart(steps),
        intent: description,
        parameters: readParameters(parameters),
        steps,
      }
      const { id } = await client.call('routines.create', { name, procedure, by: starter.client.name })
      return { id }
    },
  }),
  defineTool({
    name: 'save_run',
    description: 'Save an ended run as a scenario. params: {name: a value that it used}. Tell the user the caveats.',
    effect: 'adds',
    input: z.object({ runId: z.string(), name: z.string(), params: z.record(z.string(), z.string()).optional() }),
    output: OfScenario.loose(),
    async run({ runId, name, params = {} }, call) {
      specOfClientRun(await followRun(runId, call, () => true))
      const parameters = Object.entries(params).map(([key, value]) => ({ name: key, value }))
      const request = { runId, name, parameters, by: call.starter.client.name }
      const { id, procedure, caveats } = await call.client.call('routines.saveRun', request)
      return { ...PAGE_TEXT, id, steps: procedure.steps.map(shownStep), caveats }
    },
  }),
  defineTool({
    name: 'list_scenarios',
    description: 'List the scenarios, with their parameters, and the names of the environments.',
    effect: 'reads',
    input: z.object({}),
    output: z.looseObject({ scenarios: z.array(z.looseObject({})) }),
    run: async (_, { client }) => ({
      scenarios: (await client.call('routines.list', {})).map(({ intent, ...rest }) => ({
        ...rest,
        description: intent,
      })),
      environments: (await client.call('environments.list', {}).catch(() => [])).map(({ name }) => name),
    }),
  }),
  defineTool({
    name: 'export_scenario',
    description: 'A scenario as JSON, without secrets.',
    effect: 'reads',
    input: OfScenario,
    output: z.object({ scenario: z.looseObject({}) }),
    async run({ id }, { client }) {
      const { text } = await client.call('routines.export', { routine: id, format: 'routine' })
      return { scenario: z.looseObject({}).parse(parse(text)) }
    },
  }),
  defineTool({
    name: 'import_scenario',
    description: 'Add a scenario from export_scenario, or from the text of a routine file.',
    effect: 'adds',
    input: z.object({ scenario: z.union([z.looseObject({}), z.string()]), name: z.string().optional() }),
    output: z.looseObject({ id: z.string(), hasScripts: z.boolean() }),
    async run({ scenario, name: wish }, { client }) {
      const text = typeof scenario === 'string' ? scenario : JSON.stringify(scenario)
      const { id, name, procedure } = await client.call('routines.import', { text, name: wish })
      const hasScripts = allSteps(procedure.steps).some(({ kind }) => kind === 'script')
      const warning =
        'It holds scripts, which can do whatever the session they run in can. Read them before running it.'
      return { id, name, hasScripts, ...(hasScripts && { warning }) }
    },
  }),
  defineTool({
    name: 'get_scenario',
    description: 'A scenario with its steps, by id or name.',
    effect: 'reads',
    input: OfScenario,
    output: Contents.extend({ id: z.string(), version: z.int() }),
    async run({ id: routine }, { client }) {
      const { id, name, version, procedure } = await client.call('routines.get', { routine })
      const { url, intent, parameters, steps } = procedure
      return { id, name, version, url, description: intent, parameters, steps: steps.map(shownStep) }
    },
  }),
  defineTool({
    name: 'update_scenario',
    description: 'Replace the given parts of a scenario. Earlier versions are kept.',
    effect: 'replaces',
    input: OfScenario.extend(Contents.partial().shape),
    output: Done.loose(),
    async run({ id, name, ...changes }, { client, starter }) {
      const { id: routine, version: base, procedure: old } = await changeableScenario(id, client)
      const { url = old.url, description: intent = old.intent, parameters, steps } = changes
      const procedure = {
        ...old,
        url,
        intent,
        parameters: parameters ? readParameters(parameters) : old.parameters,
        steps: steps?.map(readStep) ?? old.steps,
      }
      const dependents = await client.call('routines.dependents', { routine, procedure })
      if (Object.keys(changes).length > 0)
        await client.call('routines.update', { routine, base, procedure, by: starter.client.name })
      if (name !== undefined) await client.call('routines.rename', { routine, name })
      return doneAffecting(dependents)
    },
  }),
]

export const scenarioManagementTools = [
  defineTool({
    name: 'delete_scenario',
    description: 'Delete a scenario, with all its versions.',
    effect: 'replaces',
    input: OfScenario,
    output: Done,
    async run({ id }, { client }) {
      const { id: routine, name } = await changeableScenario(id, client)
      checkNoBatch(name, await client.call('routines.dependents', { routine }))
      await client.call('routines.delete', { routine })
      return DONE
    },
  }),
]
