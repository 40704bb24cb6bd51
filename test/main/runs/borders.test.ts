import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocketServer } from 'ws'
import { type Route, serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { hang, inTurn, runEngine, vaultEngine } from './run-engine.ts'

const redirect: Route = (request, response) =>
  response.writeHead(302, { location: new URL(request.url!, 'http://site').searchParams.get('to')! }).end()
const click = (selector: string) => ({ type: 'click', selector })

/** A site that notes every page that it is asked for. */
async function stranger() {
  const visits: string[] = []
  const site = await serveSite({
    '/': (request, response) => {
      visits.push(request.url!)
      response.writeHead(200, { 'content-type': 'text/html' }).end('<title>Private title</title>Private words')
    },
  })
  return { ...site, visits }
}

test('allowed origins hold for links, forms, scripts, redirects, frames and popups, and for that run alone', async () => {
  const { start, startOn } = await runEngine()
  const { url: away, visits } = await stranger()
  const pages = {
    '/': `<a id=link href="${away}?link">a</a> <a id=redirect href="/to?to=${away}?redirect">b</a>
      <a id=tab target=_blank rel=noopener href="/to?to=${away}?tab">c</a>
      <button id=script onclick="location = '${away}?script'">d</button>
      <button id=popup onclick="window.open('${away}?popup')">e</button>
      <form method=post action="${away}?form"><button id=form>f</button></form>
      <button id=frames onclick="window.open('/frames')">g</button>`,
    '/frames': `<iframe src="${away}?frame"></iframe><iframe src="/to?to=${away}?redirected-frame"></iframe>
      <object data="${away}?object"></object><iframe src="{{other}}/inner"></iframe>`,
    '/inner': `Allowed frame <iframe src="${away}?nested"></iframe>`,
    '/to': redirect,
  }
  const site = await serveSite(pages)
  const ways = ['#link', '#redirect', '#tab', '#script', '#popup', '#form'].map(click)
  const script = inTurn(
    ...ways,
    { type: 'navigate', url: away },
    { type: 'navigate', url: `/to?to=${away}` },
    click('#frames'),
    hang,
  )
  const { requests, notices } = await startOn(site, script, { allowOrigins: [site.otherOrigin], approve: 'all' })
  await expect.poll(() => requests).toHaveLength(10)

  expect(visits).toEqual([])
  expect(requests.slice(1, 9).map(({ current_url, error }) => [current_url, error])).toEqual(
    Array(8).fill([site.url, expect.stringContaining('may not visit')]),
  )
  expect(requests[8]!.observation).not.toContain('Tabs:')
  expect(requests[9]!.observation).toContain('Allowed frame')
  expect(notices()).toContainEqual(expect.stringContaining('A frame was not loaded'))

  await (await start(`<iframe src="${away}?free"></iframe>`, inTurn())).ending()
  expect(visits).toEqual(['/?free'])
})

/** Another origin, which notes every request and every message on a socket. */
async function listener() {
  const heard: string[] = []
  const server = createServer(({ method, url }, response) => {
    heard.push(`${method} ${url}`)
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-type': 'text/html' }).end()
  })
  const sockets = new WebSocketServer({ server }).on('connection', (socket, { url }) => {
    heard.push(`WS ${url}`)
    socket.on('message', (message: Buffer) => heard.push(message.toString()))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate()
    server.close().closeAllConnections()
  })
  return { heard, origin: `http://localhost:${(server.address() as AddressInfo).port}` }
}

test('no write and nothing typed goes to another origin, even with approvals off, and all of it is listed', async () => {
  const { startOn } = await runEngine()
  const { origin: api, heard } = await listener()
  const ways = {
    save: `fetch('${api}/save', { method: 'POST', body: note.value })`,
    socket: 'feed.send(note.value)',
    form: 'document.forms[0].submit()',
    report: `navigator.sendBeacon('${api}/count', 'clicked')`,
    lookup: `fetch('${api}/find/' + encodeURIComponent(note.value))`,
    image: `new Image().src = '${api}/pixel?' + btoa(note.value)`,
    redirect: `fetch('/to?to=${api}/moved?' + note.value.replace(' ', '%2B'))`,
    worker: 'helper.postMessage(note.value)',
    address: `new WebSocket('${api}/join?' + note.value)`,
    plain: `fetch('${api}/rates')`,
  }
  const site = await serveSite({
    '/': `<form method=post action="${api}/form"><input id=note name=note oninput="fetch('${api}/suggest?q=' + value)"></form>
      ${Object.entries(ways)
        .map(([id, code]) => `<button id=${id} onclick="${code}">${id}</button>`)
        .join('')}
      <img src="${api}/logo"><script>const feed = new WebSocket('${api}/feed'), helper = new Worker('/helper')</script>`,
    '/helper': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end(`onmessage = ({ data }) => fetch('${api}/aside?q=' + data)`),
    '/to': redirect,
  })
  const connected = async () => (
    await expect.poll(() => heard).toContain('WS /feed'),
    { type: 'type', selector: '#note', text: 'Ana Novak' }
  )
  const script = inTurn(connected, ...Object.keys(ways).map((id) => click(`#${id}`)), hang)
  const { requests, changes } = await startOn(site, script, { allowOrigins: [site.origin], approve: 'all' })
  await expect.poll(() => heard).toContain('GET /rates')
  await expect
    .poll(() =>
      changes()
        .map(({ outcome, kind }) => `${outcome} ${kind.method} ${kind.path.split('/')[1]}`)
        .toSorted(),
    )
    .toEqual(
      [
        'GET aside',
        'GET find',
        'GET moved',
        'GET pixel',
        'GET suggest',
        'POST count',
        'POST form',
        'POST save',
        'WS feed',
        'WS join',
      ].map((each) => `not_sent ${each}`),
    )

  expect(heard.toSorted()).toEqual(['GET /logo', 'GET /rates', 'WS /feed'])
  const told = requests.slice(1, 6).map(({ error }) => error?.endsWith(`--allow-origin ${api}`) ?? false)
  expect(told).toEqual([true, true, true, true, false])
})

test('a page of another origin does not open by having been fetched ahead of time', async () => {
  const { startOn } = await runEngine()
  const { origin: away, heard } = await listener()
  const rules = (url: string) => JSON.stringify({ prefetch: [{ urls: [url] }] })
  const site = await serveSite({
    '/': `<script type=speculationrules>${rules(`${away}/a`)}</script> <a id=a href="${away}/a">a</a> <a id=b href="${away}/b">b</a>
      <script>onload = () => document.body.append(
        Object.assign(document.createElement('script'), { type: 'speculationrules', text: '${rules(`${away}/b`)}' }))</script>`,
  })
  const script = inTurn({ type: 'hover', selector: '#b' }, click('#a'), click('#b'))
  const { requests, ending } = await startOn(site, script, { allowOrigins: [site.origin], approve: 'all' })
  await ending()
  expect(heard).toEqual([])
  expect(requests.map(({ current_url }) => current_url)).toEqual(Array(4).fill(site.url))
})

test('the person may go anywhere, and the agent then sees nothing of a page that is closed to it', async () => {
  const { start } = await runEngine()
  const { url: away, visits } = await stranger()
  const script = inTurn(
    { type: 'ask_person', reason: 'Help' },
    { type: 'read' },
    { type: 'press', key: 'a' },
    { type: 'back' },
  )
  const site = await serveSite({})
  const { run, requests, reaches, ending, url } = await start('Home', script, { allowOrigins: [site.origin] })
  await reaches('needs_person')
  await run.takeControl()
  await run.input({ kind: 'navigate', url: `${away}?private-path` })
  await expect.poll(() => visits).toHaveLength(1)
  await run.handBack()
  await ending()

  expect(JSON.stringify(requests)).not.toMatch(/private/i)
  expect(requests[3]!.error).toContain('may not visit')
  expect(requests[4]!.current_url).toBe(url)
})

test("files, the browser's own pages and Wheelhouse's own addresses are closed, as are files that were not given", async () => {
  const { start, engine, client } = await runEngine()
  const folder = await temporaryFolder()
  const [given, other] = [join(folder, 'given.txt'), join(folder, 'other.txt')]
  for (const file of [given, other]) await writeFile(file, 'Private words')
  const { port } = new URL(engine.url)
  const addresses = [
    pathToFileURL(other).href,
    'chrome://version',
    `view-source:${engine.url}`,
    'javascript:report(1)',
    'data:text/html,Private words',
    engine.viewUrl,
    engine.viewUrl.replace('127.0.0.1', 'localhost'),
    `http://0x7f.1:${port}/`,
    `/to?to=${engine.viewUrl}`,
  ]
  const { requests, reports, ending, url } = await start(
    { '/': `<input type=file onchange="report(files[0].name)">`, '/to': redirect },
    inTurn(
      ...addresses.map((url) => ({ type: 'navigate', url })),
      { type: 'upload', selector: 'input', files: [given] },
      { type: 'upload', selector: 'input', files: [other] },
      { type: 'upload', selector: 'input', files: [`${given}/../other.txt`] },
    ),
    { allowFiles: [given], approve: 'all' },
  )
  await ending()
  expect(requests.map(({ current_url }) => current_url)).toEqual(Array(13).fill(url))
  expect(requests.slice(1, 10).map(({ error }) => error)).toEqual(
    Array(9).fill(expect.stringMatching(/Only web|own address/)),
  )
  expect(reports).toEqual(['given.txt'])
  await expect(
    client.call('runs.start', { goal: 'x', url: engine.viewUrl, decider: { kind: 'tour' } }),
  ).rejects.toThrow('own address')
})

test('a run of the window that holds a login asks before it goes to an unrelated site, however it is led there', async (context) => {
  const { startOn, client } = await vaultEngine(context)
  const { url: away, visits } = await stranger()
  const site = await serveSite({
    '/': `<input type=password><a id=link href="${away}?link">a</a><a id=redirect href="/to?to=${away}?redirect">b</a>`,
    '/to': redirect,
  })
  await client.call('credentials.add', {
    name: 'site',
    origins: [site.origin],
    username: 'ada',
    password: 'marker-Zq81x',
  })
  const { requests, asked, ending } = await startOn(
    site,
    inTurn(
      { type: 'navigate', url: `${away}?signed-out` },
      { type: 'back' },
      { type: 'type', selector: 'input', text: '{{secret:site.password}}' },
      click('#redirect'),
      click('#link'),
      { type: 'navigate', url: `${away}?approved` },
      { type: 'navigate', url: `${away}?again` },
    ),
    { asksBeforeLeaving: true },
  )
  const byLink = await asked()
  expect(byLink).toMatchObject({ step: 5, reason: expect.stringContaining('an unrelated site'), always: null })
  expect(requests[4]!.error).toContain('unrelated site')
  await byLink.answer(false)
  await (await asked()).answer(true)
  await ending()
  expect(visits).toEqual(['/?signed-out', '/?approved', '/?again'])
})

test('a start page that leads out of the allowed origins ends the run, and says so', async () => {
  const { startOn } = await runEngine()
  const [site, other] = await Promise.all([serveSite({ '/go': redirect }), stranger()])
  const { ending } = await startOn(site, inTurn(), {
    url: `${site.url}go?to=${other.url}`,
    allowOrigins: [site.origin],
  })
  expect(await ending()).toMatchObject({
    status: 'failed',
    error: expect.stringContaining(`may not visit ${other.origin}`),
  })
})
