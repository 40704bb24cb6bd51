import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { freePort } from './free-port.ts'
import { needsServerProgram, runServerProgram } from './server-program.ts'
import { temporaryFolder } from './temporary-folder.ts'

export function needsNtfy() {
  needsServerProgram('ntfy')
}

export interface NtfyMessage {
  id: string
  title?: string
  message: string
  priority?: number
  tags?: string[]
  click?: string
  content_type?: string
  attachment?: unknown
  actions?: {
    action: string
    label: string
    url: string
    method?: string
    headers?: Record<string, string>
    body?: string
  }[]
}

/** With `token`, which is `tk_` and 29 small letters or digits, the server lets in nobody else. */
function accessFor(token: string, folder: string) {
  // A token needs a user, and a user needs a password's hash. This one is of no known password.
  const hash = `$2a$10$${'a'.repeat(53)}`
  return {
    'auth-file': join(folder, 'users'),
    'auth-default-access': 'deny-all',
    'auth-users': [`tests:${hash}:admin`],
    'auth-tokens': [`tests:${token}`],
  }
}

/** An ntfy server of the test's own, on loopback. It keeps its messages when it is stopped and started. */
export async function startNtfy({ token = '', settings = {} } = {}) {
  const [folder, port] = await Promise.all([temporaryFolder(), freePort()])
  const url = `http://127.0.0.1:${port}`
  const config = join(folder, 'server.yml')
  await writeFile(
    config,
    JSON.stringify({
      'base-url': url,
      'listen-http': `127.0.0.1:${port}`,
      'cache-file': join(folder, 'cache'),
      'visitor-request-limit-exempt-hosts': '127.0.0.1',
      ...(token && accessFor(token, folder)),
      ...settings,
    }),
  )
  return {
    ...(await runServerProgram('ntfy', ['serve', '--config', config], `${url}/v1/health`)),
    url,
    /** Oldest first. */
    async messages(topic: string) {
      const reply = await fetch(`${url}/${topic}/json?poll=1`, {
        headers: token ? { authorization: `Bearer ${token}` } : {},
      })
      const lines = (await reply.text()).split('\n').filter(Boolean)
      return lines.map((line) => JSON.parse(line) as NtfyMessage)
    },
  }
}
