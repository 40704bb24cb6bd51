import { resolve } from 'node:path'
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { findBrowser } from '#main/browser/launch/find-browser'
import { openEngine } from '#main/engine'
import type { InputOf } from '#shared/commands'
import { Client } from '#shared/commands/client'
import { browsers } from '#test/support/browsers'
import { refOf, type Script, serveDecider } from '#test/support/decide-endpoint'
import { startModelProcess, startPdfProcess, startScriptProcess } from '#test/support/script-process'
import { type Route, serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { NEEDS_PERSON, operate } from './operator.ts'

let browser: Browser

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: await findBrowser() })
  return () => browser.close()
})

/** Every page here has its one control at this point. */
const CONTROL = { x: 200, y: 120 }
const PLACED = 'style="position: absolute; left: 100px; top: 100px; box-sizing: border-box; width: 200px; height: 40px"'

const asksThenCompletes: Script = (_, index) => (index === 0 ? NEEDS_PERSON : { type: 'complete', result: 'All done' })

async function startRun(
  routes: Record<string, Route>,
  script = asksThenCompletes,
  request: Partial<InputOf<'runs.start'>> = {},
) {
  const [site, decider] = await Promise.all([serveSite(routes), serveDecider(script)])
  const engine = await openEngine(
    {
      version: 'test',
      dataFolder: await temporaryFolder(),
      resourcesFolder: resolve('resources'),
      rendererFolder: resolve('out/renderer'),
      notify() {},
      keepAwake: () => () => {},
      startScriptProcess,
      startPdfProcess,
      startModelProcess,
      async openFile() {},
    },
    { browsers },
  )
  onTestFinished(() => engine.close())
  const { liveViewEndpoint } = await new Client(engine.connect()).call('runs.start', {
    goal: 'Stop at the form, then Approve or Reject it in the Live view',
    url: site.url,
    decider: { kind: 'endpoint', baseUrl: decider.url },
    ...request,
  })

  async function watch(options?: BrowserContextOptions) {
    const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...options })
    onTestFinished(() => page.close())
    page.setDefaultTimeout(20_000)
    await page.goto(liveViewEndpoint)
    return { page, ...operate(page) }
  }

  return { site, decider, engine, watch }
}

/** A run that has asked for the person, who has taken control. */
async function takeOver(routes: Record<string, Route>) {
  const run = await startRun(routes)
  const operator = await run.watch()
  await operator.standing('The agent needs you')
  await operator.takeControl()
  return { ...run, ...operator, reports: () => run.site.reports }
}

describe('the pointer', () => {
  test('lands within two pixels in every corner, at any window size and display scale', async () => {
    const { site, watch } = await startRun({
      '/': `<script>onpointerdown = (e) => report([e.clientX, e.clientY, innerWidth, innerHeight])</script>`,
    })
    for (const [width, height, deviceScaleFactor] of [
      [1024, 700, 1],
      [801, 903, 1.5],
      [1377, 611, 2],
      [1920, 1200, 1],
    ] as const) {
      const { page, view, standing, takeControl } = await watch({ viewport: { width, height }, deviceScaleFactor })
      if (site.reports.length === 0) await standing('The agent needs you').then(takeControl)
      await standing('You are driving')
      const box = (await view.boundingBox())!
      for (const [across, down] of [
        [0.004, 0.006],
        [0.996, 0.006],
        [0.004, 0.994],
        [0.996, 0.994],
      ] as const) {
        const before = site.reports.length
        await page.mouse.click(box.x + box.width * across, box.y + box.height * down)
        await expect.poll(() => site.reports.length).toBe(before + 1)
        const [x, y, pageWidth, pageHeight] = site.reports.at(-1)!.split(',').map(Number)
        expect(Math.hypot(x! - pageWidth! * across, y! - pageHeight! * down)).toBeLessThan(2)
        expect(box.width / box.height).toBeCloseTo(pageWidth! / pageHeight!, 2)
      }
      await page.close()
    }
  })

  test("double-clicks, right-clicks, scrolls, and shows the page's cursor", async () => {
    const { page, view, click, reports } = await takeOver({
      '/': `<body style="height: 5000px; cursor: crosshair" ondblclick="report('double')"
        oncontextmenu="report('menu'); return false" onscroll="scrollY === 300 && report('scrolled')">`,
    })
    await click(CONTROL, { clickCount: 2 })
    await click(CONTROL, { button: 'right' })
    await page.mouse.wheel(0, 300)
    await expect.poll(reports).toEqual(['double', 'menu', 'scrolled'])
    await expect.poll(() => view.evaluate((element) => getComputedStyle(element).cursor)).toBe('crosshair')
  })

  test('drags, and lets go outside the view', async () => {
    const { page, onScreen, reports } = await takeOver({
      '/': `<input type="range" value="50" ${PLACED} onchange="report(value)">`,
    })
    await page.mouse.move(...(await onScreen(CONTROL)))
    await page.mouse.down()
    await page.mouse.move(page.viewportSize()!.width - 20, 200, { steps: 10 })
    await page.mouse.up()
    await expect.poll(reports).toEqual(['100'])
  })
})

