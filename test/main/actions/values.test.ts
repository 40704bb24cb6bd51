import { describe, expect, test } from 'vitest'
import { browse, slowly } from '#test/support/session'

const form = (field: string) =>
  `<form onsubmit="report(f.value); return false"><input id=f aria-label=F ${field}><input aria-label=Next><button>Save</button></form>`

describe('a value is written as its field wants it', () => {
  test.for<[string, Record<string, string>]>([
    ['number', { '19,99': '19.99', '1.234,50': '1234.50', "−1'234.5": '-1234.5', '007': '007', '48.137': '48.137' }],
    ['date', { '31.03.2026': '2026-03-31', 'March 9, 2031': '2031-03-09' }],
    ['time', { '5:45 pm': '17:45', '9.05': '09:05' }],
    ['datetime-local', { '31.03.2026 17:45:00': '2026-03-31T17:45' }],
    ['month', { '3/2031': '2031-03', 'March 2032': '2032-03' }],
  ])('%s', async ([inputType, values]) => {
    const { type, page } = await browse(form(`type=${inputType}`))
    for (const [given, held] of Object.entries(values)) {
      await type('"F"', given)
      expect(await page().inputValue('#f')).toBe(held)
    }
  })

  test.for([
    ['number', '1,234', 'Write 1234 or 1,2340'],
    ['number', '12 apples', 'is not a number'],
    ['date', '03/04/2026', '3 April 2026 or 4 March 2026'],
    ['time', '530', 'is not a time'],
  ])('a %s field is not given %s', async ([inputType, text, reason]) => {
    const { refused, page } = await browse(form(`type=${inputType}`))
    expect(await refused({ type: 'type', on: '"F"', text })).toContain(reason)
    expect(await page().inputValue('#f')).toBe('')
  })

  test('at the caret too', async () => {
    const { act, page } = await browse(form('type=number autofocus'))
    await act({ type: 'type', text: '19,99' })
    expect(await page().inputValue('#f')).toBe('19.99')
  })
})

describe('a field that changes the meaning fails the step', () => {
  test.for([
    [`oninput="value = value.replace(',', '')"`, '19,99', '"19,99" became "1999"'],
    [`oninput="value = value.replace('-', '')"`, '-3', '"-3" became "3"'],
    [`oninput="value = Number(value)"`, '007', 'holds "7"'],
    [`type=date onchange="value = '2026-03-30'"`, '2026-03-29', 'became "2026-03-30"'],
  ])('as it is typed: %s', async ([field, text, reason]) => {
    const { refused } = await browse(form(field!))
    expect(await refused({ type: 'type', on: '"F"', text })).toContain(reason)
  })

  test.for([
    ['onblur', { type: 'click', on: '"Save"' }],
    ['onblur', { type: 'type', on: '"Next"', text: 'x' }],
    ['onblur', { type: 'press', key: 'Tab' }],
    ['onchange', { type: 'press', key: 'Enter' }],
  ] as const)('as it is left (%s, %j), and nothing is sent until the decider insists', async ([event, action]) => {
    const { type, click, refused, reports } = await browse(form(`${event}="value = Math.round(value)"`))
    await type('"F"', '19.99')
    expect(await refused(action)).toContain('"19.99" became "20"')
    expect(reports).toEqual([])
    await click('"Save"')
    expect(reports).toEqual(['20'])
  })

  test('as its server answers, after it was left', async () => {
    const { type, refused } = await browse({
      '/': form(`onblur="fetch('/round').then(() => (value = Math.round(value)))"`),
      '/round': slowly(150, ''),
    })
    await type('"F"', '19.99')
    expect(await refused({ type: 'type', on: '"Next"', text: 'x' })).toContain('"19.99" became "20"')
  })

  test('without showing a secret', async () => {
    const { type, refused } = await browse(form('type=password onblur="value = value.slice(0, 4)"'))
    await type('"F"', 'plum-Harbour')
    const error = await refused({ type: 'click', on: '"Save"' })
    expect(error).toContain('cut the text')
    expect(error).not.toContain('plum')
  })
})

test('a harmless reformat on leaving is reported, and the click goes through', async () => {
  const { type, click, reports } = await browse(form(`onblur="value = Number(value).toLocaleString('de')"`))
  await type('"F"', '1234.50')
  expect(await click('"Save"')).toContain('"1234.50" became "1.234,5"')
  expect(reports).toEqual(['1.234,5'])
})

test('what a click or a key does to the field on purpose is no alteration', async () => {
  const { act, type, click, page } = await browse(`<input id=f aria-label=F type=number>
    <button onclick="f.value++">More</button><button onmousedown="f.value--">Less</button>`)
  for (const change of [() => click('"More"'), () => click('"Less"'), () => act({ type: 'press', key: 'ArrowUp' })]) {
    await type('"F"', '5')
    await change()
    expect(await page().inputValue('#f')).not.toBe('5')
  }
})

