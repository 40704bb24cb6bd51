import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { parseQuietly } from '#main/base/json'
import { WheelhouseError } from '#shared/errors'

/** Strict, or a misspelt `totp` would be dropped without a word. */
const Secrets = z.strictObject({ username: z.string(), password: z.string(), totp: z.string().nullable() }).partial()
type Secrets = z.infer<typeof Secrets>
type Prompts = Record<keyof Secrets, string>

/** Only the username is echoed. An empty answer is left out. */
async function ask(prompts: Prompts): Promise<Secrets> {
  let isEchoing = true
  const output = new Writable({
    write(chunk: Buffer, _, done) {
      if (isEchoing) process.stderr.write(chunk)
      done()
    },
  })
  const terminal = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 })
  // Echoing stops at once, since the password may come in the same paste.
  terminal.once('line', () => (isEchoing = false))
  const lines = terminal[Symbol.asyncIterator]()

  async function answer(): Promise<string | undefined> {
    const line = await lines.next()
    if (line.done) throw new WheelhouseError('failed', 'Cancelled. Nothing was saved.')
    return line.value || undefined
  }
  function hiddenAnswer(prompt: string): Promise<string | undefined> {
    process.stderr.write(prompt)
    return answer().finally(() => process.stderr.write('\n'))
  }

  try {
    terminal.setPrompt(prompts.username)
    terminal.prompt()
    return {
      username: await answer(),
      password: await hiddenAnswer(prompts.password),
      totp: await hiddenAnswer(prompts.totp),
    }
  } finally {
    terminal.close()
  }
}

/** Secrets are read from stdin and never from arguments, which other users and the shell's history can see. */
export async function readSecrets(prompts: Prompts): Promise<Secrets> {
  if (process.stdin.isTTY) return ask(prompts)
  const secrets = parseQuietly((await text(process.stdin)).trim() || '{}', Secrets)
  if (secrets) return secrets
  throw new WheelhouseError(
    'usage',
    'stdin must be one JSON object with no fields but "username", "password" and "totp", each a string.',
  )
}
