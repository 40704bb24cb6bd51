import type { Wheelhouse } from '../bench/wheelhouse.ts'
import { type Site, startSite } from '../sites/site.ts'
import { failedCheck, readTasks, type Task } from '../sites/task.ts'
import type { Episode } from './episode.ts'

/** In these tasks the benchmark's checks expect its own script's wording, where the goal leaves a choice. */
const OPEN_CHECKS: Record<string, Task['checks']> = {
  'dokuwiki-4': [
    {
      command: `grep '^carol:' conf/users.auth.php | cut -d: -f3- | sed 's/finance,user$/user,finance/'`,
      prints: 'Carol Diaz:carol@example.test:user,finance',
    },
    {
      command: `awk '$1 == "vendors:*" && ($2 == "@user" && $3 == 1 || $2 == "@finance" && $3 >= 2) { print $2 }' conf/acl.auth.php | sort`,
      prints: '@finance\n@user',
    },
  ],
  'dokuwiki-5': [
    {
      command: `grep '^[|^]' data/pages/vendors/summary.txt | tr A-Z a-z | grep -oE 'borealis|acme|cobalt' | uniq`,
      prints: 'borealis\nacme\ncobalt',
    },
    { command: `grep -m1 -cE '42[,. ]?450' data/pages/vendors/summary.txt`, prints: '1' },
    { command: 'grep -c vendors:summary data/pages/start.txt', prints: '1' },
  ],
  'gitea-2': [
    { command: 'sqlite3 -readonly gitea.db "select id from issue where is_closed"', prints: '4' },
    {
      command: `sqlite3 -readonly gitea.db "select content from comment where issue_id=4 and type=0" | grep -m1 -cE '(#|issues/)3\\b'`,
      prints: '1',
    },
  ],
}

/** An app with fresh data, and its account stored as a credential of the app's name. */
export async function openSite({ client }: Wheelhouse, app: string): Promise<Site> {
  const site = await startSite(app)
  const { username, password, url } = site
  await client.call('credentials.add', { name: app, origins: [url], username, password }).catch(async (error) => {
    await site.stop()
    throw error
  })
  return {
    ...site,
    async stop() {
      await site.stop()
      await client.call('credentials.remove', { name: app })
    },
  }
}

export async function siteEpisodes(): Promise<Episode[]> {
  return (await readTasks()).map(({ name, app, goal, steps, checks }) => ({
    suite: 'sites',
    name,
    async setUp(wheelhouse) {
      const site = await openSite(wheelhouse, app)
      return {
        goal,
        url: site.url,
        allowFiles: steps.some(({ action }) => action.type === 'upload') ? [site.upload] : [],
        failure: () => failedCheck({ checks: OPEN_CHECKS[name] ?? checks }, site.data),
        close: () => site.stop(),
      }
    },
  }))
}
