import { randomUUID } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'
import { type Route, serveSite } from './site.ts'

export const ACCOUNT = { username: 'ada', password: 'marker-Tk52w!x' }

/** The fields lie at (50, 20) and (50, 60), for the person. */
const SIGN_IN = `<!doctype html><title>Sign in</title><style>input { position: fixed; left: 0; height: 30px }</style>
  <form method=post action=/session>
    <input name=username aria-label=Username style="top: 5px">
    <input name=password type=password aria-label=Password style="top: 45px">
    <button style="margin-top: 100px">Sign in</button>
  </form>`

export const signInSteps = (credential: string) => [
  { type: 'type', selector: '[name=username]', text: `{{secret:${credential}.username}}` },
  { type: 'type', selector: '[name=password]', text: `{{secret:${credential}.password}}` },
  { type: 'press', key: 'Enter' },
]

/** A site with one account, whose `/` is the sign-in form or `home`. `/rotate` replaces the session's cookie. */
export async function serveAccountSite(home = 'Welcome', routes: Record<string, Route> = {}) {
  const sessions = new Set<string>()
  const sessionOf = ({ headers }: IncomingMessage) => /session=([\w-]+)/.exec(headers.cookie ?? '')?.[1] ?? ''
  const isSignedIn = (request: IncomingMessage) => sessions.has(sessionOf(request))
  function newCookie() {
    const session = `session-marker-${randomUUID()}`
    sessions.add(session)
    return { 'set-cookie': `session=${session}; HttpOnly; Path=/` }
  }
  const site = await serveSite({
    '/': (request, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(isSignedIn(request) ? home : SIGN_IN),
    '/session': async (request, response) => {
      const form = new URLSearchParams(await text(request))
      const isRight = form.get('username') === ACCOUNT.username && form.get('password') === ACCOUNT.password
      response.writeHead(303, { location: '/', ...(isRight && newCookie()) }).end()
    },
    '/rotate': (request, response) =>
      response.writeHead(303, { location: '/', ...(sessions.delete(sessionOf(request)) && newCookie()) }).end(),
    ...routes,
  })
  return { ...site, sessions, isSignedIn }
}
