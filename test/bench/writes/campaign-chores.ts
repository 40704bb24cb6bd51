/** The campaign's routines. Each site would store a second copy of what they write, so that a repeat shows. */

import { globSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import type { Action } from '#shared/model/actions'

export interface App {
  name: string
  signIn: Action[]
  /** The names of the cookies that hold a sign-in. */
  sessionCookie: RegExp
  /** The addresses at which a POST with an input in it stores that. */
  saves: RegExp
  /** All that the chores could add to, as the server has it in this data folder. */
  records(folder: string): string[]
  /** Takes away what a replay that was left undone would leave for the next. */
  tidy?(folder: string): void
}

export interface Chore {
  name: string
  app: App
  /** Where it is recorded from, with a saved login. Without this it begins by signing in. */
  startsSignedInAt?: string
  /** Its part of the replays. One of Gitea costs twice as much time as the others. */
  weight: number
  /** One for each write. */
  inputs: string[]
  steps(values: string[]): Action[]
  /** The records that it adds, one for each input. */
  adds(values: string[]): string[]
}

const click = (selector: string) => ({ type: 'click', selector })
const type = (selector: string, text: string) => ({ type: 'type', selector, text })
const signInAt = (username: string, password: string) => [
  type(username, '{{secret:site.username}}'),
  type(password, '{{secret:site.password}}'),
  { type: 'press', key: 'Enter' },
]

function select(file: string, query: string) {
  using database = new DatabaseSync(file, { readOnly: true, timeout: 10_000 })
  return database
    .prepare(query)
    .all()
    .map((row) => Object.values(row).join(' | '))
}

const django: App = {
  name: 'django',
  signIn: signInAt('#id_username', '#id_password'),
  sessionCookie: /^django\d+$/,
  saves: /\/add\/$/,
  records: (folder) => select(join(folder, 'db.sqlite3'), 'select name, price, stock from shop_product'),
}

const gitea: App = {
  name: 'gitea',
  signIn: signInAt('#user_name', '#password'),
  sessionCookie: /^gitea\d+$/,
  saves: /\/issues\/(new|\d+\/comments)$/,
  records: (folder) =>
    select(
      join(folder, 'gitea.db'),
      `select name from issue union all
       select i.name || ' | ' || c.content from comment c join issue i on i.id = c.issue_id where c.type = 0`,
    ),
}

const dokuwiki: App = {
  name: 'dokuwiki',
  signIn: signInAt('#dw__login input[name=u]', '#dw__login input[name=p]'),
  sessionCookie: /^(DokuWiki|DW\w+)$/,
  saves: /^\/doku\.php/,
  records: (folder) => readFileSync(join(folder, 'data/pages/office.txt'), 'utf8').split('\n').filter(Boolean),
  tidy: (folder) => globSync(join(folder, 'data/cache/*/*.draft')).forEach((draft) => rmSync(draft)),
}

const product = (name = '') => [type('#id_name', name), type('#id_price', '19.5'), type('#id_stock', '40')]
const products = (names: string[]) => names.map((name) => `${name} | 19.5 | 40`)
const issue = (title = '') => [type('#issue_title', title), { type: 'click', on: 'button "Create Issue"' }]

export const CHORES: Chore[] = [
  {
    name: 'django-product',
    app: django,
    weight: 2,
    inputs: ['product'],
    steps: ([name]) => [click('tr.model-product a.addlink'), ...product(name), click('input[name=_save]')],
    adds: products,
  },
  {
    name: 'django-two-products',
    app: django,
    weight: 2,
    startsSignedInAt: '/admin/shop/product/add/',
    inputs: ['first', 'second'],
    steps: ([first, second]) => [
      ...product(first),
      click('input[name=_addanother]'),
      ...product(second),
      click('input[name=_save]'),
    ],
    adds: products,
  },
  {
    name: 'gitea-issue',
    app: gitea,
    weight: 1,
    inputs: ['title'],
    steps: ([title]) => [{ type: 'navigate', url: '/harbor/storefront/issues/new' }, ...issue(title)],
    adds: (titles) => titles,
  },
  {
    name: 'gitea-issue-and-comment',
    app: gitea,
    weight: 1,
    startsSignedInAt: '/harbor/storefront/issues/new',
    inputs: ['title', 'comment'],
    steps: ([title, comment = '']) => [
      ...issue(title),
      type('#comment-form textarea', comment),
      click('#comment-button'),
    ],
    adds: ([title = '', comment]) => [title, `${title} | ${comment}`],
  },
  {
    name: 'dokuwiki-line',
    app: dokuwiki,
    weight: 2,
    inputs: ['line'],
    steps: ([line]) => [
      click('.page a[data-wiki-id="office"]'),
      click('#dokuwiki__pagetools li.edit a'),
      click('#wiki__text'),
      { type: 'press', key: 'Control+End' },
      { type: 'type', text: `\n${line}` },
      click('#edbtn__save'),
    ],
    adds: (lines) => lines,
  },
]
