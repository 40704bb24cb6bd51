/** What a model is offered: one tool that takes a list of actions, and a line of text on each action. */

import { z } from 'zod'
import type { ActionDefinition } from '#main/actions/definition'
import { actions } from '#main/actions/registry'
import type { Tool } from '#main/models/tool-call'

export const MOST_ACTIONS = 20

type JsonSchema = z.core.JSONSchema.BaseSchema

/** These cost tokens in every request and tell a model little. The step loop checks them all the same. */
const UNHELPFUL_KEYWORDS = [
  'minLength',
  'maxLength',
  'minItems',
  'pattern',
  'format',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'default',
]
const TARGET_FIELDS = new Set(['ref', 'coordinates'])

function schemaOfFields(definition: ActionDefinition): JsonSchema {
  // Nothing but its schema tells a model what a program's action expects.
  const unhelpful = actions.includes(definition) ? UNHELPFUL_KEYWORDS : []
  const { properties, required, $defs } = z.toJSONSchema(definition.fields, {
    io: 'input',
    override({ jsonSchema }) {
      // A model never sees the markup, so any selector of its own would be a guess.
      delete jsonSchema.properties?.selector
      for (const keyword of unhelpful) delete jsonSchema[keyword]
    },
  })
  return { type: 'object', properties, required, $defs }
}

/** As in `click(target, button?, clicks?): Click the target.` */
export function signatureOf(definition: ActionDefinition): string {
  const { properties = {}, required = [] } = schemaOfFields(definition)
  const fields = Object.keys(properties).filter((name) => !TARGET_FIELDS.has(name))
  const target = { required: ['target'], optional: ['target?'], focus: ['target?'], none: [] }[definition.target]
  const all = [...target, ...fields.map((name) => (required.includes(name) ? name : `${name}?`))]
  return `${definition.type}(${all.join(', ')}): ${definition.description}`
}

/** The actions share one flat schema, which costs a quarter of what a schema for each would. */
function actTool(): Tool {
  const all = actions.flatMap((each) => Object.entries(schemaOfFields(each).properties ?? {}))
  // Where one action takes any text for a field, another's choices for it must not narrow that.
  const isOpen = (schema: JsonSchema | boolean): boolean =>
    typeof schema === 'object' && schema.type === 'string' && !schema.enum
  const fields = Object.fromEntries([...all, ...all.filter(([, schema]) => isOpen(schema))])
  const type = { type: 'string', enum: actions.map((each) => each.type) }
  const action = {
    type: 'object',
    properties: { type, ...fields, consequential: { type: 'boolean' } },
    required: ['type'],
  }
  return {
    name: 'act',
    description: 'Takes the next actions.',
    schema: {
      type: 'object',
      // Claude may refuse a request that has a field called `reasoning`, as an attempt to extract its thinking.
      properties: {
        shortExplanation: { type: 'string' },
        plan: { type: 'array', items: { type: 'string' } },
        at: { type: 'integer' },
        note: { type: 'string' },
        replaceNotes: { type: 'boolean' },
        rows: { type: 'array', items: { type: 'object', additionalProperties: true } },
        actions: { type: 'array', items: action },
      },
      required: ['shortExplanation', 'actions'],
    },
  }
}

export const ACT = actTool()

/** A program's action is a tool of its own, since its fields may clash with those of others. */
export function toolOf(definition: ActionDefinition): Tool {
  const { properties, required = [], $defs } = schemaOfFields(definition)
  return {
    name: definition.type,
    description: definition.description,
    schema: {
      type: 'object',
      properties: { shortExplanation: { type: 'string' }, ...properties },
      required: ['shortExplanation', ...required],
      $defs,
    },
  }
}
