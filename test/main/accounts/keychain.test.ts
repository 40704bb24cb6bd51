import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { findApiKey } from '#main/models/api-keys'
import { keySources } from '#test/support/key-sources'
import { keychainItems, needsKeytar } from '#test/support/keyring'
import { canStartKeyring, privateKeyring } from '#test/support/private-keyring'
import { temporaryFolder } from '#test/support/temporary-folder'
import { BILLING, reopen, vaultFiles } from './open-vault.ts'

needsKeytar()

describe.runIf(canStartKeyring)('a keychain that fails', () => {
  let keyring: Awaited<ReturnType<typeof privateKeyring>>
  // This file has a process of its own, which keeps to the first bus that it uses.
  beforeAll(async () => {
    keyring = await privateKeyring()
    process.env.DBUS_SESSION_BUS_ADDRESS = keyring.address
  })
  beforeEach(() => keyring.unlock())
  afterAll(() => keyring.close())

  async function filledVault() {
    const folder = await temporaryFolder()
    const vault = await reopen(folder)
    await vault.accounts.add(BILLING)
    return { folder, vault, files: await vaultFiles(folder) }
  }

  test('when it is locked everything says so, and nothing is lost or switched', async () => {
    const { folder, vault, files } = await filledVault()
    keyring.lock()

    const refusal = {
      kind: 'unavailable',
      message: expect.stringMatching(/keychain cannot be used .*Unlock the keychain/),
    }
    for (const opened of [vault, await reopen(folder, 'a passphrase is no way round')]) {
      expect(await opened.status()).toEqual({ state: 'unavailable', problem: refusal.message })
      await expect(opened.accounts.read('billing')).rejects.toMatchObject(refusal)
      await expect(opened.accounts.add({ ...BILLING, name: 'Other' })).rejects.toMatchObject(refusal)
      await expect(opened.accounts.remove('billing')).rejects.toMatchObject(refusal)
      expect(opened.accounts.list()).toHaveLength(1)
    }
    expect(await vaultFiles(folder)).toEqual(files)

    await keyring.unlock()
    expect(await vault.accounts.read('billing')).toMatchObject({ password: BILLING.password })
  })

  test('when it is locked an empty vault asks for a passphrase', async () => {
    keyring.lock()
    const vault = await reopen(await temporaryFolder())

    expect(await vault.status()).toMatchObject({ state: 'needs_passphrase' })
    await expect(vault.accounts.add(BILLING)).rejects.toThrow('WHEELHOUSE_VAULT_KEY')
    expect(vault.isSetUp).toBe(false)
    expect(await vault.unlock('correct horse')).toEqual({ state: 'open', protection: 'passphrase' })
  })

  test('a saved API key that is out of reach is not called missing, and the environment stands in', async () => {
    const sources = await keySources()
    await sources.vault.apiKeys.set('openai', 'from-keychain')
    keyring.lock()

    const model = { provider: 'openai', name: 'any' } as const
    await expect(findApiKey(model, sources)).rejects.toThrow(/locked.*OPENAI_API_KEY/)
    vi.stubEnv('OPENAI_API_KEY', 'from-environment')
    expect(await findApiKey(model, sources)).toBe('from-environment')
  })

  test('a key that has gone from the keychain is not made anew', async () => {
    const { folder, files } = await filledVault()
    await (await keychainItems(folder))!.remove('key')
    const vault = await reopen(folder)

    await expect(vault.accounts.add({ ...BILLING, name: 'Other' })).rejects.toMatchObject({
      kind: 'unavailable',
      message: expect.stringMatching(/does not hold the vault's key .*move .* away/),
    })
    expect((await keychainItems(folder))!.items).toHaveLength(1)
    expect(await vaultFiles(folder)).toEqual(files)
  })

  test('calls that hang are given up, hold up no file, and are not made later', async () => {
    const { folder, vault, files } = await filledVault()
    keyring.freeze()
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => void vi.useRealTimers())

    const statuses = Promise.all(Array.from({ length: 8 }, () => vault.status()))
    const removal = vault.accounts.remove('billing').catch((error: unknown) => error)
    expect(await vaultFiles(folder)).toEqual(files)
    await vi.runAllTimersAsync()
    expect((await statuses).map(({ state }) => state)).toEqual(Array(8).fill('unavailable'))
    expect(await removal).toMatchObject({ message: expect.stringContaining('did not answer within 20 seconds') })

    keyring.thaw()
    expect(await vault.accounts.read('billing')).toMatchObject({ password: BILLING.password })
  })
})
