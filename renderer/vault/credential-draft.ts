import { CredentialOrigins, CredentialSecrets, type CredentialSummary, VaultName } from '#shared/vault'
import { call } from '../engine/connection.ts'
import { parseOrigins } from '../ui/origins.ts'

export type SavedCredential = CredentialSummary & { username: string }

/** The credential form as typed. An empty password or seed keeps the one that is saved. */
export interface CredentialDraft {
  name: string
  sites: string
  username: string
  password: string
  totp: string
}

export function draftOf(saved: SavedCredential | null): CredentialDraft {
  const { name = '', origins = [], username = '' } = saved ?? {}
  return { name, sites: origins.join('\n'), username, password: '', totp: '' }
}

export function problemOfName(name: string): string | undefined {
  return name.trim() === '' ? 'Give it a name' : VaultName.safeParse(name).error?.issues[0]?.message
}

export function problemsOf(draft: CredentialDraft, isNew: boolean): Partial<Record<keyof CredentialDraft, string>> {
  const { origins, problem } = parseOrigins(draft.sites)
  const password = CredentialSecrets.shape.password.safeParse(draft.password)
  return {
    name: problemOfName(draft.name),
    sites: problem ?? CredentialOrigins.safeParse(origins).error?.issues[0]?.message,
    password: isNew || draft.password ? password.error?.issues[0]?.message : undefined,
  }
}

export async function saveDraft(draft: CredentialDraft, isNew: boolean, dropsSeed: boolean): Promise<void> {
  const { name, username, password } = draft
  const fields = { name, username, origins: parseOrigins(draft.sites).origins }
  const totp = draft.totp.trim()
  if (isNew) await call('credentials.add', { ...fields, password, totp: totp || null })
  else
    await call('credentials.change', {
      ...fields,
      ...(password && { password }),
      ...(dropsSeed ? { totp: null } : totp && { totp }),
    })
}
