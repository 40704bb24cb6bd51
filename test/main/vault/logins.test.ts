import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { mergeStates } from '#main/vault/merge'
import { SIGNED_OUT, type SiteState } from '#main/vault/site-state'
import { keychainVault, reopen, vaultFiles } from './open-vault.ts'

type Cookie = SiteState['cookies'][number]
const ORIGIN = 'https://app.example.co.uk'

function cookie(name: string, value: string, rest: Partial<Cookie> = {}): Cookie {
  const flags = { httpOnly: true, secure: true, sameSite: 'Lax' } as const
  return { name, value, domain: 'app.example.co.uk', path: '/', expires: -1, ...flags, ...rest }
}
const withCookies = (...cookies: Cookie[]): SiteState => ({ cookies, origins: [] })

/** The same values in each kind of storage. */
function withStorage(values: Record<string, string>): SiteState {
  const entries = Object.entries(values).map(([name, value]) => ({ name, value }))
  const indexedDB = entries.map(({ name, value }) => ({ name, stores: [value] }))
  return { cookies: [], origins: [{ origin: ORIGIN, localStorage: entries, sessionStorage: entries, indexedDB }] }
}

test('a login is sealed, offered for its own site alone, and replaced by name', async (context) => {
  const { folder, vault } = await keychainVault(context)
  const state = { ...withStorage({ token: 'marker-token' }), cookies: [cookie('id', 'marker-cookie')] }
  await vault.logins.save('work', ['https://old.example'], SIGNED_OUT)
  await vault.logins.save('Work', [ORIGIN], state)
  expect(JSON.stringify(await vaultFiles(folder))).not.toContain('marker')

  const { logins } = await reopen(folder)
  expect(await logins.read('WORK')).toEqual(state)
  for (const url of [undefined, 'example.co.uk', 'https://www.example.co.uk/a?b'])
    expect(logins.list(url)).toMatchObject([{ name: 'Work', origins: [ORIGIN] }])
  for (const url of ['', 'htt', 'https://', 'https://[', 'a b', 'about:blank', 'other.co.uk', 'old.example'])
    expect(logins.list(url)).toEqual([])
})

test('of two runs at once, the one that ends last does not put back a stale token', async (context) => {
  const { logins } = (await keychainVault(context)).vault
  const base = withCookies(cookie('token', 'old'))
  await logins.save('work', [ORIGIN], base)
  await Promise.all([
    logins.refresh('work', base, withCookies(cookie('token', 'rotated'))),
    logins.refresh('Work', base, withCookies(...base.cookies, cookie('cart', '1'), cookie('x', '1', { expires: 5 }))),
  ])

  expect(await logins.read('work')).toEqual(withCookies(cookie('token', 'rotated'), cookie('cart', '1')))
})

test('a login that is forgotten during a run stays forgotten', async (context) => {
  const { folder, vault } = await keychainVault(context)
  await vault.logins.save('work', [ORIGIN], SIGNED_OUT)
  const refresh = () => vault.logins.refresh('work', SIGNED_OUT, withCookies(cookie('token', 'new')))
  await Promise.all([refresh(), vault.logins.forget('work'), refresh()])

  expect(vault.logins.list()).toEqual([])
  expect(Object.keys(await vaultFiles(folder))).toEqual(['vault.json'])
})

test('a damaged login says what to do, and signing in again mends it', async (context) => {
  const { folder, vault } = await keychainVault(context)
  await vault.logins.save('work', [ORIGIN], SIGNED_OUT)
  const file = Object.keys(await vaultFiles(folder)).find((name) => name.startsWith('login-'))!
  await writeFile(join(folder, 'vault', file), 'torn')

  await expect(vault.logins.read('work')).rejects.toThrow(/is damaged.*forget the login "work"/)
  await vault.logins.save('work', [ORIGIN], SIGNED_OUT)
  expect(await vault.logins.read('work')).toEqual(SIGNED_OUT)
})

const [old, theirs, ours] = ['old', 'theirs', 'ours'].map((value) => [cookie('token', value)])
const prolonged = [cookie('token', 'old', { expires: 9e9 })]

test.each([
  ['signs out', old, [], []],
  ['prolongs it', old, prolonged, prolonged],
  ['leaves alone what another run removed', [], old, []],
  ['prolongs what another run rotated', theirs, prolonged, theirs],
  ['loses what another run rotated', theirs, [], theirs],
  ['rotates it as well', theirs, ours, ours],
])('a run that %s', (_, stored, next, merged) => {
  const states = { stored: withCookies(...stored!), base: withCookies(...old!), next: withCookies(...next!) }
  expect(mergeStates(states).cookies).toEqual(merged)
})

test('cookies of one name are told apart by domain, path and partition', () => {
  const others = [{ domain: '.example.co.uk' }, { path: '/a' }, { partitionKey: 'https://top.example' }]
  const next = withCookies(...others.map((rest) => cookie('token', 'ours', rest)))
  expect(mergeStates({ stored: withCookies(...theirs!), base: SIGNED_OUT, next }).cookies).toHaveLength(4)
})

test('storage merges by key, and IndexedDB by database', () => {
  expect(
    mergeStates({
      base: withStorage({ token: 'old', draft: 'old', gone: 'old' }),
      stored: withStorage({ token: 'theirs', draft: 'old', gone: 'old' }),
      next: withStorage({ token: 'old', draft: 'ours', added: 'ours' }),
    }),
  ).toEqual(withStorage({ token: 'theirs', draft: 'ours', added: 'ours' }))
})
