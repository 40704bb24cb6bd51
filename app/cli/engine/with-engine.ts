import { takePassphrase } from '#main/accounts/vault/passphrase'
import { connectToOwner } from '#main/api/transport/remote'
import { connectToBeacon } from '#main/base/store/beacon'
import { findOwner, type Owner } from '#main/base/store/lock'
import { isRestoreWaiting } from '#main/upkeep/restore-stages'
import type { CommandName, InputOf, OutputOf } from '#shared/commands'
import { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import { dataFolder } from '../../data-folder.ts'
import { printNote } from '../terminal/terminal.ts'
import { startEngine } from './start-engine.ts'

/** An attempt fails only when an engine ends at that very moment. */
const MOST_ATTEMPTS = 10
const EXIT_TIMEOUT_MS = 30_000

let passphrase: string | undefined
let hasToldOfRestore = false

interface HeldEngine {
  owner: Owner
  client: Client
}

/** A restore that was begun in the window may have been forgotten by now. */
async function tellOfRestore(): Promise<void> {
  hasToldOfRestore = true
  printNote(
    (await findOwner(dataFolder()))
      ? 'A restore waits for the next start, and will set aside what is done until then. See: wheelhouse restore --status'
      : 'Finishing the restore of a backup. What it replaces goes to a before-restore folder in the data folder.',
  )
}

async function holdOwner(): Promise<HeldEngine | null> {
  const remote = await connectToOwner(dataFolder())
  if (!remote) return null
  const client = new Client(remote.channel)
  try {
    await client.call('engine.hold', {})
    return { owner: remote.owner, client }
  } catch {
    client.close()
    return null
  }
}

async function holdEngine(): Promise<HeldEngine> {
  let held = await holdOwner()
  for (let attempt = 0; !held && attempt < MOST_ATTEMPTS; attempt++) {
    const letGo = await startEngine()
    held = await holdOwner().finally(letGo)
  }
  if (!held) throw new WheelhouseError('failed', `No engine stays up. See engine.log in ${dataFolder()}.`)
  return held
}

/** Releases the engine. If nothing else needs it, waits until its process has ended. */
async function release({ owner, client }: HeldEngine): Promise<void> {
  const beacon = await connectToBeacon(owner.beacon).catch(() => null)
  const gone = beacon && new Promise((resolve) => beacon.once('close', resolve))
  beacon?.setTimeout(EXIT_TIMEOUT_MS, () => beacon.destroy())
  // An engine that hangs up instead of answering is ending too.
  const { ending } = await client.call('engine.release', {}).catch(() => ({ ending: true }))
  client.close()
  if (ending) await gone
  beacon?.destroy()
}

/**
 * Works through the engine that owns the data folder, and starts one if there is none. The engine is first given this
 * command's passphrase, unless the work needs no secret: checking it takes a moment, and it may be wrong.
 */
export async function withEngine<Result>(
  work: (client: Client) => Promise<Result>,
  { opensVault = true } = {},
): Promise<Result> {
  // Taken before any engine is started, which thus never has it in its environment.
  passphrase = takePassphrase() ?? passphrase
  if (!hasToldOfRestore && isRestoreWaiting(dataFolder())) await tellOfRestore()
  const held = await holdEngine()
  try {
    if (opensVault && passphrase) await held.client.call('vault.unlock', { passphrase })
    return await work(held.client)
  } finally {
    await release(held)
  }
}

/** Runs several commands that need no secret. */
export function withoutSecrets<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
  return withEngine(work, { opensVault: false })
}

/** For work that needs no secret, but can show more with the vault open. A wrong passphrase is therefore no error. */
export function withVaultIfOpen<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
  return withoutSecrets(async (client) => {
    if (passphrase) await client.call('vault.unlock', { passphrase }).catch(() => {})
    return work(client)
  })
}

/** Runs one command that may have to seal the value of a secret input. */
export function callWithVault<Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
  return withVaultIfOpen((client) => client.call(name, input))
}

/** Runs one command that needs no secret. */
export function callEngine<Name extends CommandName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
  return withoutSecrets((client) => client.call(name, input))
}
