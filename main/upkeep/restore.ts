/** A restore is unpacked and checked at once, and takes the place of the present data when the engine next starts. */

import { existsSync } from 'node:fs'
import { mkdir, readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { discardCopy } from '#main/accounts/vault/portable'
import type { Vault } from '#main/accounts/vault/vault'
import { holdTriggers, keepTriggerTokens } from '#main/automation/triggers/restore'
import { Document } from '#main/base/store/document'
import { erase, move, unlessMissing } from '#main/base/store/files'
import { markAsFromTheInternet } from '#main/base/store/quarantine'
import { RESTORE, RESTORE_FILE, SETTINGS } from '#main/base/store/store'
import type { Host } from '#main/host'
import { markAsRestored } from '#main/spreadsheets/writer'
import { messageOf, refuse } from '#shared/errors'
import type { Restore } from '#shared/model/upkeep'
import { BACKED_UP, belongsInBackup, LABEL, PORTABLE_VAULT, SCRATCH, stampOf, TOKENS } from './backup-layout.ts'
import { decrypt, isEncrypted } from './encryption.ts'
import { CANCELLED, CLEARING, MOVING, UNPACKING, WAITING } from './restore-stages.ts'

/** The run index is not in a backup, since it is rebuilt from the journals. */
const RUN_INDEX = 'runs.json'
const VAULT = 'vault'

async function unpack(file: string, into: string, wasEncrypted: boolean): Promise<void> {
  const { extract } = await import('tar')
  const downloads: string[] = []
  await extract({
    file,
    cwd: into,
    strict: true,
    preserveOwner: false,
    filter: (path, entry) =>
      belongsInBackup(path, wasEncrypted) && 'type' in entry && ['File', 'Directory'].includes(entry.type),
    onReadEntry({ type, path }) {
      if (type === 'File' && /^(runs\/[\w-]+\/downloads|files)\//.test(path)) downloads.push(join(into, path))
    },
  }).catch((error: unknown) => refuse(`The file cannot be read as a backup: ${messageOf(error)}`))
  // An archive does not keep the mark that a file came from the internet.
  for (const path of downloads) await markAsFromTheInternet(path)
}

/**
 * Pauses the restored triggers, the deletion of old runs and the rows that wait. A damaged document is left as it is,
 * since it does nothing.
 */
async function putOnHold(folder: string): Promise<void> {
  await holdTriggers(folder)
  // Otherwise the next start would delete the very runs that are being brought back.
  const settings = await Document.openAtStart(join(folder, 'settings.json'), SETTINGS)
  if (!settings.damage) await settings.update((all) => ({ ...all, keepRunsDays: null }))
  await markAsRestored(folder)
}

async function prepare(
  { host, vault }: { host: Host; vault: Vault },
  file: string,
  into: string,
  passphrase = '',
): Promise<Restore> {
  const wasEncrypted = await isEncrypted(file)
  if (wasEncrypted && !passphrase) refuse('This backup is encrypted. Give its passphrase.')
  await mkdir(into, { mode: 0o700 })
  const decrypted = join(into, 'decrypted.tar.gz')
  if (wasEncrypted) await decrypt(file, decrypted, passphrase)
  await unpack(wasEncrypted ? decrypted : file, into, wasEncrypted)
  await erase(decrypted)

  const { data: label } = await Document.open(join(into, 'backup.json'), LABEL).catch(() =>
    refuse('This backup is damaged, or from a newer Wheelhouse. Update Wheelhouse, or use another backup.'),
  )
  if (!label) refuse('The file is not a backup of Wheelhouse.')
  if (label.wheelhouse.localeCompare(host.version, 'en', { numeric: true }) > 0)
    refuse(`This backup was written by Wheelhouse ${label.wheelhouse}. Update Wheelhouse to restore it.`)
  await putOnHold(into)

  const hasVault = existsSync(join(into, PORTABLE_VAULT))
  if (hasVault) await move(join(into, PORTABLE_VAULT), join(into, VAULT))
  const restore = {
    writtenAt: label.writtenAt,
    vault: hasVault ? await vault.adopt(join(into, VAULT), passphrase) : null,
  }
  await (await Document.open(join(into, RESTORE_FILE), RESTORE)).update(() => ({ ...restore, isNews: true }))
  return restore
}

async function discard(folder: string): Promise<void> {
  await discardCopy(join(folder, VAULT))
  await erase(folder)
}

/** Unpacks and checks a backup, without changing any data that is in use. `finishRestore` does that. */
export async function beginRestore(
  services: { host: Host; vault: Vault },
  file: string,
  passphrase?: string,
): Promise<Restore> {
  const { dataFolder } = services.host
  const unpacking = join(dataFolder, UNPACKING)
  await discard(unpacking)
  try {
    const restore = await prepare(services, file, unpacking, passphrase)
    await cancelRestore(dataFolder)
    await move(unpacking, join(dataFolder, WAITING))
    return restore
  } finally {
    await discard(unpacking)
  }
}

/** The restore that is waiting, if any. It works without an engine, since starting one would finish the restore. */
export async function pendingRestore(dataFolder: string): Promise<Restore | null> {
  const { data: label } = await Document.open(join(dataFolder, WAITING, 'backup.json'), LABEL)
  const { data: restore } = await Document.openAtStart(join(dataFolder, WAITING, RESTORE_FILE), RESTORE)
  return label && { writtenAt: label.writtenAt, vault: restore?.vault ?? null }
}

/**
 * Returns whether a restore was waiting. It is safe without an engine, since only one of this rename and that of
 * `finishRestore` can succeed.
 */
export async function cancelRestore(dataFolder: string): Promise<boolean> {
  const cancelled = join(dataFolder, CANCELLED)
  await discard(cancelled)
  const wasWaiting = await move(join(dataFolder, WAITING), cancelled).then(() => true, unlessMissing)
  await discard(cancelled)
  return wasWaiting ?? false
}

/**
 * Called by the holder of the folder's lock, before it opens anything. What the backup replaces is set aside, and not
 * deleted. Returns whether there was a restore to finish.
 */
export async function finishRestore(dataFolder: string): Promise<boolean> {
  const here = (name: string): string => join(dataFolder, name)
  await Promise.all([erase(here(SCRATCH)), erase(here(PORTABLE_VAULT)), discard(here(UNPACKING))])
  await move(here(WAITING), here(CLEARING)).catch(unlessMissing)
  await keepTriggerTokens(dataFolder, here(CLEARING))
  const unpacked = await stat(here(CLEARING)).catch(unlessMissing)
  if (unpacked) {
    const aside = here(`before-restore-${stampOf(unpacked.mtime)}`)
    await mkdir(aside, { recursive: true, mode: 0o700 })
    const vault = existsSync(join(here(CLEARING), VAULT)) ? [VAULT] : []
    for (const name of [...BACKED_UP, RUN_INDEX, RESTORE_FILE, ...vault])
      await move(here(name), join(aside, name)).catch(unlessMissing)
    await move(here(CLEARING), here(MOVING))
  }
  const restored = await readdir(here(MOVING)).catch(unlessMissing)
  for (const name of restored ?? []) {
    // A current token is kept, since the one in the backup may have been revoked.
    if (!TOKENS.includes(name) || !existsSync(here(name))) await move(join(here(MOVING), name), here(name))
  }
  await erase(here(MOVING))
  return restored !== undefined
}