describe('the keyboard', () => {
  const FIELD = `<input id="field" ${PLACED} onkeydown="event.key === 'Enter' && report(value)">`

  test('goes to the page at once, Tab included, until F6 leaves it and lets go of its keys', async () => {
    const { page, reports } = await takeOver({
      '/': `${FIELD}<script>onkeyup = (e) => e.key === 'Alt' && report('Alt up')</script>`,
    })
    await page.keyboard.press('Tab')
    await page.keyboard.type('Hi there!')
    await page.keyboard.press('Backspace')
    await page.keyboard.press('Enter')
    await page.keyboard.press('F6')
    await page.keyboard.type('A note')
    expect(await page.getByLabel('Note for the agent').inputValue()).toBe('A note')

    await page.getByLabel('Live view').focus()
    await page.keyboard.down('Alt')
    await page.getByLabel('Note for the agent').focus()
    await expect.poll(reports).toEqual(['Hi there', 'Alt up'])
  })

  test("delivers an input method's text and an emoji exactly once", async () => {
    const { page, click, reports } = await takeOver({
      '/': `${FIELD}<script>addEventListener('compositionend', (e) => report('composed ' + e.data))</script>`,
    })
    const inputMethod = await page.context().newCDPSession(page)
    const compose = (text: string) =>
      inputMethod.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length })
    await click(CONTROL)
    await compose('に')
    await compose('にほん')
    await page.keyboard.insertText('日本')
    await compose('x')
    await compose('')
    await page.keyboard.insertText('🙂')
    await page.keyboard.press('Enter')
    await expect.poll(reports).toEqual(['composed 日本', 'composed ', '日本🙂'])
  })

  test("pastes from the person's clipboard, and copies and cuts to it", async () => {
    const { page, click, reports } = await takeOver({ '/': FIELD })
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText())
    await page.evaluate(() => navigator.clipboard.writeText('Grüße'))
    await click(CONTROL)
    await page.keyboard.press('ControlOrMeta+v')
    await page.keyboard.type('!')
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.press('ControlOrMeta+c')
    await expect.poll(clipboard).toBe('Grüße!')

    await page.keyboard.press('ArrowRight')
    await page.keyboard.press('Shift+ArrowLeft')
    await page.keyboard.press('ControlOrMeta+x')
    await expect.poll(clipboard).toBe('!')
    await page.keyboard.press('Enter')
    await expect.poll(reports).toEqual(['Grüße'])
  })

  test.for([
    ['the clipboard API', `navigator.clipboard.writeText('Token 7')`],
    ['a copy command', `getSelection().selectAllChildren($('t')); document.execCommand('copy')`],
  ])("copies to the person's clipboard for a page's own button that uses %s", async ([, copy]) => {
    const { page, click } = await takeOver({
      '/': `<span id=t>Token 7</span><button ${PLACED} onclick="${copy}">Copy</button>`,
    })
    await page.evaluate(() => navigator.clipboard.writeText('Before'))
    await click(CONTROL)
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('Token 7')

    await page.evaluate(() => navigator.clipboard.writeText('Since'))
    await page.reload()
    await page.getByRole('tab').waitFor()
    await click(CONTROL, { button: 'right' })
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('Since')
  })
})

