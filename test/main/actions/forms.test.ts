import { describe, expect, test } from 'vitest'
import { browse, slowly } from '#test/support/session'

describe('type', () => {
  test('replaces with trusted keys, appends without a target, and can empty a controlled field', async () => {
    const { act, type, text, reports } =
      await browse(`<input id=q aria-label=Filter value=old><p id=list>all</p><script>
      $('q').onkeydown = ({ key, isTrusted }) => { if (/^[é1]$/.test(key)) report(key + isTrusted) }
      $('q').oninput = () => ($('list').textContent = $('q').value ? 'only ' + $('q').value : 'all again')</script>`)
    await type('"Filter"', 'é1')
    await act({ type: 'type', text: ' 中文かな👩‍👩‍👧' })
    expect(text()).toContain('only é1 中文かな👩‍👩‍👧')
    await type('"Filter"', '')
    expect(text()).toContain('all again')
    expect(reports).toEqual(['étrue', '1true'])
  })

  test('fills an editor that renders late from its own state', async () => {
    const { type, page } =
      await browse(`<div id=e contenteditable aria-label=Draft><p>An <b>old</b> one</p></div><script>
      let state = 'An old one', all = false
      $('e').onkeydown = ({ key, ctrlKey, metaKey }) => { if (key === 'a' && (ctrlKey || metaKey)) all = true }
      $('e').onbeforeinput = (event) => {
        event.preventDefault()
        state = (all ? '' : state) + (event.data ?? ''); all = false
        setTimeout(() => ($('e').textContent = state), 30)
      }</script>`)
    await type('"Draft"', 'See you at noon.')
    expect(await page().textContent('#e')).toBe('See you at noon.')
  })

  test.for([
    ['an editor that is the body of a frame', '<iframe srcdoc="<body contenteditable aria-label=F>Old"></iframe>'],
    [
      'a code editor whose text area is too small to see',
      `<div><textarea aria-label=F style="width: 1px; padding: 0; border: 0" oninput="$('v').textContent = value"></textarea><pre id=v>Old</pre></div>`,
    ],
  ])('fills %s', async ([, page]) => {
    const { type, text } = await browse(page!)
    await type('textbox "F"', 'New')
    expect(text()).toContain(': New')
    expect(text()).not.toContain('Old')
  })

  test('puts lines into a box that Enter would send, and refuses them in a field of one line', async () => {
    const { type, refused, page, reports } = await browse(
      `<textarea aria-label=Chat onkeydown="event.key === 'Enter' && report('sent')"></textarea><input aria-label=Title>`,
    )
    await type('"Chat"', 'one\n\ttwo')
    expect(await page().inputValue('textarea')).toBe('one\n\ttwo')
    expect(await refused({ type: 'type', on: '"Title"', text: 'go\n' })).toContain('holds one line')
    expect(reports).toEqual([])
  })

  test('waits for a mask that resets soon after focus', async () => {
    const { type } = await browse(`<input id=p aria-label=Postcode><script>
      const show = (digits) => { $('p').value = '__-___'.replace(/_/g, () => digits.shift() ?? '_'); const at = ($('p').value + '_').indexOf('_'); $('p').setSelectionRange(at, at) }
      $('p').onfocus = () => setTimeout(show, 80, [])
      $('p').oninput = () => show($('p').value.match(/\\d/g) ?? [])</script>`)
    expect(await type('"Postcode"', '12345')).toContain('"12-345"')
  })

  test('tries once more when text is lost, and then fails without giving a secret away', async () => {
    const { refused, reports } = await browse(
      `<input type=password aria-label=PIN oninput="if (value.length === 6) { report('reset'); value = value.slice(0, 3) }">`,
    )
    const error = await refused({ type: 'type', on: '"PIN"', text: '918273' })
    expect(error).toContain('did not keep')
    expect(error).not.toContain('918')
    expect(reports).toEqual(['reset', 'reset'])
  })

  test.for([
    ['rewrites the text', `<input aria-label=F onkeyup="if (value === 'jan 5') value = '2031-01-05'">`, 'jan 5'],
    [
      'turns it into a tag',
      `<div><span id=t></span><input aria-label=F oninput="if (value.endsWith(',')) { $('t').append(value); value = '' }"></div>`,
      'red,',
    ],
    [
      'draws a placeholder over the field',
      '<div style="position: relative"><input aria-label=F><span style="position: absolute; inset: 0">Name</span></div>',
      'Ada',
    ],
    ['unlocks it on focus', '<input aria-label=F readonly onfocus="readOnly = false">', 'Ada'],
  ])('is no error when the page %s', async ([, page, text]) => {
    const session = await browse(page!)
    await session.type('"F"', text!)
    expect(session.text()).toMatch(/2031-01-05|red,|: Ada/)
  })

  test('does not mistake the field that had the focus for one under its placeholder', async () => {
    const { type, text } = await browse(
      '<input aria-label=A autofocus value=mine><div style="position: relative"><input aria-label=B><span style="position: absolute; inset: 0">B</span></div>',
    )
    await type('textbox "B"', 'new')
    expect(text()).toMatch(/"A".*: mine\n.*"B".*: new/)
  })

  test.for([
    [
      'a dialog that leaving the last field opens',
      `<input autofocus onblur="onblur = null; alert('Wrong')"><input aria-label=F>`,
      'dialog opened',
    ],
    [
      'text that is lost though the label has it too',
      `<label>F max 10 <input aria-label=F oninput="value = ''"></label>`,
      'did not keep',
    ],
    ['a slider that takes no text', '<div role=slider aria-label=F aria-valuenow=20 tabindex=0>o</div>', 'arrow keys'],
    ['too few boxes', '<input aria-label=F maxlength=1>', 'Only 1 characters fit'],
  ])('is an error for %s', async ([, page, error]) => {
    const { refused } = await browse(page!)
    expect(await refused({ type: 'type', on: '"F"', text: '10' })).toContain(error)
  })

  test('leaves nothing old in an editor whose first select-all takes one paragraph', async () => {
    const { type, page } =
      await browse(`<div id=e contenteditable aria-label=Draft><p>First part</p><p>Second part</p></div><script>
      let last
      $('e').onkeydown = (event) => {
        const isAll = event.key === 'a' && (event.ctrlKey || event.metaKey)
        if (isAll && !last) { event.preventDefault(); getSelection().selectAllChildren($('e').lastElementChild) }
        if (!/Control|Meta/.test(event.key)) last = isAll
      }</script>`)
    await type('"Draft"', 'New')
    expect((await page().innerText('#e')).trim()).toBe('New')
  })

  test('spreads a number over boxes of unequal length', async () => {
    const { type, text } = await browse(
      '<p><input aria-label=Area maxlength=3><input maxlength=3><input maxlength=4></p>',
    )
    await type('"Area"', '2025550143')
    expect(text()).toMatch(/: 202\n.*: 555\n.*: 0143/)
  })

  test('refuses what cannot take text, and leaves it alone', async () => {
    const { refused, text, reports } =
      await browse(`<input aria-label=A value=one readonly><fieldset disabled><input aria-label=B value=two></fieldset>
      <button onclick="report('pressed')">C</button><input aria-label=D maxlength=6>`)
    expect(await refused({ type: 'type', on: '"A"', text: 'x' })).toContain('read-only')
    expect(await refused({ type: 'type', on: '"B"', text: 'x' })).toContain('disabled')
    expect(await refused({ type: 'type', on: '"C"', text: 'x y' })).toContain('not a field')
    expect(await refused({ type: 'type', on: '"D"', text: 'far too long' })).toContain('Only 6 characters')
    expect(text()).toMatch(/: one\n[^]*: two\n/)
    expect(reports).toEqual([])
  })

  test.for([
    ['at once', 'box.oninput = () => box.nextElementSibling?.focus()'],
    ['after a render', 'box.oninput = () => setTimeout(() => box.nextElementSibling?.focus(), 40)'],
    ['never', ''],
  ])('enters a code in boxes that move the focus %s, and submit on the last digit', async ([, advance]) => {
    const { type, text, page } = await browse({
      '/': `<form action=/in>${'<input name=d maxlength=1 aria-label=Digit>'.repeat(6)}</form><script>
        const boxes = [...document.forms[0].elements]
        for (const box of boxes) { ${advance} }
        oninput = () => boxes.every(({ value }) => value) && document.forms[0].submit()</script>`,
      '/in': `<script>document.write('Code ' + new URLSearchParams(location.search).getAll('d').join(''))</script>`,
    })
    await type('"Digit"', '493817')
    expect(page().url()).toContain('d=4&d=9&d=3&d=8&d=1&d=7')
    expect(text()).toMatch(/\?d=\[secret\]\n[^]*Code \[secret\]/)
  })

  test('sets dates, times and ranges as values, with events, and refuses what does not fit', async () => {
    const { type, refused, reports } =
      await browse(`<form onchange="report(event.target.value)"><input type=date aria-label=Day required>
      <input type=time aria-label=At><input type=range aria-label=Level step=10><input type=month aria-label=Fixed value=2030-01 oninput="value = '2030-01'"></form>`)
    await type('"Day"', '2031-03-09')
    await type('"At"', '17:45')
    await type('"Level"', '70')
    expect(await refused({ type: 'type', on: '"Day"', text: '9/3/2031' })).toContain('2031-03-09')
    expect(reports).toEqual(['2031-03-09', '17:45', '70'])
    expect(await refused({ type: 'type', on: '"Fixed"', text: '2031-05' })).toContain('put the field "Fixed" back')
  })
})

