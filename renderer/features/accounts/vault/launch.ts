import { call } from '#renderer/engine/connection.ts'
import type { RunSpec } from '#shared/model/runs'
import { openVault, retryUnlocked } from './unlocking.ts'

async function openVaultFor({ url, login }: Pick<RunSpec, 'url' | 'login'>): Promise<boolean> {
  if (login) return openVault(`This run starts signed in as “${login}”.`)
  // A vault that cannot even be listed must not keep a run from starting without it.
  const [credential] = await call('credentials.list', { url }).catch(() => [])
  return !credential || openVault(`The run can sign in as “${credential.name}”.`, true)
}

/** Starts or resumes a run with the vault open, so that it does not stall halfway. Null when the person cancels. */
export async function launch<Started>(
  spec: Pick<RunSpec, 'url' | 'login'>,
  start: () => Promise<Started>,
): Promise<Started | null> {
  return (await openVaultFor(spec)) ? retryUnlocked('The run needs a key or a secret that is kept in it.', start) : null
}
