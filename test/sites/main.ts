/** See the README beside this file. */

import { Command } from 'commander'
import { messageOf } from '#shared/errors'
import { APP_NAMES, install } from './installations.ts'
import { startSite } from './site.ts'

function fail(error: unknown) {
  console.error(messageOf(error))
  process.exitCode = 1
}

const program = new Command('npm run sites --')
program
  .command('install')
  .description("fetch apps into the user's cache folder")
  .argument('[apps...]', 'by name', APP_NAMES)
  .action(async (apps: string[]) => {
    await Promise.all(apps.map((app) => install(app).then((folder) => console.log(`${app} is in ${folder}`), fail)))
  })
program
  .command('start')
  .description('serve an app with fresh data, until Ctrl-C')
  .argument('<app>', APP_NAMES.join(', '))
  .action(async (app: string) => {
    const { url, username, password, data } = await startSite(app)
    console.log(JSON.stringify({ url, username, password, data }))
  })

await program.parseAsync().catch(fail)
