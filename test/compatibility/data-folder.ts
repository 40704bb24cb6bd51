/** What the script that writes a release's data folder and the test that reads it have in common. */

import { createHash } from 'node:crypto'
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { dirname, join, relative } from 'node:path'
import { text } from 'node:stream/consumers'
import { type CommandName, commands, type StreamName } from '#shared/commands'
import type { Client } from '#shared/commands/client'

/** A folder for each release, with its `data` and the `answers.json` that the release itself gave about it. */
export const RELEASES = join(import.meta.dirname, 'data-folders')
/** Journals name downloads by their whole paths. This stands in those for wherever the folder is. */
export const HOME = '{{WHEELHOUSE_HOME}}'

export const PASSPHRASE = 'only for this fixture'
export const ACCOUNT = { username: 'ada@billing.example', password: 'fixture-Tk52w!x' }
export const INVOICE = 'Invoice,Größe\nLF-2041,12.50\n'
export const PIN = 'fixture-pin-83Qz'
export const SHOWN_KEY = 'KRSXG5CTMVRXEZLUMZUXQ5DVOJSTEMBS'
const COOKIE = 'session=fixture-7f3a9c51e2'

export interface Question {
  name: CommandName | StreamName
  input: object
}
/** What other programs were given, and still hold. */
export interface HandedOut {
  mcpToken: string
  triggerToken: string
  /** Where the caller of a trigger asks how its call went. */
  callPath: string
}
export interface Answers {
  writtenAt: number
  answers: (Question & { answer: unknown })[]
  /** Since 0.2.0. */
  handedOut?: HandedOut
}

export const inJson = (path: string) => JSON.stringify(path).slice(1, -1)

/** Copies the files of a data folder, and moves the paths in its documents and journals from `old` to `next`. */
export async function copyData(from: string, to: string, [old, next]: [string, string]) {
  const entries = await readdir(from, { recursive: true, withFileTypes: true })
  for (const { parentPath, name } of entries.filter((entry) => entry.isFile())) {
    const bytes = await readFile(join(parentPath, name))
    const copy = join(to, relative(from, parentPath), name)
    await mkdir(dirname(copy), { recursive: true })
    await writeFile(copy, /\.jsonl?$/.test(name) ? bytes.toString().replaceAll(inJson(old), inJson(next)) : bytes)
  }
}

/** Of a stream, all of a run's events, or else its first item. A picture is given as its hash, and a trigger's address without the engine's port. */
export async function ask(client: Client, { name, input }: Question): Promise<unknown> {
  async function follow(stream: StreamName) {
    const items: unknown[] = []
    for await (const item of client.watch(stream, input as never)) {
      if (stream !== 'runs.events') return item
      items.push(item)
    }
    return items.flat()
  }
  const answer = await (name in commands
    ? client.call(name as CommandName, input as never)
    : follow(name as StreamName))
  const json = JSON.stringify(answer).replaceAll(/http:\/\/127\.0\.0\.1:\d+(?=\/triggers\/)/g, '')
  return JSON.parse(json, (key, value) =>
    key === 'base64' ? `sha256:${createHash('sha256').update(value, 'base64').digest('hex')}` : value,
  )
}

const SIGN_IN = `<title>Sign in</title><form method=post action=/session><input name=username aria-label=Username>
  <input name=password type=password aria-label=Password> <button>Sign in</button></form>`
const BILLING = `<title>Billing</title><body style="margin: 0"><form method=post action=/reminders>
  <input name=invoice aria-label=Invoice style="display: block; height: 40px"> <button>Send reminder</button></form>
  <a href=/invoice.csv download>Statement</a>`
const LEDGER = `<title>Ledger</title><table><tr><th>Invoice<th>Amount<tr><td>LF-2041<td>12.50<tr><td>LF-2042<td>3.00</table>
  <form method=post action=/notes><input name=note aria-label=Note> <button id=save>Save note</button>
  <button id=rates formaction=/rates>Rates</button> <button id=star formaction=/star>Star</button></form>`

/** The site on which the fixture's runs were done. `sent` gets the invoice of each reminder, and each note. */
export const billingSite = (sent: string[]) => async (request: IncomingMessage, response: ServerResponse) => {
  const form = new URLSearchParams(await text(request))
  const page = (html: string) => response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${html}`)
  if (form.get('username') === ACCOUNT.username && form.get('password') === ACCOUNT.password)
    return response.writeHead(303, { location: '/', 'set-cookie': `${COOKIE}; HttpOnly; Path=/` }).end()
  if (request.headers.cookie !== COOKIE) return page(SIGN_IN)
  if (request.url === '/invoice.csv') return response.writeHead(200, { 'content-type': 'text/csv' }).end(INVOICE)
  if (request.url === '/key') return page(`<title>Two-factor</title><p>Or enter the secret: ${SHOWN_KEY}</p>`)
  if (request.url === '/notes') sent.push(form.get('note') ?? '')
  if (['/ledger', '/notes', '/rates', '/star'].includes(request.url!)) return page(LEDGER)
  if (request.url !== '/reminders') return page(BILLING)
  sent.push(form.get('invoice') ?? '')
  return page('<title>Sent</title><p>The reminder is sent.')
}

export const signInSteps = [
  { type: 'type', selector: '[name=username]', text: '{{secret:billing.username}}' },
  { type: 'type', selector: '[name=password]', text: '{{secret:billing.password}}' },
  { type: 'press', key: 'Enter' },
]
