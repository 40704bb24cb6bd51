import { execFileSync } from 'node:child_process'

const sql = (file: string, ...queries: string[]) =>
  `sqlite3 -readonly -cmd '.timeout 5000' ${file} "${queries.map((query) => `select ${query};`).join(' ')}"`

/** What a user would call the app's data. Sessions, drafts, locks, read marks, caches and scratch clones are left out. */
const DUMPS: Record<string, string> = {
  django: `sqlite3 -readonly -cmd '.timeout 5000' db.sqlite3 '.dump shop_% auth_group% auth_user_%' 'select username, email, password, is_active, is_staff, is_superuser from auth_user'`,
  dokuwiki: 'find data/pages data/media conf -type f | sort | xargs cksum',
  gitea: `${sql(
    'gitea.db',
    'id, name, content, is_closed, milestone_id from issue',
    'issue_id, content from comment where type = 0',
    'id, has_merged from pull_request',
    'name, is_archived, is_private from repository',
    'tag_name, title, note, is_draft from release',
    'name, email, is_admin from user',
    'uid from two_factor',
    ...['issue_label', 'issue_assignees', 'label', 'team', 'team_user', 'team_repo', 'team_unit', 'collaboration'].map(
      (table) => `* from ${table}`,
    ),
  )} && find data/gitea-repositories -name '*.git' -prune -exec git -c safe.directory='*' --git-dir {} for-each-ref refs/heads refs/tags ';'`,
}

/** Reads one of the real apps' data straight from its folder. */
export const storedBy = (app: string, folder: string) =>
  execFileSync('bash', ['-c', DUMPS[app]!], { cwd: folder, encoding: 'utf8' })