test('a form that the browser refuses to send says why', async () => {
  const { click, text } = await browse('<form><input aria-label=Email type=email value=nope><button>Go</button></form>')
  await click('"Go"')
  expect(text()).toMatch(/"Email" \[invalid: .*@/)
})

test('press repeats, takes chords under their common names, and names a key that does not exist', async () => {
  const { act, type, refused, page } = await browse('<input aria-label=F>')
  await type('"F"', 'abcdef')
  await act({ type: 'press', key: 'backspace', times: 2 })
  await act({ type: 'press', key: 'Shift+Left' })
  await act({ type: 'press', key: '+' })
  expect(await refused({ type: 'press', key: 'Shift+Banana' })).toContain('There is no key')
  await act({ type: 'press', key: 'KeyZ' })
  expect(await page().inputValue('input')).toBe('abc+z')
  await act({ type: 'press', key: 'ctrl+A' })
  await act({ type: 'press', key: 'Delete' })
  expect(await page().inputValue('input')).toBe('')
})

describe('select', () => {
  test('goes by value, then by label, never by a part of one, and survives a render from state', async () => {
    const { act, type, click, refused, reports } =
      await browse(`<select id=s aria-label=Plan><option value=a>Pro Plus<option value=Pro>Legacy<option value=c>Pro<option disabled>Max</select>
      <input aria-label=Other oninput="$('s').value = state"><button onclick="report($('s').value)">Send</button>
      <script>let state = 'a'; $('s').onchange = () => (state = $('s').value)</script>`)
    await act({ type: 'select', on: '"Plan"', option: 'Pro' })
    await type('"Other"', 'x')
    await click('"Send"')
    expect(reports).toEqual(['Pro'])
    expect(await refused({ type: 'select', on: '"Plan"', option: 'Plus' })).toContain('"Pro Plus", "Legacy"')
    expect(await refused({ type: 'select', on: '"Plan"', option: 'Max' })).toContain('disabled')
  })

  test('fails when the page takes the choice back after asking its server', async () => {
    const { refused } = await browse({
      '/': `<select aria-label=Size onchange="fetch('/stock').then(() => (this.value = 'S'))"><option>S<option>L</select>`,
      '/stock': slowly(150, ''),
    })
    expect(await refused({ type: 'select', on: '"Size"', option: 'L' })).toContain('took the choice back')
  })

  test('adds to the choices of a list that takes several', async () => {
    const { act } = await browse('<select multiple aria-label=Tags><option selected>a<option>b<option>c</select>')
    expect(await act({ type: 'select', on: '"Tags"', option: 'c' })).toContain('"a", "c"')
  })

  const dropdown = (
    role: string,
    onChoice: string,
  ) => `<main><div id=box role=combobox aria-label=Owner tabindex=0>Nobody</div></main><script>
    $('box').onclick = () => setTimeout(() => {
      const list = document.body.appendChild(document.createElement('ul'))
      list.innerHTML = ['Kim Lee', 'Kim'].map((name) => '<li ${role}>' + name + '</li>').join('')
      list.onclick = ({ target }) => { ${onChoice}; list.remove() }
    }, 120)</script>`

  test.for(['role=option', ''])('opens a list that is mounted elsewhere (%s), chooses and reads back', async (role) => {
    const { act } = await browse(dropdown(role, `$('box').textContent = target.textContent`))
    expect(await act({ type: 'select', on: '"Owner"', option: 'Kim' })).toContain('now shows "Kim"')
  })

  test('says so when a list ticks the option and stays open', async () => {
    const { act, text } =
      await browse(`<div role=combobox aria-expanded=false onclick="this.ariaExpanded = true; $('l').hidden = false">Labels
      <div id=l role=listbox hidden><a href=# data-value=1 onclick="className = 'item checked'">bug</a></div></div>`)
    expect(await act({ type: 'select', on: 'Labels', option: 'bug' })).toContain('It is ticked. The list is still open')
    expect(text()).toContain('link "bug" [looks selected]')
  })

  test('chooses from a list that was opened a step earlier', async () => {
    const { act, click } = await browse(
      dropdown('role=option', `$('box').textContent = target.textContent`).replace(
        'tabindex=0',
        'onmousedown="this.ariaExpanded = true"',
      ),
    )
    await click('"Owner"')
    expect(await act({ type: 'select', on: '"Owner"', option: 'Kim' })).toContain('now shows "Kim"')
  })

  test.for([
    [
      'a list box ignores the choice',
      '<div role=listbox aria-label=Owner><p role=option>Kim Lee<p role=option>Kim</div>',
    ],
    ['a dropdown falls back to another option', dropdown('role=option', `$('box').textContent = 'Kim Lee'`)],
  ])('fails when %s', async ([, page]) => {
    const { refused } = await browse(page!)
    expect(await refused({ type: 'select', on: '"Owner"', option: 'Kim' })).toContain('The option was clicked, but')
  })

  test('fails when such a list ignores the choice', async () => {
    const { refused } = await browse(dropdown('role=option', ''))
    expect(await refused({ type: 'select', on: '"Owner"', option: 'Kim' })).toContain('still shows "Nobody"')
  })

  test('types into a dropdown that lists only what is searched for', async () => {
    const { act, reports } =
      await browse(`<input id=c role=combobox aria-label=City aria-controls=l><div id=l role=listbox></div><script>
      $('c').oninput = () => ($('l').innerHTML = $('c').value.length > 2 ? '<p role=option>Porto Alegre<p role=option>Porto' : '')
      $('l').onclick = ({ target }) => { report(($('c').value = target.textContent)); $('l').innerHTML = '' }</script>`)
    await act({ type: 'select', on: '"City"', option: 'Porto' })
    expect(reports).toEqual(['Porto'])
  })
})
