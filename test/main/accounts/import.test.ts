import { expect, test } from 'vitest'
import { readExport } from '#main/accounts/import/export-file'
import { importCredentials, previewImport } from '#main/accounts/import/import'
import { totpCode } from '#main/accounts/totp'
import { leftOutOf } from '#shared/text/left-out'
import { temporaryFolder } from '#test/support/temporary-folder'
import { keychainVault, reopen } from './open-vault.ts'

const PASSWORD = ' märker,;"x" '
const QUOTED = `"${PASSWORD.replaceAll('"', '""')}"`
const SEED = 'GEZDGNBVGY3TQOJQ'
const CHROME = 'name,url,username,password,note'
const BITWARDEN = 'folder,favorite,type,name,notes,fields,reprompt,login_uri,login_username,login_password,login_totp'
const csv = (...lines: string[]) => Buffer.from(`${lines.join('\r\n')}\r\n`)
const preview = async (file: Buffer) => previewImport(file, (await reopen(await temporaryFolder())).accounts)

const SHOP = `Shop,https://shop.example/in,ada,${QUOTED},`
const utf16 = () => Buffer.from(`\uFEFF${CHROME}\n${SHOP}`, 'utf16le')

test.each([
  ['Chrome', csv(CHROME, SHOP), {}],
  [
    'Firefox',
    csv(
      '"url","username","password","httpRealm","formActionOrigin","guid","timeCreated","timeLastUsed","timePasswordChanged"',
      `"https://www.shop.example","ada",${QUOTED},,"https://other.example","{1}","1","1","1"`,
    ),
    { name: 'shop.example', origins: ['https://www.shop.example'] },
  ],
  [
    'Bitwarden',
    csv(
      BITWARDEN,
      `,1,login,Shop,"two\nlines",,0,"androidapp://shop,https://shop.example/?a=b,c,https://m.shop.example",ada,${QUOTED},${SEED}`,
    ),
    {
      hasTotp: true,
      origins: ['https://shop.example', 'https://m.shop.example'],
      remarks: ['Its notes are left out.'],
    },
  ],
  [
    '1Password',
    csv(
      'Title,Url,Username,Password,OTPAuth,Favorite,Archived,Tags,Notes',
      `★ Shop (Ada's),shop.example,ada,${QUOTED},otpauth://totp/Shop?secret=${SEED},false,false,,`,
    ),
    { name: 'Shop Ada s', hasTotp: true },
  ],
  ['a byte order mark', csv(`\uFEFF${CHROME}`, SHOP), {}],
  ['mixed line ends', Buffer.from(`${CHROME}\n\r\n${SHOP.slice(0, -1)}\r`), {}],
  ['UTF-16', utf16(), {}],
  ['big-endian UTF-16', utf16().swap16(), {}],
  [
    'a spreadsheet',
    csv('My passwords, 2026;;;', ';;;', ' PASSWORD ;Name;URL;Username', '', `${QUOTED};Shop;shop.example;ada`, ';;;'),
    {},
  ],
])('reads %s', async (_, file, differences) => {
  const usual = { row: 1, name: 'Shop', origins: ['https://shop.example'], username: 'ada', hasTotp: false }
  expect(await preview(file)).toEqual([{ ...usual, problem: null, ...differences }])
  expect(readExport(file)).toMatchObject([{ password: PASSWORD }])
})

test('says why a row cannot be imported, and shows no secret', async () => {
  const rows = await preview(
    csv(
      BITWARDEN,
      ',,note,Wi-Fi,marker,,0,,,,',
      ',,login,App,,,0,android://hash==@com.shop/,ada,marker,',
      ',,login,Router,,,0,,ada,marker,',
      ',,login,Passkey,,,0,shop.example,ada,,',
      ',,login,Steam,,,0,steam.example,ada,marker,steam://marker',
      ',,login,Shop,,,0,shop.example,ada,marker,',
      ',,login,Shop,,,0,shop.example/again,ada,marker,',
      ',,login,SHOP,,,0,shop.example,bob,marker,',
      ',,login,Shifted,,,0,shop.example,marker,marker,marker,marker',
    ),
  )
  const reasons = ['a note', 'phone app', 'no web address', 'no password', null, null, 'repeats row 6', null, 'cells']
  expect(rows.map(({ problem }) => problem)).toEqual(reasons.map((text) => text && expect.stringContaining(text)))
  expect(rows[4]).toMatchObject({ hasTotp: false, remarks: [expect.stringContaining('codes are left out')] })
  expect([rows[5]!.name, rows[7]!.name]).toEqual(['Shop', 'SHOP-2'])
  expect(JSON.stringify(rows)).not.toContain('marker')
})

