import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { TestContext } from 'vitest'
import { Vault } from '#main/accounts/vault/vault'
import { Redactor } from '#main/secrets/redactor'
import { realKeychain } from '#test/support/keyring'
import { temporaryFolder } from '#test/support/temporary-folder'

export const BILLING = {
  name: 'Billing',
  origins: ['https://billing.example'],
  username: 'marker-user',
  password: ' marker-pässword ',
  totp: 'gezd gnbv gy3t qojq gezd gnbv gy3t qojq',
}

export const reopen = (folder: string, passphrase?: string) => Vault.open(folder, new Redactor(), passphrase)

/** An empty vault that will use the real keychain. */
export async function keychainVault(context: TestContext) {
  const folder = await temporaryFolder()
  await realKeychain(context, folder)
  const redactor = new Redactor()
  return { folder, redactor, vault: await Vault.open(folder, redactor) }
}

/** The text of every file of a data folder's vault, by name. */
export async function vaultFiles(folder: string) {
  const names = await readdir(join(folder, 'vault'))
  const entries = names.map(async (name) => [name, await readFile(join(folder, 'vault', name), 'utf8')] as const)
  return Object.fromEntries(await Promise.all(entries))
}
