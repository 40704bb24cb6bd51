import { describe, expect, test } from 'vitest'
import { ACTIVITY_EVENT } from '#main/browser/in-page/page-world/world-events'
import { browse, never, slowly } from '#test/support/session'
import type { Route } from '#test/support/site'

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
  }) satisfies Route,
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
    ['a chain of timers', 'for (let i = 0; i < 3; i++) await pause(300); done()'],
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
    [
      'a slide whose start is dated before the click, as in a frame that had already begun',
      `done(); $('out').style.overflow = 'hidden'
       $('out').animate({ height: ['0px', '0px', '0px', '20px'] }, 700).startTime = performance.now() - 200`,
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

/**
 * The page's own polls are answered until the click asks for its result. The next one is left open, and only then does
 * the result come. A step that waited for that poll would reach its limit, and report that the page is still loading.
 */
function pollLeftOpen(): Record<string, Route> {
  let sendResult: (() => void) | undefined
  return {
    '/result': (_, response) => (sendResult = () => response.writableEnded || response.end('Arrived')),
    '/poll': (_, response) => (sendResult ? sendResult() : response.end()),
  }
}

describe('a step is not held by', () => {
  test.for([
    ['an interval', `setInterval(() => fetch('/poll'), 50)`],
    [
      'a loop of timers and requests',
      `(async () => { for (;;) { await (await fetch('/poll')).text(); await pause(50) } })()`,
    ],
    [
      'a loop of XMLHttpRequests',
      `(function poll() { const x = new XMLHttpRequest(); x.open('GET', '/poll'); x.onload = () => setTimeout(poll, 20); x.send() })()`,
    ],
  ])('%s', async ([, script]) => {
    const onClick = `done(await (await fetch('/result')).text())`
    const { click, text } = await browse({ ...pollLeftOpen(), '/': page(onClick, script) })
    expect(await click('"Go"')).not.toContain('still loading')
    expect(text()).toContain('Arrived')
  })

  test('an open stream and a long poll', async () => {
    const script = `new EventSource('/never'); setTimeout(() => fetch('/never'))`
    const { click } = await browse({ ...routes, '/': page('done()', script) })
    expect(await click('"Go"')).not.toContain('still loading')
  })

  // Settling asks the page once a frame whether it is working. A slow machine draws fewer frames, never more.
  test('animation', async () => {
    const script = `let framesWaited = 0
      addEventListener('${ACTIVITY_EVENT}', ({ detail }) => detail === 'working' && framesWaited++)
      document.body.animate({ opacity: [1, 0.9] }, { duration: 300, iterations: Infinity }); const tick = document.body.appendChild(new Text())
      ;(function frame(t) { tick.data = t; requestAnimationFrame(frame) })()`
    const { click, page: shown } = await browse({ '/': page('framesWaited = 0', script) })
    await click('"Go"')
    expect(await shown().evaluate('framesWaited')).toSatisfy((frames: number) => frames > 0 && frames < 10)
  })

  test('the script of a shared worker, whose end is never reported', async () => {
    const { click, page: shown, session } = await browse({ ...routes, '/': page(`new SharedWorker('/chunk.js')`) })
    await Promise.all([shown().waitForRequest('**/chunk.js'), click('"Go"')])
    expect(session.workspace.tabs.current.traffic.isBusy).toBe(false)
  })
})

test('a request that never ends is waited for only so long, and the report says so', async () => {
  const { click } = await browse({ ...routes, '/': page(`fetch('/never')`) })
  expect(await click('"Go"')).toContain('still loading')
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
