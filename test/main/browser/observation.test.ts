import * as fc from 'fast-check'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { describe, expect, test } from 'vitest'
import { browse } from '#test/support/session'

const rows = (count: number) =>
  Array.from(
    { length: count },
    (_, index) =>
      `<tr><td>${index + 1}<td><a href="#">Item ${index + 1}</a><td><button onclick="report(${index + 1})">Edit</button>`,
  ).join('')

test('gives one element a line, with its name, states and value', async () => {
  const { text } = await browse(`<title>Profile</title><h2>Your details</h2>
    <label>Email <input value="a@example.test" required></label>
    <label><input type=checkbox checked> News</label>
    <select aria-label=Size><option>S<option selected>M</select>
    <textarea aria-label=Notes>one\ntwo</textarea>
    <p>Read the <b>whole</b> of the <a href=/terms>terms</a>.</p>
    <button disabled>Save</button> <button><i class="fa fa-trash"></i></button>
    <button style="padding: 9px; background: url(/icons/reply.png)"></button>`)
  expect(text().split('\n').slice(2)).toEqual([
    'Screen: 1280x800, which holds the whole page.',
    '- heading "Your details" [level=2] [ref=e1]',
    '- textbox "Email" [required] [ref=e2]: a@example.test',
    '- checkbox "News" [checked] [ref=e3]',
    '- combobox "Size" [options: S | M] [ref=e4]: M',
    '- textbox "Notes" [ref=e5]: "one\\ntwo"',
    '- text: Read the whole of the',
    '- link "terms" [ref=e6]',
    '- button "Save" [disabled] [ref=e7]',
    '- button [hint: trash icon] [ref=e8]',
    '- button [hint: reply icon] [ref=e9]',
  ])
})

test('leaves out what is not displayed, however it is hidden', async () => {
  const { text, act } =
    await browse(`<p>Shown</p><p hidden>no1</p><p style="visibility: hidden">no2</p><p style="opacity: 0">no3</p>
    <details><summary>More</summary>no4 <button>no5</button></details>
    <div style="height: 0; overflow: hidden"><p>no6</p><button>no7</button></div>
    <p style="font-size: 0">no8</p><p aria-hidden=true style="position: absolute; top: 900px">no9</p>
    <template>no10</template><dialog>no11</dialog><button>Go<span hidden>no12</span></button>`)
  expect(text()).toContain('Shown')
  expect(text()).not.toMatch(/no\d/)
  expect(await act({ type: 'find', text: 'no' })).toContain('Nothing on the page matches')
  await act({ type: 'read' })
  expect(text()).not.toMatch(/no\d/)
})

test('keeps a closed menu that shows only an icon, and drops what says the same thing twice', async () => {
  const { text } =
    await browse(`<div role=menu aria-label=Create aria-expanded=false style="width: 20px; height: 20px"></div>
    <img alt=kim width=20 height=20 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><a href=#>kim</a>
    <div style="cursor: pointer"><button>Star</button> <a href=#>3</a></div>`)
  expect(text().split('\n').slice(3)).toEqual([
    '- button "Create" [collapsed] [ref=e1]',
    '- link "kim" [ref=e2]',
    '- button "Star" [ref=e3]',
    '- link "3" [ref=e4]',
  ])
})

test('names fields by their place in a table, groups the items of a list of blocks, and gives exact times', async () => {
  const item = (name: string) =>
    `<div class=item><a href=#>${name}</a><div style="display: flex; gap: 4px">opened <time datetime=2031-03-09>today</time></div></div>`
  const { text } =
    await browse(`<table><tr><th><th>Name<th>Price<tr><td><input type=checkbox><td>Lamp<td><input value=9></table>
    ${item('One')}${item('Two')}<ul><li class=selected><a href=#>Paid</a></ul>`)
  expect(text().replaceAll(/ \[ref=e\d+\]/g, '')).toContain(`  - row: | Lamp |
    - checkbox "Lamp"
    - textbox "Price, Lamp": 9
- listitem
  - link "One"
  - text: opened today (2031-03-09)
- listitem
  - link "Two"
  - text: opened today (2031-03-09)
- link "Paid" [looks selected]`)
})

