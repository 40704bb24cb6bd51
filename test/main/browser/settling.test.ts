import { describe, expect, test } from 'vitest'
import { browse, never, slowly } from '#test/support/session'

const page = (onClick: string, script = '') => `<button id=go>Go</button><p id=out></p><script>
  const done = (text = 'Arrived') => ($('out').textContent = text)
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
  $('go').onclick = async () => { ${onClick} }
  ${script}</script>`

const routes = {
  '/slow': slowly(250, 'Arrived'),
  '/chunk.js': slowly(300, 'export const text = "Arrived"', { 'content-type': 'text/javascript' }),
  '/late-body': ((_, response) => {
    response.writeHead(200).write('Arr')
    setTimeout(() => response.end('ived'), 400)
  }) satisfies ReturnType<typeof slowly>,
  '/next': slowly(400, '<p>Arrived</p>', { 'content-type': 'text/html' }),
  '/app': `<p id=out></p><script>fetch('/slow').then((reply) => reply.text()).then((text) => ($('out').textContent = text))</script>`,
  '/bounce': `<script>setTimeout(() => location.replace('{{other}}/app'), 100)</script>`,
  '/never': never,
}

describe('the observation after an action holds a result that comes through', () => {
  test.for([
    ['requests one after another', `await fetch('/slow'); await pause(200); done(await (await fetch('/slow')).text())`],
    ['a body that follows its headers late', `done(await (await fetch('/late-body')).text())`],
    [
      'XMLHttpRequest',
      `const x = new XMLHttpRequest(); x.open('GET', '/slow'); x.onload = () => setTimeout(done, 150); x.send()`,
    ],
    ['code that is loaded on demand', `const { text } = await import('/chunk.js'); await pause(100); done(text)`],
    ['a chain of timers', 'for (let i = 0; i < 5; i++) await pause(300); done()'],
    ['an interval that ends', 'let n = 0; const id = setInterval(() => ++n === 4 && (clearInterval(id), done()), 150)'],
    ['two animation frames', 'requestAnimationFrame(() => requestAnimationFrame(() => done()))'],
    [
      'a render in slices',
      `const { port1, port2 } = new MessageChannel(); let n = 0
       port1.onmessage = () => { for (const t = Date.now(); Date.now() < t + 5; ); ++n < 12 ? port2.postMessage(0) : done() }; port2.postMessage(0)`,
    ],
    [
      'a panel that slides open',
      `done(); $('out').style.overflow = 'hidden'; $('out').animate({ height: ['0px', '0px', '20px'] }, 400)`,
    ],
    ['a slow navigation', `location.href = '/next'`],
    ['a redirect by script to an app that then fetches', `location.href = '/bounce'`],
    [
      'a new frame of another site',
      `document.body.append(Object.assign(document.createElement('iframe'), { src: '{{other}}/app' }))`,
    ],
  ])('%s', async ([, onClick]) => {
    const { click, text } = await browse({ ...routes, '/': page(onClick!) })
    await click('"Go"')
    expect(text()).toContain('Arrived')
  })
})

describe('a step is not held by', () => {
  // Held to its limit, the step would see what the page shows only after two seconds.
  test.for([
    ['an interval', `setInterval(() => fetch('/slow'), 50)`],
    [
      'a loop of timers and requests',
      `(async () => { for (;;) { await (await fetch('/slow')).text(); await pause(50) } })()`,
    ],
    [
      'a loop of XMLHttpRequests',
      `(function poll() { const x = new XMLHttpRequest(); x.open('GET', '/slow'); x.onload = () => setTimeout(poll, 20); x.send() })()`,
    ],
    ['an open stream and a long poll', `new EventSource('/never'); setTimeout(() => fetch('/never'))`],
    [
      'animation',
      `document.body.animate({ opacity: [1, 0.9] }, { duration: 300, iterations: Infinity }); const tick = document.body.appendChild(new Text())
       ;(function frame(t) { tick.data = t; requestAnimationFrame(frame) })()`,
    ],
  ])('%s', async ([, script]) => {
    const { click, text } = await browse({ ...routes, '/': page(`done(); setTimeout(done, 2000, 'Held')`, script) })
    await click('"Go"')
    expect(text()).toContain('Arrived')
  })
})

test('a request that never ends is waited for only so long, and the report says so', async () => {
  const { click } = await browse({ ...routes, '/': page(`fetch('/never')`) })
  expect(await click('"Go"')).toContain('still loading')
})

test('a step is not held by the script of a shared worker, whose end is never reported', async () => {
  const { click, text } = await browse({
    ...routes,
    '/': page(`new SharedWorker('/chunk.js'); done(); setTimeout(done, 2000, 'Held')`),
  })
  await click('"Go"')
  expect(text()).toContain('Arrived')
})

test('a page that a script has written anew still has its requests waited for', async () => {
  const { click, text } = await browse({
    ...routes,
    '/': `<button onclick="document.open(); document.write('<button>Go</button>'); document.close(); load()">Write</button><script>
      const load = () => (document.querySelector('button').onclick = async () => document.body.append(await (await fetch('/slow')).text()))</script>`,
  })
  await click('"Write"')
  await click('"Go"')
  expect(text()).toContain('Arrived')
})

test('a link that leads to no page does not leave the tab waiting', async () => {
  const { click, text } = await browse({
    '/': '<a href=/empty>Empty</a>',
    '/empty': (_, response) => response.writeHead(204).end(),
  })
  await click('"Empty"')
  expect(text()).toContain('link "Empty"')
})
