import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { browse, slowly } from '#test/support/session'
import { temporaryFolder } from '#test/support/temporary-folder'

describe('navigate and back', () => {
  test('move through the history, also within one document', async () => {
    const { act, click, refused, observation, origin } = await browse({
      '/': '<title>Home</title>',
      '/b': `<title>Second</title><button onclick="history.pushState(0, '', '/b?tab=2')">Tab</button>`,
    })
    expect(await act({ type: 'open', url: `${origin.replace('http://', '')}/b` })).toBe('Loaded "Second" (/b).')
    expect(await click('"Tab"')).toContain('The address is now /b?tab=2')
    await act({ type: 'back' })
    expect(observation().url).toBe(`${origin}/b`)
    await act({ type: 'back' })
    expect(observation().title).toBe('Home')
    expect(await refused({ type: 'back' })).toContain('no earlier page')
  })

  test('say why a page cannot be opened, and open nothing but the web', async () => {
    const { refused, act, text } = await browse({ '/': '', '/cut': (request) => request.socket.destroy() })
    expect(await refused({ type: 'navigate', url: '/cut' })).toContain('ERR_EMPTY_RESPONSE')
    for (const url of ['file:///', 'javascript:alert(1)', 'chrome://version']) {
      expect(await refused({ type: 'navigate', url })).toContain('Only web addresses')
    }
    await act({ type: 'navigate', url: '/missing' })
    expect(text()).toContain('Not found')
  })

  test('recover from a crashed tab', async () => {
    const { session, look, act, url, text } = await browse('<p>Alive</p>')
    const tab = session.workspace.tabs.current
    void (await tab.cdp).send('Page.crash').catch(() => {})
    await expect.poll(() => tab.hasCrashed).toBe(true)
    expect(await look()).toContain('has crashed')
    await act({ type: 'navigate', url })
    expect(text()).toContain('Alive')
  })
})

describe('tabs', () => {
  test('a popup becomes current, keeps its opener, and gives way to it when it closes', async () => {
    const { click, text } = await browse({
      '/': `<button onclick="setTimeout(() => open('{{other}}/auth', '', 'width=400,height=300'), 200)">Link</button><p id=s></p>
        <script>onmessage = ({ data }) => setTimeout(() => ($('s').textContent = data), 100)</script>`,
      '/auth': `<button onclick="opener.postMessage('Linked', '*'); setTimeout(() => window.close(), 50)">Allow</button>`,
    })
    expect(await click('"Link"')).toContain('another tab')
    await click('"Allow"')
    expect(text()).toContain('Linked')
  })

  test('can be switched and closed, and a ref says which tab it is in', async () => {
    const { act, click, ref, refused, text } = await browse({
      '/': '<title>First</title><a href=/slow target=_blank rel=noopener>Open</a>',
      '/slow': slowly(500, '<title>Second</title>', { 'content-type': 'text/html' }),
    })
    const link = ref('"Open"')
    await click('"Open"')
    expect(text()).toContain('Tabs: 0 "First", 1 (current) "Second"')
    expect(await refused({ type: 'click', ref: link })).toContain('is in tab 0')
    await act({ type: 'tab', index: 0 })
    expect(text()).toContain('Page: First')
    expect(await refused({ type: 'tab', index: 2 })).toContain('There is no tab 2')
    await act({ type: 'tab', index: 1, close: true })
    expect(await refused({ type: 'tab', index: 0, close: true })).toContain('only tab')
  })
})

describe('a dialog', () => {
  test('during load is reported at once, and stays until it is answered', async () => {
    const { act, refused, text } = await browse({
      '/': '',
      '/alert': `<script>alert('One'); alert('Two')</script><p>In</p>`,
    })
    expect(await act({ type: 'navigate', url: '/alert' })).toBe('A dialog is open: "One".')
    expect(await refused({ type: 'press', key: 'Enter' })).toContain('A dialog is open')
    await act({ type: 'dialog', accept: true })
    expect(text()).toContain('Dialog (alert): "Two"')
    await act({ type: 'dialog', accept: true })
    expect(text()).toContain(': In')
    expect(await refused({ type: 'dialog', accept: true })).toContain('No browser dialog')
  })

  test.for([
    ['a timer', `<button onclick="setTimeout(() => report(confirm('Sure?')), 200)">Go</button>`],
    ['a frame of another site', '<iframe src="{{other}}/ask"></iframe>'],
    ['a new tab as it loads', '<a href=/loading target=_blank>Go</a>'],
  ])('from %s is answered too', async ([, page]) => {
    const { act, click, text, reports } = await browse({
      '/': page!,
      '/ask': `<button onmousedown="report(confirm('Sure?'))">Go</button>`,
      '/loading': `<script>report(confirm('Sure?'))</script><p>Loaded`,
    })
    await click('"Go"')
    expect(text()).toContain('Sure?')
    await act({ type: 'dialog', accept: true })
    expect(reports).toEqual(['true'])
    expect(text()).toMatch(/"Go"|Loaded/)
  })

  test('that asks before leaving can keep the page, or let it go', async () => {
    const { act, click, text } = await browse({
      '/': '<a href=/next>Leave</a><script>onbeforeunload = () => true</script>',
      '/next': '<p>Left</p>',
    })
    await click('"Leave"')
    await act({ type: 'dialog', accept: false })
    await click('"Leave"')
    await act({ type: 'dialog', accept: true })
    expect(text()).toContain('Left')
  })
})

