import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { freePort } from './free-port.ts'
import { needsServerProgram, runServerProgram } from './server-program.ts'
import { temporaryFolder } from './temporary-folder.ts'

export function needsMailpit() {
  needsServerProgram('mailpit')
}

interface Mail {
  ID: string
  MessageID: string
  From: { Name: string; Address: string }
  To: { Address: string }[]
  Bcc: { Address: string }[]
  Subject: string
  Text: string
  HTML: string
  Attachments: { PartID: string; FileName: string }[]
}

/** A mail server of the test's own, on loopback. `login` is `USER:PASSWORD`, which it then asks for. */
export async function startMailpit({ login = '', flags = [] as string[] } = {}) {
  const [folder, port, apiPort] = await Promise.all([temporaryFolder(), freePort(), freePort()])
  const api = `http://127.0.0.1:${apiPort}/api/v1`
  const args = ['--smtp', `127.0.0.1:${port}`, '--listen', `127.0.0.1:${apiPort}`, '--database', join(folder, 'mail')]
  args.push('--disable-version-check', '--smtp-disable-rdns', ...flags)
  if (login) {
    await writeFile(join(folder, 'logins'), login)
    args.push('--smtp-auth-file', join(folder, 'logins'), '--smtp-auth-allow-insecure')
  }
  const get = async <T>(path: string) => (await (await fetch(`${api}/${path}`)).json()) as T
  return {
    ...(await runServerProgram('mailpit', args, `${api}/messages`)),
    host: '127.0.0.1',
    port,
    /** Oldest first. */
    async messages() {
      const { messages } = await get<{ messages: Mail[] }>('messages')
      return Promise.all(messages.toReversed().map(({ ID }) => get<Mail>(`message/${ID}`)))
    },
    headers: (mail: Mail) => get<Record<string, string[]>>(`message/${mail.ID}/headers`),
    attachment: async (mail: Mail, index: number) =>
      (await fetch(`${api}/message/${mail.ID}/part/${mail.Attachments[index]?.PartID}`)).text(),
  }
}
