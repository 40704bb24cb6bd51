/** The input tokens of a step, ours and browser-use's. A script signs each in and leads it through the same pages. */

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { Hono } from 'hono'
import { optionsOf } from '../../app/cli/runs/run-request.ts'
import { heading, row } from '../bench/measure.ts'
import { startWheelhouse, type Wheelhouse } from '../bench/wheelhouse.ts'
import type { Site } from '../sites/site.ts'
import { ChatRequest, type Size, sizeOf, textOf } from './chat.ts'
import { runAlone } from './episode.ts'
import { serve } from './serve.ts'
import { openSite } from './sites.ts'

const PAGES = {
  django: ['/admin/shop/order/', '/admin/shop/customer/1/change/'],
  dokuwiki: ['/doku.php?id=start', '/doku.php?id=office&do=edit'],
  gitea: ['/harbor/storefront', '/harbor/storefront/issues/1'],
}
const GOAL = 'Sign in and look through the site.'
const THOUGHT = 'Go on to the next page.'

interface Contender {
  /** The reply that signs in, given the request that shows the form. */
  signIn(shown: string): object
  navigate(url: string): object
  finish(): object
  run(baseUrl: string): Promise<unknown>
}

/** Both write a field on a line, and in all three apps the username comes just before the password. */
function signInFields(shown: string, field: RegExp) {
  const fields = [...shown.matchAll(field)]
  const at = fields.findIndex(([line]) => /password/i.test(line))
  if (at < 1) throw new Error('The request shows no form to sign in with.')
  return [fields[at - 1]![1]!, fields[at]![1]!] as const
}

function ours(wheelhouse: Wheelhouse, app: string, { url }: Site): Contender {
  const act = (...actions: object[]) => {
    const input = JSON.stringify({ shortExplanation: THOUGHT, plan: ['Sign in', 'Look through the site'], actions })
    return { tool_calls: [{ id: 'call', type: 'function', function: { name: 'act', arguments: input } }] }
  }
  return {
    signIn(shown) {
      const [username, password] = signInFields(shown, /- textbox .*\[ref=(\w+)\]/g)
      return act(
        { type: 'type', ref: username, text: `{{secret:${app}.username}}` },
        { type: 'type', ref: password, text: `{{secret:${app}.password}}` },
        { type: 'press', key: 'Enter' },
      )
    },
    navigate: (to) => act({ type: 'navigate', url: to }),
    finish: () => act({ type: 'fail', reason: 'That was the last page.' }),
    run: (baseUrl) =>
      runAlone(wheelhouse, {
        ...optionsOf({ model: 'openai-compatible:x', baseUrl, approve: 'all' }),
        goal: GOAL,
        url,
      }),
  }
}

function browserUse(python: string, site: Site): Contender {
  const act = (...action: object[]) => ({
    content: JSON.stringify({ evaluation_previous_goal: '', memory: '', next_goal: THOUGHT, action }),
  })
  return {
    signIn(shown) {
      const [username, password] = signInFields(shown, /\[(\d+)\]<input.*/g)
      return act(
        { input: { index: Number(username), text: site.username } },
        { input: { index: Number(password), text: site.password } },
        { send_keys: { keys: 'Enter' } },
      )
    },
    navigate: (url) => act({ navigate: { url } }),
    finish: () => act({ done: { text: 'That was the last page.', success: false } }),
    async run(baseUrl) {
      const script = join(import.meta.dirname, 'run-browser-use.py')
      const [code] = await once(spawn(python, [script, baseUrl, site.url, GOAL], { stdio: 'inherit' }), 'exit')
      if (code !== 0) throw new Error(`browser-use ended with ${code}.`)
    },
  }
}

/** The size of the request that shows each page. */
async function measure(contender: Contender, urls: string[]) {
  const requests: ChatRequest[] = []
  const shownIn = ({ messages }: ChatRequest) => textOf(messages.slice(-1))
  const { origin, close } = await serve(
    new Hono().post('/chat/completions', async (c) => {
      const request = ChatRequest.parse(await c.req.json())
      if (process.env.BENCH_TRACE) console.error(shownIn(request))
      const count = requests.push(request)
      const url = urls[count - 2]
      const reply =
        count === 1 ? contender.signIn(shownIn(request)) : url ? contender.navigate(url) : contender.finish()
      return c.json({ choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', ...reply } }] })
    }),
  )
  await contender.run(origin).finally(close)
  return urls.map((url, index) => {
    const request = requests[index + 2]
    const shown = request ? shownIn(request) : ''
    if (!request || !shown.includes(url) || /type=password|textbox "Password/.test(shown))
      throw new Error(`No request showed ${url}, signed in.`)
    return sizeOf(request)
  })
}

const cells = ({ instructions, schemas, text, total, images }: Size) => [
  `${instructions} + ${schemas} + ${text} = ${total}`,
  String(images),
]

export async function compareTokens() {
  const python = process.env.BROWSER_USE_PYTHON
  if (!python) throw new Error('Set BROWSER_USE_PYTHON to the python of a venv that has browser-use.')
  const wheelhouse = await startWheelhouse()
  const totals = { ours: 0, theirs: 0 }
  try {
    heading('Page', 'Ours: instructions + schemas + text', 'Images', 'browser-use', 'Images', 'Ratio')
    for (const [app, paths] of Object.entries(PAGES)) {
      const site = await openSite(wheelhouse, app)
      try {
        const urls = paths.map((path) => new URL(path, site.url).href)
        const ourSizes = await measure(ours(wheelhouse, app, site), urls)
        const theirSizes = await measure(browserUse(python, site), urls)
        for (const [index, path] of paths.entries()) {
          const [our, their] = [ourSizes[index]!, theirSizes[index]!]
          totals.ours += our.total
          totals.theirs += their.total
          row(`${app} ${path}`, ...cells(our), ...cells(their), (our.total / their.total).toFixed(2))
        }
      } finally {
        await site.stop()
      }
    }
    row('All', String(totals.ours), '', String(totals.theirs), '', (totals.ours / totals.theirs).toFixed(2))
  } finally {
    await wheelhouse.close()
  }
}
