import { expect } from 'vitest'
import type { NtfyMessage, startNtfy } from '#test/support/ntfy'

export const TOPIC = 'alerts'

/** The ntfy app: it reads the topic, and a button sends just what the message says. */
export function phoneOn(ntfy: Awaited<ReturnType<typeof startNtfy>>) {
  const read = new Set<string>()
  return {
    /** The oldest message that has these words, and has not been read yet. */
    async next(words: string) {
      const unread = async () => (await ntfy.messages(TOPIC)).filter(({ id }) => !read.has(id))
      const textOf = ({ title, message }: NtfyMessage) => `${title}\n${message}`
      await expect.poll(async () => (await unread()).map(textOf).join('\n\n')).toContain(words)
      const message = (await unread()).find((each) => textOf(each).includes(words))!
      read.add(message.id)
      return message
    },
  }
}

export const labelsOf = ({ actions = [] }: NtfyMessage) => actions.map(({ label }) => label)

export async function press({ actions }: NtfyMessage, label: string) {
  const { url, method, headers, body } = actions!.find((each) => each.label === label)!
  expect((await fetch(url, { method, headers: { ...headers, connection: 'close' }, body })).status).toBe(200)
}