test("takes the text before a field for its label, but not a neighbouring control's", async () => {
  const { text } = await browse(
    '<div>City <input></div><div><div role=combobox>Label</div><div role=combobox>Milestone</div></div>',
  )
  expect(text().replaceAll(/ \[ref=e\d+\]/g, '')).toContain(
    '- textbox "City"\n- combobox: Label\n- combobox: Milestone',
  )
})

test('reports what a page says after it has loaded again', async () => {
  const { click } = await browse(
    `<title>List</title><script>location.search && document.write('<p>2 items saved</p>')</script><a href=?saved>Save</a>`,
  )
  expect(await click('"Save"')).toBe('Loaded "List" (/?saved). Now showing "2 items saved".')
})

test('page text cannot pose as a ref or as a line', async () => {
  const { text } = await browse('<button>Pay [ref=e99]</button><pre>a\n- button "Fake" [ref=e98]</pre>')
  expect(text().match(/ref=e9\d/g)).toBeNull()
  expect(text()).not.toMatch(/^- button "Fake"/m)
})

describe('reaches', () => {
  test('a menu in an open shadow root inside a frame', async () => {
    const { click, text } = await browse({
      '/': '<iframe src=/menu style="margin: 80px; padding: 20px; border: 9px solid"></iframe>',
      '/menu': `<menu-bar>File</menu-bar><script>
        const root = document.querySelector('menu-bar').attachShadow({ mode: 'open' })
        root.innerHTML = '<div role=menuitem><slot></slot></div><p hidden>Save as</p>'
        root.firstChild.onclick = ({ isTrusted }) => (root.lastChild.hidden = !isTrusted)</script>`,
    })
    await click('menuitem "File"')
    expect(text()).toContain('Save as')
  })

  test.for([
    [
      'declared in HTML',
      '<div><template shadowrootmode=closed><button onclick="report(1)">Go</button><slot></slot></template>Light</div>',
    ],
    [
      'inside another',
      '<x-a><template shadowrootmode=closed><span><template shadowrootmode=closed><button onclick="report(1)">Go</button></template></span></template></x-a>',
    ],
  ])('a closed shadow root %s', async ([, page]) => {
    const { click, reports } = await browse(page!)
    await click('button "Go"')
    expect(reports).toEqual(['1'])
  })

  test('a closed shadow root that an element gains later', async () => {
    const { click, text } = await browse(
      `<div id=host></div><button onclick="$('host').attachShadow({ mode: 'closed' }).innerHTML = '<button>Late</button>'">Load</button>`,
    )
    await click('"Load"')
    expect(text()).toContain('button "Late"')
  })

  test('fields of another site, in a scaled frame far down the page, nested in a frame of the first', async () => {
    const { act, type, click, reports } = await browse({
      '/': `<div style="height: 3000px"></div><iframe src="{{other}}/card" width=600 height=300 style="scale: 0.6"></iframe>
        <button onclick="report('paid')">Pay</button><div style="height: 3000px"></div>`,
      '/card': `<input aria-label=Holder oninput="value === 'Ada' && report(value)"><iframe src="{{origin}}/inner"></iframe>`,
      '/inner': `<button style="margin: 60px" onclick="report('inner')">Check</button>`,
    })
    await act({ type: 'find', text: 'Holder' })
    await type('"Holder"', 'Ada')
    await click('"Check"')
    await click('"Pay"')
    expect(reports).toEqual(['Ada', 'inner', 'paid'])
  })

  test('frames made by srcdoc, by a sandbox and by document.write', async () => {
    const { text } =
      await browse(`<iframe srcdoc="<button>One</button>"></iframe><iframe sandbox srcdoc="<button>Two</button>"></iframe>
      <iframe id=written></iframe><script>const { contentDocument: d } = $('written'); d.write('<button>Three</button>'); d.close()</script>`)
    for (const name of ['One', 'Two', 'Three']) expect(text()).toContain(`button "${name}"`)
  })

  test('things that are clickable without a role', async () => {
    const { click, text, reports } = await browse(`<div style="cursor: pointer"><b>By</b> cursor</div>
      <span id=heard>By listener</span><div tabindex=0>By tabindex</div><div>By delegation</div>
      <script>$('heard').addEventListener('click', () => {}); document.onclick = ({ target }) => report(target.closest('div, span').textContent)</script>`)
    const names = ['By cursor', 'By listener', 'By tabindex', 'By delegation']
    for (const name of names.slice(0, 3)) expect(text()).toContain(`- clickable "${name}"`)
    for (const name of names) await click(name)
    expect(reports).toEqual(names)
  })

  test('the items of a list that listens for them', async () => {
    const { text } = await browse(
      `<ul id=l><li>One<li>Two</ul><script>$('l').addEventListener('pointerdown', () => {})</script>`,
    )
    expect(text()).toMatch(/listitem \[ref=\w+\]: One\n- listitem \[ref=\w+\]: Two/)
  })

  test.for([
    'display: none',
    'opacity: 0; pointer-events: none',
    'position: absolute; clip: rect(0 0 0 0); pointer-events: none',
  ])('a checkbox that its label draws (%s)', async (style) => {
    const { click, text } = await browse(`<input id=box type=checkbox style="${style}"><label for=box>Agree</label>`)
    expect(await click('checkbox "Agree"')).toContain('now on')
    expect(text().match(/checkbox.*\[checked]|checkbox/g)).toEqual(['checkbox "Agree" [checked]'])
  })

  test('a banner that floats on the screen from a footer far below', async () => {
    const { text } = await browse(
      `<table>${rows(2000)}</table><footer>Legal <button style="position: fixed; right: 300px; top: 90px">Chat</button></footer>`,
    )
    expect(text()).toContain('button "Chat"')
  })

  test('content that spills out of a body as tall as the screen', async () => {
    const { act, text } = await browse(
      `<style>html, body, main { height: 100% }</style><main><table>${rows(300)}</table></main>`,
    )
    await act({ type: 'scroll', y: 'bottom' })
    expect(text()).toContain('Item 300')
  })
})

