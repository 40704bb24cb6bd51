import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { mergeStates } from '#main/accounts/site-state/merge'
import { SIGNED_OUT, type SiteState } from '#main/accounts/site-state/site-state'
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

const asAda = (state: SiteState, username = 'ada') => ({
  origins: [ORIGIN],
  usernames: { 'example.co.uk': username },
  state,
})

test('a sign-in is sealed, offered for its own site alone, and replaced only by the same user', async (context) => {
  const { folder, vault } = await keychainVault(context)
  const state = { ...withStorage({ token: 'marker-token' }), cookies: [cookie('id', 'marker-cookie')] }
  await vault.accounts.keepSignIn('Work', asAda(SIGNED_OUT, 'marker-ada'))
  await vault.accounts.keepSignIn('work', asAda(state, 'Marker-Ada'))
  await expect(vault.accounts.keepSignIn('work', asAda(SIGNED_OUT, 'bo'))).rejects.toThrow('another username')
  await expect(vault.accounts.keepSignIn('work', { ...asAda(SIGNED_OUT), usernames: {} })).rejects.toThrow(
    "somebody else's",
  )
  expect(JSON.stringify(await vaultFiles(folder))).not.toMatch(/marker/i)

  const { accounts } = await reopen(folder)
  expect(await accounts.readSignIn('WORK')).toEqual(state)
  for (const url of [undefined, 'example.co.uk', 'https://www.example.co.uk/a?b'])
    expect(accounts.list(url)).toMatchObject([{ name: 'Work', signIn: { origins: [ORIGIN] } }])
  for (const url of ['', 'htt', 'https://', 'https://[', 'a b', 'about:blank', 'other.co.uk'])
    expect(accounts.list(url)).toEqual([])
})

test('of two runs at once, the one that ends last does not put back a stale token', async (context) => {
  const { accounts } = (await keychainVault(context)).vault
  const base = withCookies(cookie('token', 'old'))
  const id = await accounts.keepSignIn('work', asAda(base))
  await Promise.all([
    accounts.refreshSignIn(id, {}, base, withCookies(cookie('token', 'rotated'))),
    accounts.refreshSignIn(
      id,
      {},
      base,
      withCookies(...base.cookies, cookie('cart', '1'), cookie('x', '1', { expires: 5 })),
    ),
  ])

  expect(await accounts.readSignIn('work')).toEqual(withCookies(cookie('token', 'rotated'), cookie('cart', '1')))
})

test('a sign-in that is forgotten during a run stays forgotten, also once its name is somebody else’s', async (context) => {
  const { folder, vault } = await keychainVault(context)
  const { accounts } = vault
  const id = await accounts.keepSignIn('work', asAda(SIGNED_OUT))
  const refresh = () => accounts.refreshSignIn(id, {}, SIGNED_OUT, withCookies(cookie('token', 'new')))
  await Promise.all([refresh(), accounts.remove('work', 'signIn'), refresh()])
  expect(accounts.list()).toEqual([])
  expect(Object.keys(await vaultFiles(folder))).toEqual(['vault.json'])

  await accounts.keepSignIn('work', asAda(SIGNED_OUT, 'bo'))
  await refresh()
  expect(await accounts.readSignIn('work')).toEqual(SIGNED_OUT)
})

test('a damaged sign-in says what to do, and signing in again mends it', async (context) => {
  const { folder, vault } = await keychainVault(context)
  await vault.accounts.keepSignIn('work', asAda(SIGNED_OUT))
  const file = Object.keys(await vaultFiles(folder)).find((name) => name.startsWith('sign-in-'))!
  await writeFile(join(folder, 'vault', file), 'torn')

  await expect(vault.accounts.readSignIn('work')).rejects.toThrow(/is damaged.*forget the sign-in of "work"/)
  await vault.accounts.keepSignIn('work', asAda(SIGNED_OUT))
  expect(await vault.accounts.readSignIn('work')).toEqual(SIGNED_OUT)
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
