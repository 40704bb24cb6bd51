import type { LoginSummary } from '#shared/model/accounts'

/** The login to start from, among those of the site: the one that was chosen, or else the only one. Null chooses none. */
export function loginAmong(logins: LoginSummary[], choice: string | null | undefined): LoginSummary | undefined {
  if (choice === null) return undefined
  return logins.find(({ name }) => name === choice) ?? (logins.length === 1 ? logins[0] : undefined)
}