test('HTTP authentication names its origin and realm, and only the person can answer it', async () => {
  const { act, refused, text, session, origin } = await browse({
    '/': '',
    '/private': ({ headers }, response) =>
      headers.authorization === `Basic ${btoa('kim:walnut-77')}`
        ? response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hello kim, walnut-77</p>')
        : response.writeHead(401, { 'www-authenticate': 'Basic realm="Staff"' }).end('Denied'),
  })
  await act({ type: 'navigate', url: '/private' })
  expect(text()).toContain(`${origin}, realm "Staff"`)
  expect(await refused({ type: 'dialog', accept: true })).toContain('Only the person')
  await session.handControlTo('person')
  await session.input({ kind: 'answer', answer: { kind: 'auth', username: 'kim', password: 'walnut-77' } })
  await session.handControlTo('agent')
  await act({ type: 'wait', text: 'Hello' })
  expect(text()).toContain('Hello kim, [secret]')
})

describe('upload', () => {
  const REPORT = `onchange="this.files[0].text().then(report)"`

  test.for([
    ['a file input', `<input type=file aria-label=Attach ${REPORT}>`],
    ['the label of a hidden one', `<label>Attach<input type=file hidden ${REPORT}></label>`],
    [
      'a button that makes one',
      `<button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => i.files[0].text().then(report); setTimeout(() => i.click(), 100)">Attach</button>`,
    ],
    ['a drop zone around one', `<div style="cursor: pointer">Attach<input type=file hidden ${REPORT}></div>`],
  ])('attaches only a file given to the run, through %s', async ([, page]) => {
    const folder = await temporaryFolder()
    const [given, other] = [join(folder, 'given.txt'), join(folder, 'other.txt')]
    await Promise.all([writeFile(given, 'given'), writeFile(other, 'other')])
    const { act, refused, reports } = await browse(page!, { files: [given] })
    expect(await refused({ type: 'upload', on: '"Attach"', files: [other] })).toContain('not given to this run')
    await act({ type: 'upload', on: '"Attach"', files: [given] })
    await expect.poll(() => reports).toEqual(['given'])
  })

  test('is what the observation asks for when a click has opened a chooser', async () => {
    const { click, look } = await browse('<input type=file aria-label=Attach>')
    await click('"Attach"')
    await expect.poll(look).toContain('A file chooser was asked for')
  })
})

describe('a download', () => {
  const attachment = (name: string) =>
    slowly(300, 'a,b', { 'content-disposition': `attachment; filename="${name}"`, 'content-type': 'text/csv' })

  test.for([
    ['a link', '<a href=/file>Get</a>'],
    ['a link with a download attribute', '<a href=/file download>Get</a>'],
    ['a link to a new tab', '<a href=/file target=_blank>Get</a>'],
    [
      'a script',
      `<button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'list.csv' }).click()">Get</button>`,
    ],
  ])('from %s lands once and whole, and the step says so', async ([, page]) => {
    const { click, downloadFolder, text } = await browse({ '/': page!, '/file': attachment('list.csv') })
    expect(await click('"Get"')).toContain('Downloaded: "list.csv" (3 bytes)')
    expect(await readdir(downloadFolder)).toEqual(['list.csv'])
    expect(await readFile(join(downloadFolder, 'list.csv'), 'utf8')).toBe('a,b')
    expect(text()).toContain('"Get"')
  })

  test('overwrites nothing, and gets a name that is safe on every system', async () => {
    const { act, downloadFolder } = await browse({
      '/': '',
      '/file': attachment('list.csv'),
      '/odd': attachment('../../a:b.csv'),
      '/con': attachment('con'),
    })
    await writeFile(join(downloadFolder, 'list.csv'), 'mine')
    for (const url of ['/file', '/odd', '/con']) await act({ type: 'navigate', url })
    expect(await readFile(join(downloadFolder, 'list.csv'), 'utf8')).toBe('mine')
    expect((await readdir(downloadFolder)).sort()).toEqual([
      expect.stringMatching(/^[\w-][\w.-]*b\.csv$/),
      expect.stringMatching(/^(con_|_con)/),
      'list (2).csv',
      'list.csv',
    ])
  })

  test('that breaks off leaves no file, and says so', async () => {
    const { act, look, downloadFolder } = await browse({
      '/': '',
      '/file': (_, response) => {
        response.writeHead(200, {
          'content-disposition': 'attachment; filename="big.bin"',
          'content-length': 90_000,
          'content-type': 'application/zip',
        })
        response.write('x'.repeat(5000), () => response.socket?.end())
      },
    })
    await act({ type: 'navigate', url: '/file' })
    await expect.poll(look).toContain('Download failed: "big.bin"')
    expect(await readdir(downloadFolder)).toEqual([])
  })
})

test('wait ends when the text shows, and fails when it does not', async () => {
  const { act, refused } = await browse(
    `<p id=p hidden>Ready now</p><script>setTimeout(() => ($('p').hidden = false), 900)</script>`,
  )
  expect(await act({ type: 'wait', text: 'ready now' })).toContain('Now showing "Ready now"')
  expect(await refused({ type: 'wait', text: 'Never', ms: 200 })).toContain('did not appear')
})
