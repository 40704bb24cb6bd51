/** Only the whole browser gives a sandboxed frame a process of its own, so these cannot run in the headless shell. */

import { expect, test } from 'vitest'
import { browse, never } from '#test/support/session'

const add = (frame: string) =>
  `<button onclick="frames[0]?.postMessage(0, '*'); this.after($('frame').content)">Go</button><template id=frame>${frame}</template>`

test('a step waits for a frame that makes no request and is slow to start', async () => {
  // Sandboxed frames share a process, so the one that is busy keeps the new one from starting.
  const busy = 'onmessage = () => { for (const t = Date.now(); Date.now() < t + 1200; ); }'
  const { click, text } = await browse(
    `${add('<iframe sandbox=allow-scripts srcdoc=Arrived></iframe>')}
     <iframe hidden sandbox=allow-scripts srcdoc="<script>${busy}</script>"></iframe>`,
  )
  await click('"Go"')
  expect(text()).toContain('Arrived')
})

test.for([
  ['has no content', '<iframe src={{other}}/empty></iframe>'],
  ['cannot be shown', '<iframe src={{other}}/denied></iframe>'],
  ['goes to the PDF viewer', '<iframe src=/viewed></iframe>'],
  ['is loaded only when it is seen', '<iframe loading=lazy style="margin-top: 9000px" src={{other}}/never></iframe>'],
  ['is removed on its way', `<iframe src={{other}}/never></iframe><img src onerror="this.previousSibling.remove()">`],
])('a frame that %s is not awaited', async ([, frame]) => {
  const { click, session } = await browse({
    '/': add(frame!),
    '/never': never,
    '/empty': (_, response) => response.writeHead(204).end(),
    '/viewed': (_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end('%PDF-1.4'),
    '/denied': (_, response) => response.writeHead(200, { 'x-frame-options': 'deny' }).end('Denied'),
  })
  await click('"Go"')
  await expect.poll(() => session.workspace.tabs.current.documents.isAwaiting).toBe(false)
})

test('a frame that never arrives holds only the step that added it', async () => {
  const { click, session } = await browse({ '/': add('<iframe src={{other}}/never></iframe>'), '/never': never })
  const { documents } = session.workspace.tabs.current
  await click('"Go"')
  expect(documents.isAwaiting).toBe(true)
  await click('"Go"')
  expect(documents.isAwaiting).toBe(false)
})