describe('its budget', () => {
  const random = async (unit: fc.Arbitrary<string>, words: number) =>
    Array.from(
      await fc.sample(fc.string({ unit, minLength: 3, maxLength: 12 }), { seed: 7, numRuns: words }),
      (word) => `<a href=#>${word}</a> ${word}`,
    ).join(' ')
  const between = (min: number, max: number) => fc.integer({ min, max }).map((code) => String.fromCodePoint(code))

  test.for([
    ['a long table', () => `<table style="font-size: 5px">${rows(5000)}</table>`],
    [
      'random letters',
      async () =>
        `<small>${await random(fc.constantFrom(...Array.from('abcdefghijklmnopqrstuvwxyzABCDEFGHIJ0123456789')), 4000)}</small>`,
    ],
    [
      'one block of random letters',
      async () => `<p>${(await random(between(97, 122), 900)).replace(/<\/?a.*?>/g, '')}`.repeat(6),
    ],
    ['rare Chinese characters', () => random(between(0x4e00, 0x9fa5), 3000)],
    ['emoji', () => random(between(0x1f400, 0x1f4fc), 3000)],
    [
      'deep nesting',
      () =>
        `<script>let at = document.documentElement; for (let i = 0; i < 1500; i++) (at = at.appendChild(document.createElement('div'))).append(i < 700 || i == 1499 ? 'Level ' + i : '')</script>`,
    ],
  ] as const)('holds for %s, also with a lookup', async ([, page]) => {
    const { text, act } = await browse(await page())
    for (const action of [{ type: 'wait', ms: 0 }, { type: 'read' }, { type: 'find', text: 'e' }]) {
      await act(action)
      expect(text().length).toBeLessThanOrEqual(16_000)
      expect(countTokens(text())).toBeLessThanOrEqual(4000)
    }
    expect(text()).toMatch(/did not fit|px below|just off the screen/)
  })

  test('goes to a dialog before the crowded page under it', async () => {
    const { text } = await browse(
      `${'<a href=#>x</a> '.repeat(5000)}<div role=dialog style="position: fixed; bottom: 0"><button>Close</button></div>`,
    )
    expect(text()).toContain('button "Close"')
    expect(text()).toContain('did not fit')
  })
})

