import { z } from 'zod'
import { Environment } from '#shared/model/routines'
import { checkNoBatch, checkUnscheduled } from '../operators-own.ts'
import { named } from '../session-choice.ts'
import { defineTool, DONE, Done, doneAffecting } from '../tool.ts'

const Named = Environment.pick({ name: true })

export const environmentTools = [
  defineTool({
    name: 'list_environments',
    description: 'List the environments: named maps of URLs, which point one scenario at staging or at production.',
    effect: 'reads',
    input: z.object({}),
    output: z.object({ environments: z.array(Environment) }),
    run: async (_, { client }) => ({ environments: await client.call('environments.list', {}) }),
  }),
  defineTool({
    name: 'get_environment',
    description: 'One environment.',
    effect: 'reads',
    input: Named,
    output: Environment,
    run: async ({ name }, { client }) =>
      named(await client.call('environments.list', {}), name, 'environment', 'save_environment makes one.'),
  }),
  defineTool({
    name: 'save_environment',
    description: 'Create an environment, or replace the one of that name. Steps use urls.KEY as {{env.KEY}}.',
    effect: 'replaces',
    input: Environment,
    output: Done,
    async run(environment, { client }) {
      await checkUnscheduled('environment', environment.name, client)
      await client.call('environments.save', environment)
      return DONE
    },
  }),
  defineTool({
    name: 'delete_environment',
    description: 'Delete an environment.',
    effect: 'replaces',
    input: Named,
    output: Done.loose(),
    async run({ name }, { client }) {
      await checkUnscheduled('environment', name, client)
      const dependents = await client.call('environments.dependents', { name })
      checkNoBatch(name, dependents)
      await client.call('environments.delete', { name })
      return doneAffecting(dependents)
    },
  }),
]
