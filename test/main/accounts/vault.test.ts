import { cp, readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { SIGNED_OUT } from '#main/accounts/site-state/site-state'
import { Vault } from '#main/accounts/vault/vault'
import { Redactor } from '#main/secrets/redactor'
import { keychainItems } from '#test/support/keyring'
import { temporaryFolder } from '#test/support/temporary-folder'
import { BILLING, keychainVault, reopen, vaultFiles } from './open-vault.ts'

const { name: _name, origins: _origins, ...SECRETS } = BILLING

test('a credential is a keychain item, and follows its folder when that is copied', async (context) => {
  const { folder, vault } = await keychainVault(context)
  expect(await vault.status()).toEqual({ state: 'open', protection: 'keychain' })
  expect(vault.isSetUp).toBe(false)
  await vault.accounts.add({ ...BILLING, origins: ['billing.example/sign-in', 'https://billing.example'] })

  const files = await vaultFiles(folder)
  expect(Object.keys(files)).toEqual(['vault.json'])
  expect(files['vault.json']).not.toMatch(/marker|gezd/i)
  const copy = await temporaryFolder()
  await cp(folder, copy, { recursive: true })
  const { accounts, isSetUp } = await reopen(copy)
  expect(isSetUp).toBe(true)
  expect(accounts.list()).toMatchObject([{ name: 'Billing', password: { origins: BILLING.origins, hasTotp: true } }])
  expect(await accounts.read('BILLING')).toEqual(BILLING)
})

test('only reading teaches the redactor, and never the username', async (context) => {
  const { vault, redactor } = await keychainVault(context)
  await vault.accounts.add(BILLING)
  await vault.accounts.change({ name: 'billing', password: 'marker-second' })
  expect(redactor.isEmpty).toBe(true)

  await vault.accounts.read('billing')
  expect(redactor.text(`marker-user, marker-second, ${BILLING.totp.replaceAll(' ', '')}`)).toBe(
    'marker-user, [secret], [secret]',
  )
})

test('changes keep what they leave out, even at once, and removing leaves only the key', async (context) => {
  const { folder, vault } = await keychainVault(context)
  const { accounts } = vault
  await accounts.add(BILLING)
  await Promise.all([
    accounts.change({ name: 'billing', username: 'other' }),
    accounts.change({ name: 'Billing', totp: null, origins: ['localhost:3000'] }),
  ])
  expect(await accounts.read('billing')).toMatchObject({ ...SECRETS, username: 'other', totp: null })
  expect(accounts.find('billing')?.password).toMatchObject({ origins: ['http://localhost:3000'], hasTotp: false })

  await accounts.remove('billing')
  expect((await keychainItems(folder))!.items).toMatchObject([{ account: 'key' }])
  await expect(accounts.read('billing')).rejects.toMatchObject({ kind: 'usage' })
})

test('first uses at once make one key, and only one of them gets a name', async (context) => {
  const { folder, vault } = await keychainVault(context)
  const names = ['billing.example', 'BILLING.example', 'billing.example-2']
  const results = await Promise.allSettled(names.map((name) => vault.accounts.add({ ...BILLING, name })))

  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled'])
  expect((await keychainItems(folder))!.items).toHaveLength(3)
  expect(vault.accounts.freeName('https://www.billing.example')).toBe('billing.example-3')
  expect(vault.accounts.freeName('http://[::1]:3000')).toBe('1 port 3000')
})

test('a credential too large for the Windows keychain is sealed in a file instead', async (context) => {
  const { folder, vault } = await keychainVault(context)
  await vault.accounts.add(BILLING)
  await vault.accounts.change({ name: 'billing', password: '密'.repeat(1000) })
  expect((await keychainItems(folder))!.items).toMatchObject([{ account: 'key' }])
  expect((await vault.accounts.read('billing')).password).toBe('密'.repeat(1000))

  await vault.accounts.change({ name: 'billing', password: 'short' })
  expect(Object.keys(await vaultFiles(folder))).toEqual(['vault.json'])
  expect((await vault.accounts.read('billing')).password).toBe('short')
})

test('a bad seed is refused before anything is stored', async () => {
  const vault = await reopen(await temporaryFolder(), 'unused')
  await expect(vault.accounts.add({ ...BILLING, totp: 'marker-0189' })).rejects.toThrow('not a key for one-time codes')
  expect(vault.isSetUp).toBe(false)
})

test('under a passphrase nothing is plain, and a wrong or missing one loses nothing', async () => {
  vi.stubEnv('WHEELHOUSE_VAULT_KEY', 'marker-phrasé')
  onTestFinished(() => void vi.unstubAllEnvs())
  const folder = await temporaryFolder()
  const redactor = new Redactor()
  const first = await Vault.open(folder, redactor)
  expect(process.env.WHEELHOUSE_VAULT_KEY).toBeUndefined()
  expect(redactor.text('marker-phrasé')).toBe('[secret]')
  await expect(first.unlock('another')).rejects.toThrow('Another passphrase')
  await first.accounts.add(BILLING)
  await first.apiKeys.set('openai', 'marker-api-key')
  const files = await vaultFiles(folder)
  expect(JSON.stringify(files)).not.toMatch(/marker|gezd/i)
  expect(await keychainItems(folder)).toBeNull()

  const vault = await reopen(folder)
  expect(await vault.status()).toEqual({ state: 'locked' })
  await expect(
    vault.accounts.keepSignIn('site', { origins: [], usernames: {}, state: SIGNED_OUT }),
  ).rejects.toMatchObject({
    kind: 'unavailable',
    message: expect.stringContaining('WHEELHOUSE_VAULT_KEY'),
  })
  await expect(vault.unlock('wrong')).rejects.toThrow('The passphrase is wrong')
  expect(await vaultFiles(folder)).toEqual(files)

  expect(await vault.unlock('marker-phrasé'.normalize('NFD'))).toEqual({ state: 'open', protection: 'passphrase' })
  expect(await vault.accounts.read('billing')).toEqual(BILLING)
  expect(await vault.apiKeys.get('openai')).toBe('marker-api-key')
})

test('a sealed file is private, and is refused untouched when it is damaged, foreign or newer', async (context) => {
  const { folder, vault } = await keychainVault(context)
  const path = join(folder, 'run', 'state.sealed')
  expect(await vault.readSealed(path, z.string())).toBeNull()
  expect(vault.isSetUp).toBe(false)
  await Promise.all(['first', 'marker-last'].map((text) => vault.writeSealed(path, text)))
  expect(await vault.readSealed(path, z.string())).toBe('marker-last')
  if (process.platform !== 'win32') expect((await stat(path)).mode & 0o777).toBe(0o600)

  const stranger = await reopen(await temporaryFolder())
  await expect(stranger.readSealed(path, z.string())).rejects.toThrow('belongs to another vault')
  expect(stranger.isSetUp).toBe(false)

  const sealed = await readFile(path, 'utf8')
  for (const damaged of ['', sealed.slice(0, 50), sealed.replace('"ciphertext":"', '$&AAAA')]) {
    await writeFile(path, damaged)
    await expect(vault.readSealed(path, z.string())).rejects.toThrow(`${path} is damaged`)
  }

  const newer = sealed.replace('"version":1', '"version":2')
  await writeFile(path, newer)
  await expect(vault.readSealed(path, z.string())).rejects.toThrow('newer Wheelhouse')
  await expect(vault.writeSealed(path, 'older')).rejects.toThrow('newer Wheelhouse')
  expect(await readFile(path, 'utf8')).toBe(newer)
})
