import { newToken } from '#main/base/loopback/guard'
import { Label } from '#main/fleet/client/jobs'
import { Database } from '#main/fleet/server/database'
import { migrate } from '#main/fleet/server/migrations'
import { type Role, Tokens } from '#main/fleet/server/tokens'
import { parse } from '../runs/run-request.ts'
import { columns, printJson, printText } from '../terminal/terminal.ts'
import { loadDotEnv } from './dot-env.ts'
import { PostgresUrl } from './serve-queue.ts'

export interface TokenFlags {
  queue: string
  json?: true
}

/** These go to the database itself, so that they work when every token has been lost. */
async function withTokens({ queue }: TokenFlags, work: (tokens: Tokens) => Promise<void>): Promise<void> {
  await loadDotEnv()
  const database = new Database(parse('--queue', PostgresUrl, queue))
  try {
    await migrate(database)
    await work(new Tokens(database.sql))
  } finally {
    await database.close()
  }
}

export function addToken(name: string, flags: TokenFlags & { role: Role }): Promise<void> {
  return withTokens(flags, async (tokens) => {
    const token = newToken()
    const added = await tokens.add(parse('name', Label, name), flags.role, token)
    if (flags.json) printJson({ ...added, token })
    else printText(token)
  })
}

export function listTokens(flags: TokenFlags): Promise<void> {
  return withTokens(flags, async (tokens) => {
    const all = await tokens.list()
    const rows = all.map(({ id, name, role, revoked_at }) => [id, role, revoked_at ? 'revoked' : 'in force', name])
    if (flags.json) printJson(all)
    else printText(all.length > 0 ? columns(rows) : 'There are no tokens yet.')
  })
}

export function revokeToken(id: string, flags: TokenFlags): Promise<void> {
  return withTokens(flags, (tokens) => tokens.revoke(id).then(() => printText('The token is revoked.')))
}
