import { join } from 'node:path'
import { onTestFinished, type TestContext } from 'vitest'
import { CONTENTS } from '#main/accounts/vault/contents'
import { probeKeychain } from '#main/accounts/vault/keychain'
import { Document } from '#main/base/store/document'
import { messageOf } from '#shared/errors'
import { needs } from './needs.ts'

export const needsKeytar = () => needs('the keychain', () => import('keytar').then(() => {}))

/** The keychain's service name for a data folder's vault, and its items. Null if the vault is not in the keychain. */
export async function keychainItems(dataFolder: string) {
  const { protection } = (await Document.open(join(dataFolder, 'vault', 'vault.json'), CONTENTS)).data
  if (protection?.kind !== 'keychain') return null
  const { default: keytar } = await import('keytar')
  const service = `Wheelhouse ${protection.id}`
  const items = await keytar.findCredentials(service)
  return { service, items, remove: (account: string) => keytar.deletePassword(service, account) }
}

/**
 * Lets a data folder's vault use the real keychain, and takes its items out again when the test ends. Call it once the
 * folder exists. Where there is no keychain the test is skipped, or fails under WHEELHOUSE_TEST_ALL=1.
 */
export async function realKeychain({ skip }: Pick<TestContext, 'skip'>, dataFolder: string) {
  try {
    await probeKeychain()
  } catch (error) {
    const reason = `${messageOf(error)} On Linux, install dbus and gnome-keyring.`
    if (process.env.WHEELHOUSE_TEST_ALL === '1') throw new Error(reason, { cause: error })
    console.warn(`Skipped: ${reason}`)
    skip(reason)
  }
  onTestFinished(async () => {
    const left = await keychainItems(dataFolder)
    for (const { account } of left?.items ?? []) await left?.remove(account)
  })
}
