/**
 * A copy of a vault keeps the vault's key, so that everything sealed with it still opens. Only the key's protection
 * changes: the backup's passphrase in transit, and then whatever the new computer has.
 */

import { existsSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { parseQuietly } from '#main/base/json'
import { Document } from '#main/base/store/document'
import { refuse } from '#shared/errors'
import type { Restore } from '#shared/model/upkeep'
import { CONTENTS, type Contents } from './contents.ts'
import { Keychain } from './keychain.ts'
import { SealedFiles } from './sealed-files.ts'
import {
  explainKeychain,
  KEY_ITEM,
  keyInKeychain,
  keyUnderPassphrase,
  openWithPassphrase,
  type VaultKey,
} from './vault-key.ts'

const contentsIn = (folder: string): Promise<Document<Contents>> => Document.open(join(folder, 'vault.json'), CONTENTS)

export async function copyVault(
  vault: { folder: string; contents: Contents; key: VaultKey },
  folder: string,
  passphrase: string,
): Promise<void> {
  const protection = await keyUnderPassphrase(await vault.key.get(), passphrase)
  const items = (await vault.key.keychain?.all().catch(explainKeychain)) ?? new Map<string, string>()
  // A locked GNOME keyring just looks empty.
  if (vault.key.keychain && !items.delete(KEY_ITEM)) explainKeychain(new Error('The system keychain is locked.'))
  await cp(vault.folder, folder, {
    recursive: true,
    filter: (path) => path === vault.folder || path.endsWith('.sealed'),
  })
  const files = new SealedFiles(vault.key)
  for (const [name, json] of items) {
    const path = join(folder, `${name}.sealed`)
    // Where an item has both, the file counts.
    if (!existsSync(path)) await files.write(path, parseQuietly(json, z.unknown()) ?? null)
  }
  await (await contentsIn(folder)).update(() => ({ ...vault.contents, protection }))
}

/** Puts a copy under this computer's passphrase, or else into its keychain. With neither, it keeps that of the backup. */
export async function adoptCopy(folder: string, passphrase: string, ownPassphrase?: string): Promise<Restore['vault']> {
  const contents = await contentsIn(folder)
  const { protection: given } = contents.data
  const key = given?.kind === 'passphrase' ? await openWithPassphrase(passphrase, given) : null
  if (!key) refuse('The accounts in this backup do not open with its passphrase. Nothing was changed.')
  const protection = await (ownPassphrase === undefined
    ? keyInKeychain(key).catch(() => null)
    : keyUnderPassphrase(key, ownPassphrase))
  if (!protection) return 'backup_passphrase'
  await contents.update((all) => ({ ...all, protection }))
  return protection.kind
}

/** Removes the key of an unused copy from the keychain. Failure is harmless, since the key opens nothing any more. */
export async function discardCopy(folder: string): Promise<void> {
  const protection = (await contentsIn(folder).catch(() => null))?.data.protection
  if (protection?.kind === 'keychain') await new Keychain(protection.id).delete(KEY_ITEM).catch(() => {})
}