describe('what a screencast does not paint', () => {
  test('a select list', async () => {
    const { page, click, reports } = await takeOver({
      '/': `<select ${PLACED} onchange="report(value)"><option>None
        <optgroup label="Fruit"><option disabled>Apple<option value="pear">Pear</optgroup><option value="rice">Rice</select>`,
    })
    const list = page.getByRole('listbox')
    await click(CONTROL)
    await list.getByRole('option', { name: 'Pear' }).click()
    await list.waitFor({ state: 'detached' })
    await click(CONTROL)
    await list.press('ArrowDown')
    await list.press('Enter')
    await expect.poll(reports).toEqual(['pear', 'rice'])
  })

  test.for([
    ['date', '2031-03-09'],
    ['time', '17:45'],
    ['color', '#1a2b3c'],
  ])('a %s picker', async ([type, value]) => {
    const { page, click, button, reports } = await takeOver({
      '/': `<input type="${type}" ${PLACED} onchange="report(value)">`,
    })
    await click({ x: 288, y: CONTROL.y })
    await page.getByLabel('Value for the field').fill(value!)
    await button('Set').click()
    await expect.poll(reports).toEqual([value])
  })

  test('a dialog, which only the driver can answer', async () => {
    const { site, watch } = await startRun(
      { '/': `<button ${PLACED} onclick="report(prompt('Your <b>name</b>?')); report(confirm('Sure?'))">Ask</button>` },
      (request, index) => (index === 0 ? { type: 'click', ref: refOf(request, 'Ask') } : NEEDS_PERSON),
    )
    const { page, sees, standing, takeControl } = await watch()
    const dialog = page.getByRole('alertdialog')
    await standing('The agent needs you')
    await dialog.getByText('Your <b>name</b>?').waitFor()
    expect(await dialog.getByRole('button').count()).toBe(0)

    await takeControl()
    await page.keyboard.type('Guest\n')
    await sees('Sure?')
    await page.keyboard.press('Escape')
    await expect.poll(() => site.reports).toEqual(['Guest', 'false'])
  })

  test('a file chooser', async () => {
    const { page, click, button, reports } = await takeOver({
      '/': `<button ${PLACED} onclick="$('file').click()">Attach</button>
        <input id="file" type="file" hidden onchange="files[0].text().then((text) => report([files[0].name, text]))">`,
    })
    await click(CONTROL)
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Choose a file').click()])
    await chooser.setFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('héllo') })
    await expect.poll(reports).toEqual(['notes.txt,héllo'])
  })

  test('HTTP authentication', async () => {
    const { page, site, click, sees, reports } = await takeOver({
      '/': `<a href="/private" ${PLACED}>Private</a>`,
      '/private': ({ headers }, response) =>
        headers.authorization === `Basic ${btoa('guest:open-sesame')}`
          ? response.writeHead(302, { location: '/inside' }).end()
          : response.writeHead(401, { 'www-authenticate': 'Basic realm="Archive"' }).end(),
      '/inside': `<script>report('inside')</script>`,
    })
    await click(CONTROL)
    await sees(`Sign in to ${site.origin}`)
    await sees('Archive')
    await page.keyboard.type('guest')
    await page.getByLabel('Password').fill('open-sesame')
    await page.keyboard.press('Enter')
    await expect.poll(reports).toEqual(['inside'])
  })
})

test('follows a popup, and has tabs, an address bar and their shortcuts', async () => {
  const { page, site, click, button, address, reports } = await takeOver({
    '/': `<title>Opener</title><button ${PLACED} onclick="window.open('/popup')">Open</button>`,
    '/popup': '<title>Popup</title>',
    '/other': `<title>Other</title><script>report('other')</script>`,
  })
  const currentTab = () => page.getByRole('tab', { selected: true }).textContent()
  await click(CONTROL)
  await expect.poll(currentTab).toBe('Popup')

  await page.keyboard.press('ControlOrMeta+l')
  await page.keyboard.type(`${new URL(site.url).host}/other\n`)
  await expect.poll(currentTab).toBe('Other')
  await page.keyboard.press('ControlOrMeta+r')
  await expect.poll(reports).toEqual(['other', 'other'])
  await button('Go back').click()
  await expect.poll(address).toBe(`${site.origin}/popup`)

  await page.getByRole('tab', { name: 'Opener' }).click()
  await expect.poll(address).toBe(site.url)
  await button('Close tab 2').click()
  await expect.poll(() => page.getByRole('tab').allTextContents()).toEqual(['Opener'])
})

