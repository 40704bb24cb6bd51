import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ACCOUNT, serveAccountSite } from '#test/support/account-site'
import { canStartKeyring, privateKeyring } from '#test/support/private-keyring'
import { terminal } from './command.ts'

const BACKUP = { WHEELHOUSE_BACKUP_PASSPHRASE: 'marker backup wörds' }

async function computer(own: NodeJS.ProcessEnv) {
  const { wheelhouse, ...rest } = await terminal()
  function command(args: string[], env = {}, input?: string) {
    const { child, exited } = wheelhouse(args, { ...own, ...env })
    child.stdin.end(input)
    return exited
  }
  return { ...rest, command, serve: () => wheelhouse(['serve', '--json'], own).printed('listening') }
}

async function withKeyring() {
  const keyring = await privateKeyring()
  onTestFinished(() => keyring.close())
  return computer({ DBUS_SESSION_BUS_ADDRESS: keyring.address })
}

test.runIf(canStartKeyring)(
  'a backup takes an account from a keychain to a computer with none, and on to another keychain',
  async () => {
    const site = await serveAccountSite('Welcome')
    const [first, server, last] = await Promise.all([
      withKeyring(),
      computer({ DBUS_SESSION_BUS_ADDRESS: 'unix:path=/nonexistent', WHEELHOUSE_VAULT_KEY: 'marker vault words' }),
      withKeyring(),
    ])
    const steps = [
      { kind: 'sign_in', credential: 'site' },
      { kind: 'check', text: 'Welcome' },
    ]
    await writeFile(
      join(first.cwd, 'routine.yaml'),
      JSON.stringify({ format: 'wheelhouse-routine', version: 1, name: 'Look', url: site.url, steps }),
    )
    await Promise.all([first.serve(), last.serve()])
    await first.command(['credential', 'add', 'site', '--origin', site.origin], {}, JSON.stringify(ACCOUNT))
    await first.command(['routine', 'import', 'routine.yaml'])
    const file = (await first.command(['backup'], BACKUP)).stdout.trim()

    expect(await server.command(['restore', file], BACKUP)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('is restored'),
    })
    const second = (await server.command(['backup'], BACKUP)).stdout.trim()

    const refusal = async (path: string, env = BACKUP) => (await last.command(['restore', path], env)).stderr
    const cutOff = join(last.cwd, 'cut-off')
    await writeFile(cutOff, (await readFile(second)).subarray(0, -1))
    expect(await refusal(second, { WHEELHOUSE_BACKUP_PASSPHRASE: 'another' })).toContain('not the passphrase')
    expect(await refusal(cutOff)).toContain('cut off or has been altered')
    expect((await readdir(last.home)).join()).not.toContain('restore')

    await last.command(['restore', second], BACKUP)
    expect((await last.command(['restore', '--status'])).stdout).toContain('when Wheelhouse next starts')
    process.kill((await last.owner())!.pid)
    await expect.poll(last.owner).toBeNull()
    expect(await last.command(['routine', 'run', 'Look'])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('restore'),
    })
    expect(site.sessions.size).toBe(1)
  },
)
