import { expect, test } from 'vitest'
import { Keychain } from '#main/vault/keychain'
import { realKeychain } from '#test/support/keyring'
import { temporaryFolder } from '#test/support/temporary-folder'

test('keeps, replaces and deletes a secret, for one data folder alone', async (context) => {
  const folder = await temporaryFolder()
  const keychain = await realKeychain(context, folder)
  await keychain.set('item', 'first')
  await keychain.set('item', 'sécond ✓')

  expect(await new Keychain(folder).get('item')).toBe('sécond ✓')
  expect(await new Keychain(await temporaryFolder()).get('item')).toBeNull()

  await keychain.delete('item')
  expect(await keychain.get('item')).toBeNull()
})
