import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { SIGNED_OUT } from '#main/accounts/site-state/site-state'
import { reopen } from '#test/main/accounts/open-vault'
import { needsKeytar, realKeychain } from '#test/support/keyring'
import { canStartKeyring, privateKeyring } from '#test/support/private-keyring'
import { heldScript, terminal } from './command.ts'

const ADD = ['credential', 'add', 'billing', '--origin', 'https://billing.example']
const SECRETS = JSON.stringify({ username: 'ada', password: 'marker-password', totp: 'GEZDGNBVGY3TQOJQ' })
const KEY = { WHEELHOUSE_VAULT_KEY: 'marker-passphrase' }

/** With one engine for all its commands, which has no passphrase of its own. */
async function servedShell(shell: Awaited<ReturnType<typeof terminal>>) {
  const serve = shell.wheelhouse(['serve', '--json'])
  function command(args: string[], stdin?: string, env = {}) {
    const { child, exited } = shell.wheelhouse(args, env)
    child.stdin.end(stdin)
    return exited
  }
  await serve.printed('listening')
  return { ...shell, command }
}

test('adds, changes, imports, lists and removes credentials', async (context) => {
  const { command, cwd, home } = await servedShell(await terminal())
  await realKeychain(context, home)
  expect(await command([...ADD, '--origin', 'sso.example'], SECRETS)).toMatchObject({ code: 0 })
  expect(await command(['credential', 'change', 'Billing'], '{"totp":null}')).toMatchObject({ code: 0 })

  await writeFile(
    join(cwd, 'all.csv'),
    'name,url,username,password\nA,a.example,ada,marker-a\nB,b.example,bob,marker-b',
  )
  const preview = await command(['credential', 'import', 'all.csv'])
  expect(preview.stdout).toMatch(/^1 +A +https:\/\/a.example +ada\n2 +B .*bob\n\nNothing is imported yet/)
  expect((await command(['credential', 'import', 'all.csv', '--rows', '2'])).stdout).toContain('Imported 1 of 2')
  expect((await command(['credential', 'import', 'all.csv', '--all'])).stdout).toMatch(/already[^]*Imported 1 of 2/)
  expect(await command(['credential', 'remove', 'b'])).toMatchObject({ code: 0 })

  expect(JSON.parse((await command(['credential', 'list', '--json'])).stdout)).toMatchObject([
    { name: 'A' },
    { name: 'billing', origins: ['https://billing.example', 'https://sso.example'], hasTotp: false },
  ])
})

test.each(['{"password":marker}', '{"password":"marker","otp":"marker"}'])('stdin %s is bad usage', async (stdin) => {
  const { child, exited } = (await terminal()).wheelhouse(ADD)
  child.stdin.end(stdin)
  expect(await exited).toMatchObject({ code: 2, stderr: expect.not.stringContaining('marker') })
})

test("a command opens another process's vault with its own passphrase, and lists need none", async () => {
  const shell = await terminal()
  await (
    await reopen(shell.home, KEY.WHEELHOUSE_VAULT_KEY)
  ).accounts.keepSignIn('work', { origins: ['https://work.example'], usernames: {}, state: SIGNED_OUT })
  const { command } = await servedShell(shell)
  const wrong = { WHEELHOUSE_VAULT_KEY: 'wrong' }

  expect(await command(ADD, SECRETS)).toMatchObject({ code: 3, stderr: expect.stringContaining('is locked') })
  expect(await command(ADD, SECRETS, wrong)).toMatchObject({ code: 2, stderr: expect.stringContaining('is wrong') })
  expect((await command(['login', 'list'], undefined, wrong)).stdout).toMatch(/^work +https:\/\/work.example/)
  expect(await command(['login', 'forget', 'work'])).toMatchObject({ code: 0, stdout: 'Forgot "work".\n' })
  expect(await command(ADD, SECRETS, KEY)).toMatchObject({ code: 0 })
})

describe.runIf(canStartKeyring)('with a keyring of its own', () => {
  needsKeytar()

  test('a keychain that has vanished is named, and has lost nothing when it is back', async () => {
    const keyring = await privateKeyring()
    onTestFinished(() => keyring.close())
    const shell = await terminal()
    function command(args: string[], env = {}) {
      const { child, exited } = shell.wheelhouse(args, { DBUS_SESSION_BUS_ADDRESS: keyring.address, ...env })
      child.stdin.end(SECRETS)
      return exited
    }
    const change = ['credential', 'change', 'billing']
    expect(await command(ADD)).toMatchObject({ code: 0 })

    await keyring.stop()
    expect(await command(change, KEY)).toMatchObject({ code: 3, stderr: expect.stringContaining('keychain cannot be') })
    await keyring.start()
    expect(await command(change)).toMatchObject({ code: 0 })
  })
})

test.runIf(process.platform === 'linux')('no process that a command starts inherits the passphrase', async () => {
  const shell = await terminal()
  const { script, asked, finish } = heldScript()
  const run = await shell.run(script, { env: KEY })
  await asked

  async function descendants(pid: string): Promise<string[]> {
    const threads = await readdir(`/proc/${pid}/task`).catch(() => [])
    const lists = threads.map((thread) => readFile(`/proc/${pid}/task/${thread}/children`, 'utf8').catch(() => ''))
    const children = (await Promise.all(lists)).join(' ').match(/\d+/g) ?? []
    return [...children, ...(await Promise.all(children.map(descendants))).flat()]
  }
  const pids = await descendants(String(run.child.pid))
  const environments = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/environ`, 'utf8').catch(() => '')))
  expect(pids.length).toBeGreaterThan(1)
  expect(environments.some((text) => text.includes(KEY.WHEELHOUSE_VAULT_KEY))).toBe(false)

  finish()
  expect(await run.exited).toMatchObject({ code: 0 })
})
