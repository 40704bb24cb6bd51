import { z } from 'zod'
import { Milliseconds } from '#shared/commands/sessions'
import { ApprovalMode } from '#shared/model/approvals'
import { Viewport } from '#shared/model/runs'
import { WebAddress } from '#shared/text/address'
import type { Arguments } from './arguments.ts'

export const text = z.string({ error: ({ input }) => (input === undefined ? 'It is required.' : 'It needs a value.') })
export const word = text.min(1, 'It needs a value.')
const milliseconds = text.regex(/^\d+$/, 'It must be a whole number.').transform(Number).pipe(Milliseconds).optional()

export const NamingFlags = z.strictObject({ name: word, 'session-dir': word.optional() })

export const ActFlags = NamingFlags.extend({ attempt: word, 'timeout-ms': milliseconds })

export const OpeningFlags = z.strictObject({
  url: text.pipe(WebAddress),
  viewport: Viewport.default('desktop'),
  'timeout-ms': milliseconds,
  login: word.optional(),
  approve: ApprovalMode.optional(),
  'allow-origin': z.array(word).optional(),
  'allow-file': z.array(word).optional(),
})
export type OpeningFlags = z.infer<typeof OpeningFlags>

export const StartFlags = OpeningFlags.extend({
  ...NamingFlags.shape,
  log: word.optional(),
  'idle-ttl-ms': milliseconds,
})

function explain(issue: z.core.$ZodIssue): string {
  if (issue.code !== 'unrecognized_keys') return `--${String(issue.path[0])}: ${issue.message}`
  return `This command takes no ${issue.keys.map((key) => `--${key}`).join(' or ')}. See --help.`
}

/** `words` are those that are left over, so there must be none. */
export function checkFlags<Flags>(schema: z.ZodType<Flags>, { flags, words }: Arguments): Flags {
  const { data, error } = schema.safeParse(flags)
  if (error) throw new Error(error.issues.map(explain).join(' '))
  // They are not quoted, since they may be the rest of a password.
  if (words.length > 0) throw new Error('There are too many arguments. Put a value that holds spaces in quotes.')
  return data
}
