import { randomBytes, randomUUID } from 'node:crypto'
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test, type TestContext } from 'vitest'
import { asAccount } from '#main/accounts/account-views'
import { seal } from '#main/accounts/vault/cipher'
import { Keychain } from '#main/accounts/vault/keychain'
import { deriveKey } from '#main/accounts/vault/passphrase'
import { keychainItems, realKeychain } from '#test/support/keyring'
import { temporaryFolder } from '#test/support/temporary-folder'
import { BILLING, keychainVault, reopen, vaultFiles } from './open-vault.ts'

const SHOP = 'https://shop.example'
const EVIL = 'https://evil.example'
const PASSPHRASE = 'marker-phrase'
const STEP = { approve: 'step', scripts: true }
const updatedAt = '2026-01-01T00:00:00.000Z'
const stateOf = (who: string) => ({
  cookies: [],
  origins: [{ origin: SHOP, localStorage: [{ name: 'who', value: who }], sessionStorage: [], indexedDB: [] }],
})

/** A vault as release 0.1.0 stores it. Each secret is named after its owner. */
async function oldVault(context: TestContext, kind: string, names: { credentials: string[]; logins: string[] }) {
  const folder = await temporaryFolder()
  const path = (name: string) => join(folder, 'vault', name)
  await mkdir(path(''))
  const id = randomUUID()
  const keychain = kind === 'keychain' ? new Keychain(id) : undefined
  if (keychain) await realKeychain(context, folder)
  const scrypt = { salt: randomBytes(16).toString('base64'), N: 2, r: 1, p: 1 }
  const key = await deriveKey(PASSPHRASE, scrypt)
  await keychain?.set('key', key.toString('base64'))
  const file = (item: string, json: unknown) =>
    writeFile(path(`${item}.sealed`), JSON.stringify({ version: 1, data: seal(key, JSON.stringify(json)) }))
  const listed = (name: string) => ({ id: randomUUID(), name, origins: [SHOP], updatedAt })
  const credentials = names.credentials.map((name) => ({ ...listed(name), hasTotp: false }))
  const logins = names.logins.map((name) => ({ ...listed(name), terms: STEP }))
  for (const { id, name } of credentials) {
    const secrets = { username: `marker-${name}`, password: `marker-password-${name}`, totp: null }
    await (keychain ? keychain.set(`credential-${id}`, JSON.stringify(secrets)) : file(`credential-${id}`, secrets))
  }
  for (const { id, name } of logins) await file(`login-${id}`, stateOf(name))
  const protection = { kind, ...(keychain ? { id } : { scrypt }), check: seal(key, 'Wheelhouse') }
  const text = JSON.stringify({ version: 1, data: { protection, credentials, logins, apiKeys: [] } })
  await writeFile(path('vault.json'), text)
  return { folder, path, text, credentials, logins }
}

test.for(['keychain', 'passphrase'])(
  'a vault of 0.1.0 under a %s migrates whole, and for good',
  async (kind, context) => {
    const names = { credentials: ['shop', 'alice', 'admin', 'gone'], logins: ['Shop', 'work', 'lost'] }
    const { folder, path, text } = await oldVault(context, kind, names)
    const locked = (await reopen(folder)).accounts
    await locked.remove('gone')
    await locked.remove('lost', 'signIn')
    expect(locked.list().map(asAccount)).toMatchObject([
      { name: 'admin', username: null, signIn: null },
      { name: 'alice', username: null, signIn: null },
      { name: 'shop', password: { updatedAt }, signIn: { updatedAt }, terms: STEP },
      { name: 'work', password: null, terms: STEP },
    ])
    expect(locked.termsOf(locked.get('work'))).toEqual({ approve: 'step', scripts: false })

    await (await reopen(folder, PASSPHRASE)).accounts.open()
    const { accounts } = await reopen(folder, PASSPHRASE)
    for (const name of ['shop', 'alice', 'admin'])
      expect(await accounts.read(name)).toMatchObject({ origins: [SHOP], password: `marker-password-${name}` })
    for (const name of ['Shop', 'work']) expect(await accounts.readSignIn(name)).toEqual(stateOf(name))
    expect(accounts.list().map((each) => asAccount(each).username)).toEqual([
      'marker-admin',
      'marker-alice',
      'marker-shop',
      null,
    ])
    expect(accounts.termsOf(accounts.get('work'))).toEqual(STEP)
    const files = await vaultFiles(folder)
    const items = (await keychainItems(folder))?.items.map(({ account }) => account)
    expect(JSON.stringify([files, items])).not.toMatch(/marker|credential-|login-/)

    await writeFile(path('vault.json'), text.replaceAll(SHOP, EVIL))
    await expect((await reopen(folder, PASSPHRASE)).accounts.read('alice')).rejects.toThrow('is missing')
  },
)

