/** Only the whole browser has prompts of its own, so these cannot run in the headless shell. */

import { expect, test } from 'vitest'
import { browse } from '#test/support/session'
import type { Route } from '#test/support/site'
import { changingSite, click, routinesOf } from '../routines/interpreter/routine-engine.ts'
import { runEngine } from '../runs/run-engine.ts'

const PASSKEY = 'navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })'
const APP = `'meetingapp://join/1'`
const ask = (code: string, name = 'Ask') =>
  `<button id=${name} onclick="Promise.resolve(${code}).catch(({ name }) => report(name))">${name}</button>`
const toApp: Route = (_, response) => response.writeHead(302, { location: 'meetingapp://join/1' }).end()

test("the hidden browser declines its own prompts, says so, and the page's clicks go on arriving", async () => {
  const apps = {
    Script: `location = ${APP}`,
    Popup: `window.open(${APP})`,
    Frame: `document.body.append(Object.assign(document.createElement('iframe'), { src: ${APP} }))`,
    Redirect: `location = '/app'`,
  }
  const { act, refused, otherOrigin, text, reports } = await browse({
    '/': '',
    '/app': toApp,
    '/asks': `${ask(PASSKEY, 'Passkey')}${ask('navigator.mediaDevices.getDisplayMedia()', 'Screen')}
      ${ask('showSaveFilePicker()', 'Save')}
      ${Object.entries(apps)
        .map(([name, code]) => ask(code, name))
        .join('')}
      <a id=Link href=${APP} target=_blank>Join</a><iframe src=${APP}></iframe>
      <button id=Other onclick="report('arrived')">Try another way</button>`,
  })
  await act({ type: 'navigate', url: `${otherOrigin}/asks` })
  expect(await act(click('#Passkey'))).toBe('The page asked for a passkey, which only a real window allows.')
  expect(text()).toContain('Take another way if the page has one, or use ask_person.')
  expect(await refused(click('#Screen'))).toContain('asked to share the screen')
  expect(await refused(click('#Save'))).toContain('asked for direct access to a file')
  for (const name of [...Object.keys(apps), 'Link']) {
    await act(click(`#${name}`))
    expect(text(), name).toContain('asked to open another app')
  }
  expect(await act(click('#Other'))).toBe('')
  expect(reports).toEqual(['NotAllowedError', 'NotAllowedError', 'AbortError', 'arrived'])
})

test('input that a prompt has swallowed fails its step, until the page is opened again', async () => {
  const { act, refused, session, otherOrigin, page, reports } = await browse(
    `<button onclick="report('arrived')">Go</button><iframe sandbox srcdoc="<input type=checkbox id=Still>"></iframe>`,
  )
  await act({ type: 'navigate', url: otherOrigin })
  expect(await act(click('#Still'))).toContain('It is now on.')
  // A world of the test's own has the browser's real functions.
  const cdp = await session.workspace.tabs.current.cdp
  const { frameTree } = await cdp.send('Page.getFrameTree')
  const { executionContextId: contextId } = await cdp.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id })
  await page().focus('button')
  await cdp.send('Runtime.evaluate', { expression: PASSKEY, contextId })
  await expect.poll(() => act({ type: 'press', key: 'Shift' }).catch(String)).toContain('The key never reached')
  expect(await refused(click('button'))).toContain('The click never reached the page')
  expect(await refused({ type: 'click', coordinates: { x: 500, y: 500 } })).toContain('The click never reached')
  await act({ type: 'navigate', url: otherOrigin })
  await act(click('button'))
  expect(reports).toEqual(['arrived'])
})

test('a replay that meets such a prompt calls the person to a real window', async () => {
  const { save, replay } = routinesOf(await runEngine())
  const site = await changingSite(ask('0'))
  await save(site, [click('#Ask')])
  site.change(ask('navigator.usb.requestDevice({ filters: [] })'))
  const { run, reaches } = await replay({ whenLost: 'ask' })
  await reaches('needs_person')
  expect(run.state).toMatchObject({
    reason: expect.stringMatching(
      /asked for a connected device, which only a real window allows\. Choose "Use a real window"/,
    ),
  })
})