test.each([
  [Buffer.from(''), 'no header row'],
  [csv('{"items":[{"password":"marker"}]}'), 'no header row'],
  [csv(CHROME, SHOP, 'Bank,bank.example,ada,"marker,'), 'line 3'],
  [Buffer.from(`${CHROME}\n${SHOP}`, 'latin1'), 'not UTF-8'],
])('refuses a file that it cannot trust (%#)', async (file, reason) => {
  await expect(preview(file)).rejects.toMatchObject({ kind: 'usage', message: expect.stringContaining(reason) })
})

test('keeps the seeds of KeePassXC and LastPass in each of their forms, and says what it leaves out', async (context) => {
  const credentials = (await keychainVault(context)).vault.accounts
  async function importAll(file: Buffer) {
    const rows = await previewImport(file, credentials)
    const chosen = rows.filter(({ problem }) => !problem)
    await importCredentials(file, chosen, credentials)
    return leftOutOf(rows, new Set(chosen.map(({ row }) => row))).join('\n')
  }
  // The seed and the codes are those of RFC 6238, at 59 seconds.
  const seed = SEED + SEED
  const codeOf = async (name: string) => totpCode((await credentials.peek(name)).totp!, 59_000).code

  const keePass = await importAll(
    csv(
      'Group,Title,Username,Password,URL,Notes,TOTP,TOTP Seed,TOTP Settings',
      `Root,Address,ada,marker,a.example,,otpauth://totp/A:ada?secret=${seed}&period=30&digits=8&issuer=A,,`,
      `Root,KeeOtp,ada,marker,b.example,,key=${seed}&size=7&step=30&otpHashMode=Sha1,,`,
      `Root,Legacy,ada,marker,c.example,,,${seed},30;8`,
      `Root,Steam,ada,marker,d.example,,,${seed},30;S`,
      'Root,Later,ada,marker&1,e.example,,,,',
      'Root/Recycle Bin,Old,ada,marker,f.example,,,,',
      'Root,Clone,ada,{REF:P@I:46C9B1FFBD4ABC4BBB260C6190BAD20C},g.example,,,,',
    ),
  )
  expect(keePass).toMatch(/^Steam .*codes are left out.*\nOld .*recycle bin.*\nClone .*another entry.$/)
  const lastPass = await importAll(
    csv(
      'url,username,password,totp,extra,name,grouping,fav',
      `https://e.example/?a=1&amp;b=2,ada,marker&amp;1,${seed.toLowerCase()},,Again,,0`,
      'http://sn,ada,marker,,NoteType:Server,Server,,0',
    ),
  )
  expect(lastPass).toMatch(/^Later .*Only its one-time codes.*\nServer .*a note/)
  expect(await Promise.all(['Address', 'KeeOtp', 'Legacy', 'Later'].map(codeOf))).toEqual([
    '94287082',
    '4287082',
    '94287082',
    '287082',
  ])
})

test('imports the chosen rows or none, once, and without teaching the redactor', async (context) => {
  const { vault, redactor } = await keychainVault(context)
  const { accounts } = vault
  const file = csv(CHROME, SHOP, 'Bank,bank.example,ada,marker-bank,', 'Note,,,,')
  const first = { row: 1, name: 'Mine' }
  for (const second of [{ row: 2, name: 'MINE' }, ...[0, 3, 4].map((row) => ({ row, name: 'Other' }))])
    await expect(importCredentials(file, [first, second], accounts)).rejects.toMatchObject({ kind: 'usage' })
  expect(accounts.list()).toEqual([])

  expect(await importCredentials(file, [first], accounts)).toBe(1)
  expect(await previewImport(file, accounts)).toMatchObject([
    { problem: 'It is in the vault already, as "Mine".' },
    { problem: null },
    {},
  ])
  expect(redactor.isEmpty).toBe(true)
  expect(await accounts.read('mine')).toMatchObject({ username: 'ada', password: PASSWORD, totp: null })
})
