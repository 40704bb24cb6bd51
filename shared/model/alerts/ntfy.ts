import { z } from 'zod'
import { WebAddress } from '../../text/address.ts'

export const PUBLIC_NTFY = 'https://ntfy.sh'
export const ANSWER_MINUTES = 60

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
    .default(ANSWER_MINUTES),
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

/** What the operator is told before they rely on it. */
export function ntfyDisclosure(takesAnswers: boolean): string {
  const seen = takesAnswers ? 'words from the page and the values of a change' : 'what happened and words from the page'
  const power = takesAnswers
    ? 'They can also approve or reject a change that waits, but can do nothing else in Wheelhouse.'
    : 'They cannot answer.'
  return `Whoever runs the ntfy server, and anyone who can read the topic, sees each alert: the routine's name, ${seen}, but no password or picture. ${power} On a public server, knowing the topic's name is enough, so keep it secret.`
}