test('nor is what typing into a linked field does to it', async () => {
  const { type, page } = await browse(
    '<input id=f aria-label=Net><input aria-label=Gross oninput="f.value = value / 2">',
  )
  await type('"Net"', '5')
  await type('"Gross"', '12')
  expect(await page().inputValue('#f')).toBe('6')
})

describe('two options of one name', () => {
  test('are told apart by their group or their value', async () => {
    const { act, refused, reports } = await browse(`<select aria-label=City onchange="report(value)"><option>None
      <optgroup label=Illinois><option value=il>Springfield</optgroup><option value=ma>Springfield
      <option value=p>Paris<option value=p>Paris</select>`)
    const choice = { type: 'select', on: '"City"' }
    expect(await refused({ ...choice, option: 'Springfield' })).toContain('give "Illinois > Springfield", or give "ma"')
    for (const option of ['Illinois > Springfield', 'ma', 'Paris']) await act({ ...choice, option })
    expect(reports).toEqual(['il', 'ma', 'p'])
  })

  test('in a custom list that has neither, by their refs', async () => {
    const { act, refused, reports } = await browse(`<div role=listbox aria-label=Owner>
      <p role=option onclick="report('first')">Kim<p role=option onclick="report('second')">Kim</div>`)
    const error = await refused({ type: 'select', on: '"Owner"', option: 'Kim' })
    await act({ type: 'click', ref: /or click \[ref=(\w+)/.exec(error)![1] })
    expect(reports).toEqual(['second'])
  })
})

test('a field that is rewritten late stops the next step, however it was left', async () => {
  const { type, click, act, refused, reports, page } = await browse(`<h1>Order</h1>${form('')}`)
  await type('"F"', '19.99')
  await act({ type: 'click', selector: 'h1' })
  await type('"Next"', 'x')
  await page().evaluate('f.value = Math.round(f.value)')
  expect(await refused({ type: 'click', on: '"Save"' })).toContain('"19.99" became "20"')
  expect(reports).toEqual([])
  await click('"Save"')
  expect(reports).toEqual(['20'])
})

test('an editor may curl quotes, is reported if it changes words, and fails the step if it changes a figure', async () => {
  const { type, refused } = await browse(`<div contenteditable aria-label=Note role=textbox oninput="
    innerText = innerText.replace(/'/g, '’').replace('teh', 'the').replace('1.50', '150');
    getSelection().selectAllChildren(this); getSelection().collapseToEnd()"></div>`)
  expect(await type('"Note"', "It's 12,5 m\nlong")).not.toContain('holds')
  expect(await type('"Note"', 'Ask teh\nowner')).toMatch(/holds "Ask the/)
  expect(await refused({ type: 'type', on: '"Note"', text: 'Pay 1.50\ntoday' })).toContain('changed the value')
})

describe('select', () => {
  const dropdown = (onclick: string) => `<button id=c aria-label=Owner aria-haspopup=listbox aria-controls=l
      onclick="l.hidden = false; ariaExpanded = true">Nobody</button>
    <ul id=l role=listbox hidden onclick="${onclick}"
      onmouseover="for (const each of children) each.ariaSelected = each === event.target">
      <li role=option aria-selected=true>Ann<li role=option>Kim</ul>`

  test('does not take a highlighted option for a chosen one', async () => {
    const working = await browse(
      dropdown('report(c.innerText = event.target.innerText); hidden = true; c.ariaExpanded = false'),
    )
    const choice = { type: 'select', selector: '#c', option: 'Ann' }
    await working.act(choice)
    expect(await working.act(choice)).toContain('chosen already')
    expect(working.reports).toEqual(['Ann'])

    const broken = await browse(dropdown(''))
    for (const option of ['Ann', 'Kim'])
      expect(await broken.refused({ ...choice, option })).toContain('was clicked, but')
  })

  test.for([
    ['a search box', '<input oninput="load(value)">'],
    ['none', ''],
  ])('finds an option on a later page of a list with %s', async ([, box]) => {
    const { act, refused, reports } = await browse({
      '/': `<select id=s hidden></select><div role=combobox aria-label=Owner aria-controls=l onclick="popup.hidden = false; ariaExpanded = true; load('')">Nobody</div>
        <div id=popup hidden style="position: absolute">${box}<ul id=l role=listbox style="height: 80px; overflow: auto"
          onscroll="scrollTop + clientHeight >= scrollHeight - 5 && more()"
          onclick="report(s.nextSibling.innerText = event.target.innerText); popup.hidden = true; s.nextSibling.ariaExpanded = false"></ul></div>
        <script>let left
          const load = (text) => { l.innerHTML = ''; left = Array.from({ length: 40 }, (_, n) => 'User ' + n).filter((each) => each.includes(text)); more() }
          const more = () => fetch('/page').then(() => l.insertAdjacentHTML('beforeend', left.splice(0, 10).map((each) => '<li role=option>' + each).join('')))</script>`,
      '/page': '',
    })
    await act({ type: 'select', selector: '#s', option: 'User 37' })
    expect(reports).toEqual(['User 37'])
    expect(await refused({ type: 'select', on: '"Owner"', option: 'User 40' })).toContain('There is no option')
  })
})
