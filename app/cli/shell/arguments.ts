import { parseArgs } from 'node:util'

const one = { type: 'string' } as const
const many = { type: 'string', multiple: true } as const

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  full: { type: 'boolean' },
  name: one,
  'session-dir': one,
  attempt: one,
  log: one,
  url: one,
  viewport: one,
  login: one,
  approve: one,
  'allow-origin': many,
  'allow-file': many,
  'timeout-ms': one,
  'idle-ttl-ms': one,
  selector: one,
  text: one,
  y: one,
  out: one,
} as const

export interface Arguments {
  flags: Record<string, unknown>
  words: string[]
}

/** Refuses nothing, so that a value may begin with a dash. Each command checks what it is given. */
export function readArguments(args: string[]): Arguments {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, strict: false })
  return { flags: { ...values }, words: positionals }
}
