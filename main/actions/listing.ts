import { z } from 'zod'
import type { ActionListing } from '#shared/commands/actions'
import type { ActionDefinition } from './definition.ts'
import { actions } from './registry.ts'

export function listingOf(definition: ActionDefinition): ActionListing {
  const { type, description, fields } = definition
  const { $schema: _dialect, ...schema } = z.toJSONSchema(fields, { io: 'input' })
  return { type, description, schema, isCustom: !actions.includes(definition) }
}
