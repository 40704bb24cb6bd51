import { z } from 'zod'
import type { ActionDefinition } from '#main/actions/definition'
import { actions } from '#main/actions/registry'
import type { Tool } from '#main/models/tool-call'

/** These cost tokens in every request and tell a model little. The step loop checks them all the same. */
const UNHELPFUL_KEYWORDS = ['minLength', 'maxLength', 'minItems', 'pattern', 'format'] as const

/** Any action can be called consequential, but telling a model so is worth the tokens only for these. */
const MAY_BE_FLAGGED = new Set(['navigate', 'click', 'press', 'select', 'drag', 'dialog'])

function leanSchema(definition: ActionDefinition): object {
  const { type, fields } = definition
  // Nothing but its schema tells a model what a program's action expects.
  const unhelpful = actions.includes(definition) ? UNHELPFUL_KEYWORDS : []
  const flag = MAY_BE_FLAGGED.has(type) ? { consequential: z.boolean().optional() } : {}
  // Reasoning comes first so that it is written before the choices that it leads to.
  const input = z.object({ reasoning: z.string(), ...fields.shape, ...flag, progress: z.number() })
  const schema = z.toJSONSchema(input, {
    io: 'input',
    override({ jsonSchema }) {
      // A model never sees the markup, so any selector of its own would be a guess.
      delete jsonSchema.properties?.selector
      for (const keyword of unhelpful) delete jsonSchema[keyword]
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
    },
  })
  return { type: 'object', properties: schema.properties, required: schema.required, $defs: schema.$defs }
}

/** One tool for each action. The fields that they share are explained once, in the instructions. */
export function actionTools(definitions = actions): Tool[] {
  return definitions.map((action) => ({
    name: action.type,
    description: action.description,
    schema: leanSchema(action),
  }))
}