describe('the controls', () => {
  test('hand back with a note, and keep the finished screen after the engine has gone', async () => {
    const { page, decider, engine, button, standing } = await takeOver({ '/': '<h1>Form</h1>' })
    await page.getByLabel('Note for the agent').fill('I signed in')
    await button('Hand back').click()
    await standing('Unconfirmed')
    expect(decider.requests.at(-1)?.messages).toEqual(['I signed in'])

    await engine.close()
    await page.getByRole('img', { name: 'The page' }).waitFor()
    expect(await page.getByRole('main').innerText()).toContain('All done')
    expect(await page.getByRole('alert').or(page.getByRole('navigation')).or(button('Run again')).count()).toBe(0)
  })

  test("approve, reject and stop, under names that the page's own words cannot blur", async () => {
    const { site, watch } = await startRun(
      {
        '/': `<title>Stop</title><button ${PLACED} onclick="report('clicked')">Approve, Reject, Stop or Take control</button>`,
      },
      (request) => ({ type: 'click', ref: refOf(request, 'button') }),
      { approve: 'step' },
    )
    const { button, standing } = await watch()
    await button('Reject').click()
    await button('Approve').click()
    await expect.poll(() => site.reports).toEqual(['clicked'])
    await standing('The agent needs your approval')
    expect(await button('Take control').count()).toBe(1)
    await button('Stop').click()
    await standing('Stopped')
    expect(site.reports).toEqual(['clicked'])
  })

  test('a question shows what it sends, and takes no stray click or key that was meant for the last one', async () => {
    let saves = 0
    const { decider, watch } = await startRun(
      {
        '/': `<form onsubmit="fetch('/save', { method: 'POST', body: new FormData(this) }).catch(() => {}); return false">
          <label>Amount <input name="amount" value="120.00"></label><button>Save</button></form>`,
        '/save': (_, response) => {
          saves++
          response.writeHead(204).end()
        },
      },
      (request, index) => (index < 5 ? { type: 'click', ref: refOf(request, 'Save') } : { type: 'complete' }),
    )
    const { page, button, standing } = await watch()
    const card = page.getByRole('region', { name: 'May the agent do this?' })
    const allowance = card.getByRole('checkbox', { name: 'Allow ordinary changes for this run' })
    const note = card.getByRole('textbox')
    await card.getByRole('definition').getByText('120.00').waitFor()
    await card.getByText('answer in the Wheelhouse window').waitFor()
    await allowance.check()
    await note.fill('Not before Friday')
    await button('Reject').click()
    await expect.poll(() => decider.requests[1]?.error).toContain('Not before Friday')
    await expect.poll(() => note.inputValue()).toBe('')
    expect(await allowance.isChecked()).toBe(false)

    await button('Approve').click()
    await expect.poll(() => decider.requests.length).toBe(3)
    // A trial waits until the next question's button is enabled, under the same pointer.
    await button('Approve').click({ trial: true })
    for (const key of ['Enter', 'Space']) await page.keyboard.press(key)
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
    await allowance.check()
    expect(saves).toBe(1)
    await button('Approve').click()
    await standing('Unconfirmed')
    expect(saves).toBe(4)
  })

  test('a double click on Take control leaves the person driving, with the keys going to the page', async () => {
    const { site, watch } = await startRun({ '/': '<script>onkeydown = ({ key }) => report(key)</script>' })
    const { page, view, button, standing } = await watch()
    await standing('The agent needs you')
    await view.waitFor()
    await button('Take control').click()
    await standing('You are driving')
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
    await page.keyboard.press('x')
    await expect.poll(() => site.reports).toEqual(['x'])
  })

  test('pause, resume, and answer the agent with a message', async () => {
    const { decider, watch } = await startRun({ '/': '<h1>Form</h1>' }, ({ messages }, index) => {
      if (index === 0) return new Promise(() => {})
      return messages.length < 2 ? NEEDS_PERSON : { type: 'complete', result: `Heard: ${messages[1]}` }
    })
    const { page, button, sees, standing } = await watch()
    await expect.poll(() => decider.requests.length).toBe(1)
    await button('Pause').click()
    await standing('Paused')
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
    await page.getByLabel('Message to the agent').fill('Later')
    await button('Send').click()
    await sees('You told the agent')
    await button('Resume').click()
    await standing('The agent needs you')
    await page.getByLabel('Message to the agent').fill('Skip the sign-in')
    await page.keyboard.press('Enter')
    await sees('Heard: Skip the sign-in')
  })
})
