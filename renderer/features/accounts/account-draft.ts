import { call } from '#renderer/engine/connection.ts'
import { parseOrigins } from '#renderer/ui/forms/origins.ts'
import { type Account, CredentialOrigins, CredentialSecrets, VaultName } from '#shared/model/accounts'

/** The account form as typed. An empty password or seed keeps the one that is saved. */
export interface AccountDraft {
  name: string
  sites: string
  username: string
  password: string
  totp: string
}

export function draftOf(saved: Account | null): AccountDraft {
  const sites = (saved?.password ?? saved)?.origins.join('\n') ?? ''
  return { name: saved?.name ?? '', sites, username: saved?.username ?? '', password: '', totp: '' }
}

export function problemOfName(name: string): string | undefined {
  return name.trim() === '' ? 'Give it a name' : VaultName.safeParse(name).error?.issues[0]?.message
}

/** An account that only stays signed in can be renamed without being given a password. */
function isOnlyRenamed(draft: AccountDraft, saved: Account | null): boolean {
  if (!saved || saved.password) return false
  return JSON.stringify({ ...draft, name: saved.name }) === JSON.stringify(draftOf(saved))
}

export function problemsOf(draft: AccountDraft, saved: Account | null): Partial<Record<keyof AccountDraft, string>> {
  const name = problemOfName(draft.name)
  if (isOnlyRenamed(draft, saved)) return { name }
  const { origins, problem } = parseOrigins(draft.sites)
  const password = CredentialSecrets.shape.password.safeParse(draft.password)
  return {
    name,
    sites: problem ?? CredentialOrigins.safeParse(origins).error?.issues[0]?.message,
    password: !saved?.password || draft.password ? password.error?.issues[0]?.message : undefined,
  }
}

export async function saveDraft(draft: AccountDraft, saved: Account | null, dropsSeed: boolean): Promise<void> {
  const { name, username, password } = draft
  const fields = { name, username, origins: parseOrigins(draft.sites).origins }
  const totp = draft.totp.trim()
  if (saved && name.trim() !== saved.name) await call('accounts.rename', { name: saved.name, to: name })
  if (saved?.password)
    await call('credentials.change', {
      ...fields,
      ...(password && { password }),
      ...(dropsSeed ? { totp: null } : totp && { totp }),
    })
  else if (!isOnlyRenamed(draft, saved)) await call('credentials.add', { ...fields, password, totp: totp || null })
}
