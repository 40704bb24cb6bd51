import { copyFile } from 'node:fs/promises'
import { join } from 'node:path'
import { unprivilegedUser } from '#test/support/unprivileged-user'
import { ADMINISTRATOR, type App, COLLEAGUES, emailOf } from '../app.ts'
import type { Instance } from '../instance.ts'
import { copyFromCondaForge, MICROMAMBA } from '../packages.ts'
import { fromDebian, SQLITE } from '../requirements.ts'

const VERSION = '1.25.5'
/** Where Gitea looks for its settings, from the folder of its program. */
const SETTINGS_FILE = 'custom/conf/app.ini'

function settingsOf({ folder, port, origin }: Instance) {
  const sections = {
    server: { HTTP_ADDR: '127.0.0.1', HTTP_PORT: port, ROOT_URL: origin, DISABLE_SSH: true, OFFLINE_MODE: true },
    database: { DB_TYPE: 'sqlite3', PATH: join(folder, 'gitea.db'), SQLITE_JOURNAL_MODE: 'WAL' },
    // Browsers share cookies between the ports of a host.
    session: { COOKIE_NAME: `gitea${port}` },
    service: { REQUIRE_SIGNIN_VIEW: true, DISABLE_REGISTRATION: true },
    security: { INSTALL_LOCK: true, DISABLE_WEBHOOKS: true },
    // The rest would reach other hosts.
    repository: { DISABLE_MIGRATIONS: true },
    openid: { ENABLE_OPENID_SIGNIN: false },
    ...Object.fromEntries(['actions', 'mirror', 'cron.update_checker'].map((name) => [name, { ENABLED: false }])),
  }
  const lines = Object.entries(sections).flatMap(([name, values]) => [
    `[${name}]`,
    ...Object.entries(values).map((pair) => pair.join(' = ')),
  ])
  return ['APP_NAME = Harbor Code', ...lines].join('\n')
}

/** The order matters: the tasks know users, labels and issues by their numbers. */
async function addSampleData({ origin, password }: Instance) {
  async function create(path: string, fields: object) {
    const response = await fetch(`${origin}/api/v1/${path}`, {
      method: 'POST',
      headers: { authorization: `Basic ${btoa(`${ADMINISTRATOR}:${password}`)}`, 'content-type': 'application/json' },
      body: JSON.stringify(fields),
    })
    const answer = await response.text()
    if (!response.ok) throw new Error(`Gitea answered ${path} with ${response.status}: ${answer}`)
  }
  const add = (path: string, fields: object) => create(`repos/harbor/storefront/${path}`, fields)

  for (const username of COLLEAGUES)
    await create('admin/users', { username, password, email: emailOf(username), must_change_password: false })
  await create('orgs', { username: 'harbor' })
  await create('orgs/harbor/repos', { name: 'storefront', readme: 'Default', auto_init: true })
  await add('contents/config.ini', { content: btoa('timeout = 30\nretries = 2\n') })

  const [bug, docs] = [1, 2]
  await add('labels', { name: 'bug', color: '#d73a4a' })
  await add('labels', { name: 'docs', color: '#0075ca' })
  await add('issues', { title: 'Checkout times out', labels: [bug], body: 'Slow cards need 60 seconds.' })
  await add('issues', { title: 'Explain refunds in the README', labels: [docs] })
  await add('issues', { title: 'Cart total ignores discounts', labels: [bug] })
  await add('issues', { title: 'Discount missing from cart total' })

  await add('contents/CHANGELOG.md', { content: btoa('# Changes\n'), new_branch: 'changelog' })
  await add('pulls', { title: 'Add a changelog', base: 'main', head: 'changelog' })
}

export const gitea: App = {
  signInPath: '/user/login',
  needs: { toInstall: [MICROMAMBA], toStart: [fromDebian('git', ['git', '--version']), SQLITE] },
  install: (folder) => copyFromCondaForge('gitea', VERSION, folder),

  async start(instance) {
    const { installation, folder, password } = instance
    // Gitea refuses to run as root, and another user may not be able to read root's cache folder.
    const user = unprivilegedUser()
    const program = join(folder, 'gitea')
    await copyFile(join(installation, 'gitea'), program)
    await instance.write(SETTINGS_FILE, settingsOf(instance))
    if (user) await instance.run('chown', ['--recursive', `${user.uid}:${user.gid}`, folder])

    const account = ['--username', ADMINISTRATOR, '--email', emailOf(ADMINISTRATOR), '--password', password]
    await instance.run(program, ['migrate'], user)
    await instance.run(
      program,
      ['admin', 'user', 'create', ...account, '--admin', '--must-change-password=false'],
      user,
    )
    await instance.serve(program, ['web'], user)
    await addSampleData(instance)
  },
}
