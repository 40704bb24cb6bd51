import { z } from 'zod'
import { WebAddress } from '../../text/address.ts'

export const PUBLIC_NTFY = 'https://ntfy.sh'

/** ntfy takes 64 characters, and the topic for answers has a longer name. */
const TOPIC = /^[\w-]{1,56}$/
const SHORTEST_SAFE_TOPIC = 16

/** A topic on an ntfy server, to which the operator's phone subscribes. */
export const NtfySettings = z.object({
  kind: z.literal('ntfy'),
  server: WebAddress.refine((address) => !/[@?#]/.test(address), 'Give only the address of the ntfy server'),
  topic: z.string().trim().regex(TOPIC, 'A topic has up to 56 letters, digits, hyphens and underscores'),
  /** For a server that wants one. It is never put into a message. */
  token: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, 'An access token has no spaces or accents')
    .optional(),
  /** Whether an alert about a change shows its values, with Approve and Reject. */
  takesAnswers: z.boolean().default(false),
  /** How long those buttons work. */
  answerMinutes: z
    .number()
    .positive()
    .max(12 * 60, 'The buttons can work for 12 hours at most')
    .default(60),
})
export type NtfySettings = z.infer<typeof NtfySettings>

export const answersTopicOf = (topic: string): string => `${topic}-answers`

export function randomTopic(): string {
  // It may be typed into a phone, so it has no characters that look alike.
  const characters = 'abcdefghijkmnpqrstuvwxyz23456789'
  const bytes = crypto.getRandomValues(new Uint8Array(20))
  return `wheelhouse-${Array.from(bytes, (byte) => characters[byte % characters.length]).join('')}`
}

/** Without a token, the topic's name is all that keeps others from pressing Approve. */
export const isGuessable = ({ topic, token }: Pick<NtfySettings, 'topic' | 'token'>): boolean =>
  !token && topic.length < SHORTEST_SAFE_TOPIC

export const blankNtfy = (): NtfySettings =>
  NtfySettings.parse({ kind: 'ntfy', server: PUBLIC_NTFY, topic: randomTopic() })

/** What the operator is told before they rely on it. */
export function ntfyDisclosure(takesAnswers: boolean): string {
  const who = 'Whoever runs the ntfy server, and anyone who can read the topic,'
  return takesAnswers
    ? `${who} sees each alert and the values of each change that waits, and can approve or reject that change. On a public server, knowing the topic's name is enough. They see no password or picture, and can do nothing else in Wheelhouse.`
    : `${who} sees each alert: the routine's name and what happened, which may quote the page. On a public server, knowing the topic's name is enough. They see no password or picture, and cannot answer.`
}
