import { onTestFinished, type TestContext } from 'vitest'
import { saveApiKey } from '#main/models/api-keys'
import { Keychain } from '#main/vault/keychain'
import { Redactor } from '#main/vault/redactor'
import { messageOf } from '#shared/errors'
import { Provider } from '#shared/settings'

/**
 * The real keychain of a data folder, emptied of API keys when the test ends.
 * Where there is none the test is skipped, or fails under WHEELHOUSE_TEST_ALL=1.
 */
export async function realKeychain({ skip }: Pick<TestContext, 'skip'>, dataFolder: string) {
  const keychain = new Keychain(dataFolder)
  try {
    await keychain.set('probe', 'probe')
    await keychain.delete('probe')
  } catch (error) {
    const reason = `${messageOf(error)} On Linux, install dbus and gnome-keyring.`
    if (process.env.WHEELHOUSE_TEST_ALL === '1') throw new Error(reason, { cause: error })
    console.warn(`Skipped: ${reason}`)
    skip(reason)
  }
  onTestFinished(async () => {
    for (const provider of Provider.options) await saveApiKey(provider, null, { keychain, redactor: new Redactor() })
  })
  return keychain
}
