import { text } from 'node:stream/consumers'
import { explainIssues, refuse } from '#shared/errors'
import { DestinationSettings } from '#shared/model/alerts'
import { randomTopic } from '#shared/model/alerts/ntfy'
import { askHidden } from '../terminal/ask.ts'

export interface DestinationFlags {
  webhook?: string
  format?: string
  email?: string[]
  smtp?: string
  from?: string
  username?: string
  encryption?: string
  attach?: true
  ntfy?: string
  topic?: string
  token?: true
  answers?: true
  answerMinutes?: number
  json?: true
}

/** Not from an argument, which other users and the shell's history can see. */
async function readSecret(what: string): Promise<string> {
  const given = process.stdin.isTTY ? await askHidden(`${what}: `) : await text(process.stdin)
  return given.replace(/\r?\n$/, '') || refuse(`Give the ${what.toLowerCase()} on stdin, or type it in a terminal.`)
}

async function emailOf({ email: to, smtp, from, username, encryption, attach }: DestinationFlags): Promise<object> {
  if (!smtp) refuse('Name the mail server, as in --smtp smtp.example.com')
  const [, name = smtp, port] = /^(\[.+\]|[^:]+)(?::(\d+))?$/.exec(smtp) ?? []
  const server = { host: name.replace(/^\[|\]$/g, ''), port: port && Number(port), encryption }
  const password = username && (await readSecret('Password'))
  return { kind: 'email', to, from: from ?? to?.[0], ...server, username, password, attachesResults: attach }
}

async function draftOf(flags: DestinationFlags): Promise<object> {
  const { webhook, format, email, ntfy, topic = randomTopic(), answers, answerMinutes } = flags
  if (webhook !== undefined)
    return { kind: 'webhook', url: webhook === '-' ? await readSecret('Address') : webhook, format }
  if (email) return emailOf(flags)
  if (ntfy === undefined) refuse('Say where the alerts go, with --webhook, --email or --ntfy.')
  const token = flags.token && (await readSecret('Access token'))
  return { kind: 'ntfy', server: ntfy, topic, token, takesAnswers: answers, answerMinutes }
}

/** Asks for the secret that the flags call for. */
export async function settingsOf(flags: DestinationFlags): Promise<DestinationSettings> {
  const { data, error } = DestinationSettings.safeParse(await draftOf(flags))
  return data ?? refuse(explainIssues(error))
}
