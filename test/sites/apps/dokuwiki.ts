import { cp, glob, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { ADMINISTRATOR, type App, emailOf } from '../app.ts'
import type { Instance } from '../instance.ts'
import { APT, unpackFromDebian } from '../packages.ts'
import { fromDebian } from '../requirements.ts'

const LIBRARIES = ['php-geshi', 'php-phpseclib', 'libphp-simplepie']
const SCRIPTS = ['libjs-jquery', 'libjs-jquery-ui', 'libjs-jquery-cookie']
const WIKI = 'usr/share/dokuwiki'

const UNWANTED = [
  // These reach dokuwiki.org, and no setting turns the first off.
  `${WIKI}/lib/plugins/extension`,
  `${WIKI}/lib/plugins/popularity`,
  // Each instance writes its own.
  'etc/dokuwiki/acl.auth.php',
  'etc/dokuwiki/users.auth.php',
  'var/lib/dokuwiki/data/pages',
]

const PHP = fromDebian(
  'PHP with its extensions gd, mbstring and xml',
  ['php', '-r', "new ReflectionExtension('gd'); new ReflectionExtension('mbstring'); new ReflectionExtension('xml');"],
  'php-cli php-gd php-mbstring php-xml',
)

const USERS = [
  [ADMINISTRATOR, 'Olive Operator', 'admin,user'],
  ['alice', 'Alice Moreau', 'user,support'],
  ['bob', 'Bob Tanaka', 'user,finance'],
] as const

const page = (title: string, ...lines: string[]) => `${[`====== ${title} ======`, ...lines].join('\n')}\n`
const vendor = (name: string, cost: number, renewal: string, owner: string) =>
  page(name, `^ Yearly cost | ${cost} |`, `^ Renewal | ${renewal} |`, `^ Owner | ${owner} |`)

const TOPICS = {
  office: page('Office', '===== Hours =====', 'Open 09:00 to 17:00.', '===== Front desk =====', 'Call extension 4100.'),
  'policies:travel': page('Travel', 'Hotels: up to 140 EUR a night. Ask Bob Tanaka first.'),
  'policies:expenses': page('Expenses', 'Send receipts to Bob Tanaka within 30 days.'),
  'vendors:acme': vendor('Acme', 12_400, '2031-03-01', 'Alice Moreau'),
  'vendors:borealis': vendor('Borealis', 8150, '2031-01-15', 'Bob Tanaka'),
  'vendors:cobalt': vendor('Cobalt', 21_900, '2031-09-30', 'Alice Moreau'),
}
const PAGES = { start: page('Harbor Handbook', ...Object.keys(TOPICS).map((id) => `  * [[${id}]]`)), ...TOPICS }

const SETTINGS = {
  title: 'Harbor Handbook',
  license: '',
  useacl: 1,
  superuser: '@admin',
  autopasswd: 0,
  disableactions: 'register,resendpwd',
}
const OFFLINE_SETTINGS = { updatecheck: 0, dnslookups: 0, fetchsize: 0 }

function settingsFile(settings: Record<string, string | number>) {
  const literal = (value: string | number) =>
    typeof value === 'number' ? value : `'${value.replace(/['\\]/g, '\\$&')}'`
  const lines = Object.entries(settings).map(([name, value]) => `$conf['${name}'] = ${literal(value)};`)
  return ['<?php', ...lines].join('\n')
}

/** Debian spreads the wiki over /usr, /var and /etc by absolute paths. This makes it work from any folder. */
async function makeRelocatable(root: string) {
  const wiki = join(root, WIKI)
  for (const name of ['lib/plugins', 'lib/tpl']) {
    await rm(join(wiki, name))
    await rename(join(root, 'var/lib/dokuwiki', name), join(wiki, name))
  }
  for await (const file of glob('{inc,lib/exe,vendor/composer}/*.php', { cwd: wiki })) {
    const path = join(wiki, file)
    const code = await readFile(path, 'latin1')
    const share = relative(dirname(path), join(root, 'usr/share'))
    await writeFile(path, code.replaceAll("'/usr/share/", `__DIR__ . '/${share}/`), 'latin1')
  }
  await writeFile(
    join(wiki, 'inc/preload.php'),
    "<?php defined('DOKU_CONF') || define('DOKU_CONF', getenv('DOKU_CONF'));",
  )
}

async function writeSampleData({ installation, folder, password, run, write }: Instance) {
  await cp(join(installation, 'etc/dokuwiki'), join(folder, 'conf'), { recursive: true })
  await cp(join(installation, 'var/lib/dokuwiki/data'), join(folder, 'data'), { recursive: true })
  await write('conf/local.php', settingsFile(SETTINGS))
  await write('conf/local.protected.php', settingsFile({ savedir: join(folder, 'data'), ...OFFLINE_SETTINGS }))
  // Visitors may do nothing. Users may read, edit, create and upload.
  await write('conf/acl.auth.php', '*\t@ALL\t0\n*\t@user\t8\n')

  const hash = await run('php', ['-n', '-r', 'echo password_hash($argv[1], PASSWORD_BCRYPT);', password])
  const users = USERS.map(([login, name, groups]) => `${[login, hash, name, emailOf(login), groups].join(':')}\n`)
  await write('conf/users.auth.php', users.join(''))
  for (const [id, text] of Object.entries(PAGES)) await write(`data/pages/${id.replace(':', '/')}.txt`, text)
}

export const dokuwiki: App = {
  signInPath: '/doku.php?do=login',
  needs: { toInstall: [APT], toStart: [PHP] },

  async install(folder) {
    await unpackFromDebian(['dokuwiki', ...LIBRARIES, ...SCRIPTS], folder)
    await makeRelocatable(folder)
    for (const path of UNWANTED) await rm(join(folder, path), { recursive: true })
  },

  async start(instance) {
    const { installation, folder, port } = instance
    const wiki = join(installation, WIKI)
    const env = { DOKU_CONF: join(folder, 'conf/'), PHP_CLI_SERVER_WORKERS: '4' }
    // The wiki's settings are PHP files, so the cache of compiled code has to notice a change at once.
    const settings = ['opcache.revalidate_freq=0', `session.save_path="${folder}"`, 'sendmail_path=true']
    const flags = settings.flatMap((setting) => ['-d', setting])

    await writeSampleData(instance)
    await instance.run('php', [...flags, join(wiki, 'bin/indexer.php')], { env })
    await instance.serve('php', [...flags, '-S', `127.0.0.1:${port}`, '-t', wiki], { env })
  },
}
