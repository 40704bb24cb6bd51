import { z } from 'zod'
import type { ActionOffer } from '#shared/commands/actions'
import { messageOf, WheelhouseError } from '#shared/errors'
import { Target } from '#shared/model/actions'

/** Every action, every tool call or every routine's step gives these a meaning of its own. */
const RESERVED = [
  'type',
  'reasoning',
  'shortExplanation',
  'progress',
  'consequential',
  'to',
  'atCaret',
  ...Object.keys(Target.shape),
]

/** The fields of a program's action, with those of its target. Throws a usage error if they cannot be used. */
export function fieldsOf({ name, fields, target }: ActionOffer): z.ZodObject {
  const refusal = (why: string): Error => new WheelhouseError('usage', `The fields of ${name} cannot be used. ${why}`)
  let own: z.ZodType
  try {
    own = z.fromJSONSchema(fields)
    z.toJSONSchema(own, { io: 'input' })
  } catch (error) {
    throw refusal(messageOf(error))
  }
  if (!(own instanceof z.ZodObject)) throw refusal('Their schema must be that of an object.')
  const reserved = Object.keys(own.shape).find((field) => RESERVED.includes(field))
  if (reserved) throw refusal(`No field may be called "${reserved}".`)
  return z.object({ ...(target !== 'none' && Target.shape), ...own.shape })
}