test('says how much lies beyond, and in which scroller', async () => {
  const { text, act } =
    await browse(`<nav aria-label=Side style="float: left; height: 300px; overflow: auto">${'<p>Entry</p>'.repeat(90)}<a href=#>Last</a></nav>
    <main style="height: 300px; overflow: auto">${'<p>Body</p>'.repeat(50)}</main>`)
  expect(text()).toMatch(/navigation "Side" \[scroller: \d+ px below\] \[ref=/)
  expect(text()).not.toContain('Last')
  expect(await act({ type: 'scroll', on: '"Side"', direction: 'down', amount: 150 })).toContain('moved 150 px')
  await act({ type: 'scroll', on: '"Side"', y: 'bottom' })
  expect(text()).toContain('link "Last"')
  expect(text()).toMatch(/main \[scroller: \d+ px below\]/)
})

test('marks what is new since the last step, and reports it', async () => {
  const { click, text } = await browse(
    `<p>Old</p><button onclick="this.after(Object.assign(document.createElement('p'), { textContent: 'Saved' }))">Save</button>`,
  )
  expect(await click('"Save"')).toBe('Now showing "Saved".')
  expect(text().match(/.*\[new\].*/g)).toEqual([expect.stringContaining('Saved')])
})

test('a ref means its own element for as long as that lives, and is never reused', async () => {
  const { act, click, refused, ref, reports, url } =
    await browse(`<div id=list><button>A</button><button id=b>B</button></div>
    <button onclick="$('list').insertAdjacentHTML('afterbegin', '<button>New</button>')">Insert</button>
    <button onclick="$('b').replaceWith($('b').cloneNode(true))">Redraw</button>
    <script>$('list').onclick = ({ target }) => report(target.textContent)</script>`)
  const [first, second] = [ref('"A"'), ref('"B"')]
  await click('"Insert"')
  await act({ type: 'click', ref: second })
  await click('"Redraw"')
  expect(await refused({ type: 'click', ref: second })).toContain('no longer on the page')
  await act({ type: 'navigate', url })
  expect(await refused({ type: 'click', ref: first })).toContain('no longer on the page')
  expect(await refused({ type: 'click', ref: 'e999' })).toContain('There is no ref')
  expect(reports).toEqual(['B'])
})

describe('find', () => {
  test('gives a far match with the controls of its row, the exact match first', async () => {
    const { act, click, reports } = await browse(`<table>${rows(5000)}</table>`)
    await act({ type: 'find', text: 'item 432' })
    await click('button "Edit"')
    expect(reports).toEqual(['432'])
  })

  test('matches text that markup splits, names that are not text, and closed shadow roots', async () => {
    const { act } =
      await browse(`<div style="height: 4000px"></div><p>Grand <b>to</b>tal</p><button aria-label="Bin it"></button>
      <div><template shadowrootmode=closed><p>Tucked away</p></template></div>`)
    for (const text of ['Grand total', 'bin it', 'Tucked'])
      expect(await act({ type: 'find', text })).toContain('Found it in 1 place')
  })
})

test('read gives Markdown, of frames too, in pages', async () => {
  const { act, refused, text } = await browse({
    '/': `<h1>Guide</h1><p>See <a href=/more>more</a>.</p><ol><li>One<ul><li>Inner</ul><li>Two</ol><pre>a\n  b</pre>
      <iframe src="{{other}}/frame"></iframe><table><tr><th>N<th>Name<th>Do${rows(1000)}</table>`,
    '/frame': '<p>From the <b>frame</b></p>',
  })
  expect(await act({ type: 'read' })).toMatch(/page 1 of \d+/)
  expect(text()).toContain(
    '# Guide\n\nSee [more](/more).\n\n1. One\n   - Inner\n2. Two\n\n```\na\n  b\n```\n\nFrom the **frame**\n\n| N | Name | Do |\n| --- | --- | --- |\n| 1 |',
  )
  await act({ type: 'read', page: 2 })
  expect(text()).not.toContain('# Guide')
  expect(await refused({ type: 'read', page: 99 })).toContain('There is no page 99')
})

test('read goes on past a NUL character in a log', async () => {
  const { act, text } = await browse(
    `<pre id=log></pre><p>The end</p><script>$('log').textContent = 'started' + String.fromCharCode(0)</script>`,
  )
  await act({ type: 'read' })
  expect(text()).toContain('The end\n(End of page 1 of 1.)')
})

test('knows when the screen needs a picture', async () => {
  const { observation, act } = await browse({
    '/': '<p>Words</p>',
    '/map': '<p>Map</p><canvas width=600 height=400></canvas>',
  })
  expect(observation().isPictorial).toBe(false)
  await act({ type: 'navigate', url: '/map' })
  expect(observation().isPictorial).toBe(true)
})

describe('our code in a page', () => {
  test('works under a strict content security policy, and breaks none of its rules', async () => {
    const violations: string[] = []
    const { type, click, text } = await browse({
      '/': (_, response) =>
        response
          .writeHead(200, {
            'content-type': 'text/html',
            'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'; report-uri /csp",
          })
          .end('<form action=/next><input name=q aria-label=Query><button>Go</button></form>'),
      '/csp': (request, response) => violations.push(request.url!) && response.end(),
      '/next': '<h1>Results</h1>',
    })
    await type('"Query"', 'x')
    await click('"Go"')
    expect(text()).toContain('Results')
    expect(violations).toEqual([])
  })

  test('adds no global, node or attribute, and the functions that it wraps look and act as before', async () => {
    const { click, reports } = await browse(`<button onclick="check()">Check</button><script>
      const changes = []
      onload = () => new MutationObserver((records) => changes.push(...records)).observe(document, { subtree: true, childList: true, attributes: true })
      onunhandledrejection = () => report('unhandled')
      function check() {
        const own = Object.getOwnPropertyNames(window).filter((name) => /wheel.?house|playwright|__pw|exported/i.test(name))
        report([own.length, changes.length, setTimeout.name, fetch.length, /native code/.test(fetch)])
        setTimeout((a, b) => { report(a + b); fetch('no-such-scheme:') }, 1, 2, 3)
      }</script>`)
    await click('"Check"')
    await expect.poll(() => reports).toEqual(['0,0,setTimeout,1,true', '5', 'unhandled'])
  })

  test('leaves the tab alive after asking DevTools for its listeners', async () => {
    const { page, click, reports, look } = await browse({
      '/': `<div id=a>Outer</div><iframe src=/inner></iframe><script>
        $('a').addEventListener('click', { handleEvent: () => report('outer') }); $('a').addEventListener('mousedown', function () {}.bind(null))</script>`,
      '/inner': `<div id=b>Inner</div><script>$('b').onclick = (event) => report(event.target instanceof Element)</script>`,
    })
    await page().requestGC()
    await page().frames()[1]!.content()
    await look()
    await click('clickable "Outer"')
    await click('clickable "Inner"')
    expect(reports).toEqual(['outer', 'true'])
  })

  test("is not misled by fields that hide their form's own members", async () => {
    const names = 'children labels attributes matches closest contains id title style hidden action method elements'
    const fields = names.split(' ').map((name) => `<input name=${name}>`)
    const { click, reports } = await browse(
      `<form onsubmit="report('sent'); return false">${fields.join('')}<button>Go</button></form>`,
    )
    await click('"Go"')
    expect(reports).toEqual(['sent'])
  })

  test('is not misled by a page that rewrites the built-ins', async () => {
    const { click, reports } = await browse(`<button onclick="report(1)">Go</button><script>
      Element.prototype.getBoundingClientRect = document.elementFromPoint = window.eval = JSON.stringify = window.Map = null</script>`)
    await click('"Go"')
    expect(reports).toEqual(['1'])
  })
})
