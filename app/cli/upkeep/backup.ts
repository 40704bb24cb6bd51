import { resolve } from 'node:path'
import { findOwner } from '#main/base/store/lock'
import { isEncrypted } from '#main/upkeep/encryption'
import { cancelRestore, pendingRestore } from '#main/upkeep/restore'
import { refuse } from '#shared/errors'
import { BackupPassphrase, LEFT_OUT, UNKNOWN_SINCE, vaultInWords } from '#shared/model/upkeep'
import { dataFolder } from '../../data-folder.ts'
import { callEngine, withEngine, withoutSecrets } from '../engine/with-engine.ts'
import { parse } from '../runs/run-request.ts'
import { askHidden, canAsk } from '../terminal/ask.ts'
import { printNote, printText } from '../terminal/terminal.ts'

const VARIABLE = 'WHEELHOUSE_BACKUP_PASSPHRASE'

/** Takes it out of the environment, so that no engine that this command starts has it. */
function takeFromEnvironment(): string | undefined {
  const passphrase = process.env[VARIABLE]
  delete process.env[VARIABLE]
  return passphrase || undefined
}

async function choosePassphrase(): Promise<string | undefined> {
  const passphrase = await askHidden('Passphrase, to include your accounts and keys (Enter for none): ')
  if (passphrase === '') return undefined
  parse('The passphrase', BackupPassphrase, passphrase)
  if ((await askHidden('Once more: ')) !== passphrase) refuse('The two passphrases differ. No backup was made.')
  return passphrase
}

export async function backUp(folder: string, { passphrase: mayHaveOne }: { passphrase: boolean }): Promise<void> {
  const given = takeFromEnvironment()
  const chosen = mayHaveOne ? (given ?? (canAsk() ? await choosePassphrase() : undefined)) : undefined
  const passphrase = parse(VARIABLE, BackupPassphrase.optional(), chosen)
  const { file } = await withEngine((client) => client.call('backup.write', { folder: resolve(folder), passphrase }), {
    opensVault: passphrase !== undefined,
  })
  printText(file)
  printNote(
    passphrase
      ? 'It is encrypted, and includes any accounts and keys. Nobody can open it without its passphrase, so keep that safe.'
      : `${LEFT_OUT} To include them, give one at the prompt or in ${VARIABLE}.`,
  )
}

async function restoreFrom(file: string): Promise<void> {
  let passphrase = takeFromEnvironment()
  const needsOne = await isEncrypted(file)
  if (needsOne && !passphrase) {
    if (!canAsk()) refuse(`This backup is encrypted. Give its passphrase in ${VARIABLE}.`)
    passphrase = await askHidden('Passphrase of the backup: ')
  }
  const begun = await withEngine((client) => client.call('backup.restore', { file, passphrase }), {
    opensVault: needsOne,
  })
  const isWaiting = (await findOwner(dataFolder())) !== null
  if (!isWaiting) await withoutSecrets(() => Promise.resolve())
  const outcome = isWaiting
    ? 'The backup is ready. Quit Wheelhouse and start it again to finish, or call it off with: wheelhouse restore --cancel'
    : `The backup is restored. What it replaced is in the newest before-restore folder in ${dataFolder()}.`
  printText([outcome, vaultInWords(begun), UNKNOWN_SINCE].join('\n'))
}

/** Neither `--status` nor `--cancel` starts an engine, which would finish the restore. */
export async function restore(
  file: string | undefined,
  { status, cancel }: { status?: true; cancel?: true },
): Promise<void> {
  if ([file, status, cancel].filter(Boolean).length !== 1)
    refuse('Give the file of a backup, or --status, or --cancel.')
  if (file) return restoreFrom(resolve(file))
  const pending = await pendingRestore(dataFolder())
  if (!pending) return printText('No restore is waiting.')
  const backup = `The backup of ${new Date(pending.writtenAt).toLocaleString()}`
  if (status) return printText(`${backup} is restored when Wheelhouse next starts. ${vaultInWords(pending)}`)
  const isCancelled = (await findOwner(dataFolder()))
    ? await callEngine('backup.cancelRestore', {})
    : await cancelRestore(dataFolder())
  if (!isCancelled)
    refuse(`${backup} has just been restored. What it replaced is in a before-restore folder in ${dataFolder()}.`)
  printText(`${backup} will not be restored. Nothing was changed.`)
}
