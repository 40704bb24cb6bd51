import { create } from 'zustand'
import { call, useEngine } from '#renderer/engine/connection.ts'
import { kindOf } from '#shared/errors'
import type { VaultStatus } from '#shared/model/accounts'
import type { RunSpec } from '#shared/model/runs'

export type ClosedVault = Exclude<VaultStatus, { state: 'open' }>

interface Unlocking {
  status: ClosedVault
  /** What the vault is needed for, as a sentence. */
  need: string
  /** Whether the work can do without it. */
  optional: boolean
  settle: (goOn: boolean) => void
}

/** What the unlock dialog is asking, while it is. */
export const useUnlocking = create<Unlocking | null>(() => null)

/** A run's own live view may not use the vault's commands, and shows the engine's error instead. */
const mayUseVault = (): boolean => !useEngine.getState().info?.onlyRunId

async function ask(question: Omit<Unlocking, 'settle'>): Promise<boolean> {
  useUnlocking.getState()?.settle(false)
  return new Promise((resolve) => {
    const settle = (goOn: boolean): void => {
      useUnlocking.setState(null, true)
      resolve(goOn)
    }
    useUnlocking.setState({ ...question, settle }, true)
  })
}

/** Asks the person to open the vault, if it is closed. False when they cancel. */
export async function openVault(need: string, optional = false): Promise<boolean> {
  if (!mayUseVault()) return true
  const status = await call('vault.status', {})
  return status.state === 'open' || ask({ status, need, optional })
}

/** For work that only the engine knows to need the vault: asks once it has been refused, and tries again. */
export async function retryUnlocked<Result>(need: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    if (kindOf(error) !== 'unavailable' || !mayUseVault()) throw error
    const status = await call('vault.status', {})
    if (status.state !== 'locked' || !(await ask({ status, need, optional: false }))) throw error
    return work()
  }
}

/** For a command that may have the value of a secret input to seal. */
export const callWithVault: typeof call = (name, input) =>
  retryUnlocked('The values of secret inputs are kept in it.', () => call(name, input))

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
