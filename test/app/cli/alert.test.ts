import { expect, test } from 'vitest'
import { serveHook } from '#test/main/alerts/hook'
import { terminal } from './command.ts'

/** Only on Linux can a test do without the keychain. */
test.runIf(process.platform === 'linux')(
  'with no keychain, a webhook gets the failure before the command exits, and serve prints an alert',
  async () => {
    const [{ wheelhouse, run, cwd }, hook] = await Promise.all([terminal(), serveHook()])
    const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${cwd}/none` }
    function alert(args: string[], stdin?: string) {
      const { child, exited } = wheelhouse(['alert', ...args], env)
      child.stdin.end(stdin)
      return exited
    }
    const added = await alert(['add', 'team', '--webhook', '-'], `${hook.url}\n`)
    expect(added).toMatchObject({ code: 0, stderr: expect.stringContaining('unencrypted') })
    await (
      await run(() => ({ type: 'fail', reason: 'Sold out' }), { env })
    ).exited
    expect(hook.posts).toMatchObject([{ event: 'failed', text: expect.stringContaining('Sold out') }])

    const serve = wheelhouse(['serve', '--json'], env)
    await serve.printed('listening')
    const [listed, mail] = await Promise.all([
      alert(['list']),
      alert(['add', 'me', '--email', 'ana@example.com', '--smtp', '127.0.0.1:1', '--username', 'ana'], 'marker'),
    ])
    expect(listed.stdout).toMatch(/^team: a webhook at 127\.0\.0\.1:\d+ \(json\)\n {2}Last sent/)
    expect(mail).toMatchObject({ code: 3, stderr: expect.stringContaining('WHEELHOUSE_VAULT_KEY') })
    await run(() => ({ type: 'ask_person', reason: 'Sign in' }), { env })
    expect(await serve.printed('needs_person')).toMatchObject({ text: 'A run needs you\nSign in' })
  },
)
