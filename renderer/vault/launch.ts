import { getDomain } from 'tldts'
import { WebAddress } from '#shared/address'
import type { RunSpec } from '#shared/runs'
import type { CredentialSummary } from '#shared/vault'
import { call } from '../engine/connection.ts'
import { openVault, retryUnlocked } from './unlocking.ts'

function siteOf(url: string): string {
  const { hostname, host } = new URL(url)
  return getDomain(hostname, { allowPrivateDomains: true }) ?? host
}

/** Those of the address's site, since its sign-in page is often on another subdomain. */
export function credentialsFor(url: string, credentials: CredentialSummary[]): CredentialSummary[] {
  const { data: address } = WebAddress.safeParse(url)
  const site = address && siteOf(address)
  return credentials.filter(({ origins }) => origins.some((origin) => siteOf(origin) === site))
}

async function openVaultFor({ url, login }: Pick<RunSpec, 'url' | 'login'>): Promise<boolean> {
  if (login) return openVault(`This run starts from the saved login “${login}”.`)
  // A vault that cannot even be listed must not keep a run from starting without it.
  const [credential] = credentialsFor(url, await call('credentials.list', {}).catch(() => []))
  return !credential || openVault(`The agent can sign in with the credential “${credential.name}”.`, true)
}

/** Starts or resumes a run with the vault open, so that it does not stall halfway. Null when the person cancels. */
export async function launch<Started>(
  spec: Pick<RunSpec, 'url' | 'login'>,
  start: () => Promise<Started>,
): Promise<Started | null> {
  return (await openVaultFor(spec)) ? retryUnlocked('The model’s API key is kept in it.', start) : null
}