test('a damaged item of 0.1.0 holds up no other account, and its own loses only that part', async (context) => {
  const { folder, path, logins } = await oldVault(context, 'passphrase', {
    credentials: ['shop', 'alice'],
    logins: ['shop'],
  })
  await writeFile(path(`login-${logins[0]!.id}.sealed`), 'torn')
  const { accounts } = await reopen(folder, PASSPHRASE)
  expect(await accounts.read('alice')).toMatchObject({ username: 'marker-alice' })
  await expect(accounts.read('shop')).rejects.toThrow('forget the sign-in of "shop"')
  await accounts.remove('shop', 'signIn')
  expect(await accounts.read('shop')).toMatchObject({ username: 'marker-shop' })
})

test('editing vault.json or swapping files gives a password no other origin, and an account no other terms', async (context) => {
  const { folder, path, credentials } = await oldVault(context, 'passphrase', {
    credentials: ['alice', 'bob'],
    logins: ['work'],
  })
  const opened = async () => (await reopen(folder, PASSPHRASE)).accounts
  await (await opened()).open()
  const text = await readFile(path('vault.json'), 'utf8')

  await writeFile(path('vault.json'), text.replaceAll(SHOP, EVIL).replaceAll('"step"', '"all"'))
  const edited = await opened()
  expect(edited.termsOf(edited.get('work')).approve).toBe('ask')
  expect(await edited.read('alice')).toMatchObject({ origins: [SHOP] })
  expect(edited.list(EVIL)).toEqual([])
  expect(edited.termsOf(edited.get('work'))).toEqual(STEP)

  await edited.change({ name: 'alice', origins: ['https://new.example'], password: 'marker-new' })
  await writeFile(path('vault.json'), text)
  expect(await (await opened()).read('alice')).toMatchObject({ origins: ['https://new.example'] })

  const [alice, bob] = credentials.map(({ id }) => id)
  await copyFile(path(`password-${alice}.sealed`), path(`password-${bob}.sealed`))
  await expect((await opened()).read('bob')).rejects.toThrow('is damaged')
  await writeFile(path('vault.json'), text.replace(bob!, randomUUID()))
  await expect((await opened()).read('bob')).rejects.toThrow('changed outside Wheelhouse')
})

test('a former name goes on standing for its account, and storing never crosses to another user or origin', async (context) => {
  const { accounts } = (await keychainVault(context)).vault
  const [origin] = BILLING.origins as [string]
  await accounts.add(BILLING)
  await accounts.rename('billing', 'Mine')
  expect(await accounts.read('Billing')).toMatchObject({ name: 'Mine' })
  await expect(accounts.add(BILLING)).rejects.toThrow('a former name')

  expect(await accounts.store({ origin, username: BILLING.username, password: 'marker-2' })).toBe('Mine')
  expect(await accounts.read('mine')).toMatchObject({ password: 'marker-2', totp: BILLING.totp })
  await expect(accounts.store({ origin, name: 'Mine', username: 'bo', password: 'x' })).rejects.toThrow(
    'another username',
  )
  await expect(accounts.store({ origin: EVIL, name: 'Mine', password: 'x' })).rejects.toThrow('is not for')
  expect(await accounts.store({ origin, username: 'bo', password: 'marker-3' })).toBe('bo at billing.example')
  await accounts.remove('bo at billing.example')
  expect(accounts.freeName(origin, 'bo')).toBe('bo at billing.example-2')
  expect(['http://10.0.0.5:8080', 'https://erp.example:8443'].map((each) => accounts.freeName(each))).toEqual([
    '10.0.0.5 port 8080',
    'erp.example',
  ])
})
