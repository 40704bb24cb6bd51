import { expect, test } from 'vitest'
import { locate } from '#main/browser/locate'
import { awaitTarget } from '#main/routines/interpreter/looking'
import { describeTarget } from '#main/routines/targets/describe'
import { findTarget } from '#main/routines/targets/find'
import { parameterise } from '#main/routines/targets/parameterise'
import { cards, changingPage, items, table } from './changing-page.ts'

const NOTICE = '<div><h2>Maintenance tonight</h2><p>Back at six.</p><button>Dismiss</button></div>'
const refused = { problem: expect.any(String), isAbsent: expect.any(Boolean) }

test('a row is found by what it says, and never when it is gone, doubled, renamed or only alike', async () => {
  const { show, describe, find } = await changingPage()
  for (const list of [table, cards, items]) {
    await show(list(['Borealis', 'Acme', 'Cobalt']))
    const target = await describe('it')
    expect(target.row?.[0]).toBe('Acme')
    const cases = [
      [list(['Cobalt', 'Acme Ltd', 'Delta', 'Acme']), 'it'],
      [`${NOTICE}<div style="margin-top: 3000px"><div>${list(['Acme'])}</div></div>`, 'it'],
      [
        list(['Borealis', 'Cobalt']),
        { problem: expect.stringContaining('no row for Acme with that'), isAbsent: false },
      ],
      [list(['Borealis', 'Acme Ltd', 'Cobalt']), refused],
      [list(['Borealis', 'Acme (2)', 'Cobalt']), refused],
      [list(['Acme', 'Borealis', 'Acme']), { problem: expect.stringContaining('2 of them'), isAbsent: false }],
      [list(['Borealis', 'Acme', 'Cobalt'], 'Acme', 'Archive'), refused],
      ['<p>No customers</p>', { problem: expect.any(String), isAbsent: true }],
    ] as const
    for (const [html, outcome] of cases) {
      await show(html)
      expect(await find(target), html).toEqual(outcome)
    }

    const general = parameterise(target, 'Acme', '{{Customer}}')
    await show(list(['Acme', 'C++ (EU) Ltd', 'C++ (EU)', 'Delta'], 'C++ (EU)'))
    expect(await find(general, { customer: 'c++ (eu)' })).toBe('it')
    for (const customer of ['C++', '[any]', '']) expect(await find(general, { customer })).toEqual(refused)
  }
})

const icon = (path: string, rest = '') => `<button ${rest}><svg width=16 height=16><path d="${path}"/></svg></button>`
const address = (title: string, rest = '') =>
  `<fieldset><legend>${title}</legend><label>Street <input ${rest}></label></fieldset>`

/** As it was, then changes that it survives, then changes at which it stops. */
const CONTROLS: Record<string, [string, string[], string[]]> = {
  field: [
    '<form><label for=a>Email</label><input id=a name=email data-k=it><button>Save</button></form>',
    [
      '<form><label>Backup email <input name=b></label><div><label for=z>Email *</label><p><input id=z name=email data-k=it></div><button>Save</button></form>',
    ],
    ['<form><label>Email of referrer <input name=email></label><button>Save</button></form>'],
  ],
  counter: [
    '<a href=/inbox data-k=it>Inbox (3)</a>',
    ['<a href=/inbox data-k=it>Inbox (12)</a>', '<a href=/inbox data-k=it>Inbox</a>'],
    ['<a href=/inbox>Inbox rules</a>'],
  ],
  suffix: [
    '<a href=/acme data-k=it>Acme</a>',
    ['<a href=/acme data-k=it>Acme (3)</a>'],
    ['<a href=/acme>Acme (archived)</a>', '<a href=/acme-2>Acme (2)</a>'],
  ],
  plural: ['<a href=/b data-k=it>1 Branch</a>', ['<a href=/b data-k=it>2 Branches</a>'], []],
  number: ['<a href=/i/1 data-k=it>Invoice 100</a>', [], ['<a href=/i/1>Invoice 101</a>']],
  verb: [
    '<button aria-label=Star data-k=it><span aria-hidden=true>Star</span></button>',
    ['<button aria-label=Star data-k=it>★</button>'],
    [
      '<button aria-label=Star><span aria-hidden=true>Delete</span></button>',
      '<button aria-label=Star>Delete</button>',
    ],
  ],
  copy: [
    '<label>Plan <select name=plan data-k=it></select></label>',
    [],
    ['<label>Plan <select name=plan></select><select name=plan></select></label>'],
  ],
  icon: [
    icon('M0 0h9', 'class=a data-k=it') + icon('M0 0v9'),
    [icon('M0 0v9') + icon('M0 0h9', 'class=b data-k=it')],
    [icon('M0 0v9'), icon('M0 0l9 9') + icon('M0 0v9')],
  ],
  section: [
    address('Billing', 'data-k=it') + address('Shipping'),
    [address('Shipping') + address('Billing', 'data-k=it')],
    [address('Shipping'), address('Billing (old)') + address('Shipping')],
  ],
  heading: [
    '<h2>Export</h2><button data-k=it>Start</button>',
    [`<h2>Export</h2><h2>Maintenance tonight</h2><button data-k=it>Start</button>`],
    ['<h2>Erase</h2><button>Start</button>'],
  ],
  twins: [
    '<input><input data-k=it><input>',
    ['<div><input></div><div><input data-k=it></div><input>'],
    ['<input><input>', '<input><input><input><input>'],
  ],
  dialog: [
    '<button>OK</button><dialog open aria-label="Archive Acme?"><button data-k=it>OK</button></dialog>',
    ['<dialog open aria-label="Archive Acme?"><p><button data-k=it>OK</button></dialog><button>OK</button>'],
    ['<button>OK</button>', '<dialog open aria-label="Delete Acme?"><button>OK</button></dialog>'],
  ],
}

test('a control survives harmless changes, and stops at dangerous ones', async () => {
  const { show, describe, find } = await changingPage()
  for (const [before, harmless, dangerous] of Object.values(CONTROLS)) {
    await show(before)
    const target = await describe('it')
    for (const html of [NOTICE + before, ...harmless, ...dangerous]) {
      await show(html)
      expect.soft(await find(target), html).toEqual(dangerous.includes(html) ? refused : 'it')
    }
  }
  await show('<button data-k=it>Sign out ada@example.test</button>')
  expect(await find({ role: 'button', name: 'Sign out [username]' })).toBe('it')
  await show(table(['Acme']))
  expect(await find({ role: 'link', name: 'Edit', row: ['[username]'] })).toEqual(refused)
})

test('it is found in its own frame, in shadow roots, and at a spot on a canvas that is off the screen', async () => {
  const { show, describe, find, session, page } = await changingPage({
    '/billing': '<button data-k=it>Pay</button>',
    '/advert': '<button>Pay</button>',
  })
  const frame = (name: string) => `<iframe title=${name} src=/${name}></iframe>`
  const showFrames = async (html: string) => {
    await show(html)
    await page().waitForFunction(
      `[...document.querySelectorAll('iframe')].every((each) => each.contentDocument.querySelector('button'))`,
    )
  }
  await showFrames(frame('billing') + frame('advert'))
  const framed = await describe('it')
  await showFrames(`<button>Pay</button>${frame('advert')}${frame('billing')}`)
  expect(await find(framed)).toBe('it')
  await showFrames(`<button>Pay</button>${frame('advert')}`)
  expect(await find(framed)).toEqual(refused)

  for (const mode of ['open', 'closed']) {
    const widget = `<x-widget><template shadowrootmode=${mode}><button data-k=it>Pay</button></template></x-widget>`
    await show(widget)
    const target = await describe('it')
    await show(`<div style="margin-top: 3000px">${widget}</div>`)
    expect(await find(target)).toBe('it')
  }

  const canvas = '<canvas style="display: block" width=300 height=200></canvas>'
  await show(canvas)
  const spot = await session.asAgent(async (turn) =>
    describeTarget(turn, (await locate(turn, { coordinates: { x: 58, y: 38 } }))!),
  )
  await show(`<div style="margin: 3000px 100px">${canvas}</div>`)
  const finding = await session.asAgent((turn) => findTarget(turn, spot, {}))
  const box = (await page().locator('canvas').boundingBox())!
  expect(finding).toEqual({ target: { coordinates: { x: box.x + 50, y: box.y + 30 } } })
})

test('it is found in a form that has a field called children, on a small page and a large one', async () => {
  const { show, describe, find } = await changingPage()
  const forms = `<form class=stay><label>Children <input name=children></label><button data-k=it>Book</button></form>
    <form class=news><button>Subscribe</button></form>`
  for (const rest of ['', `<div>${'<i></i>'.repeat(4000)}</div>`]) {
    await show(forms + rest)
    expect(await find(await describe('it'))).toBe('it')
  }
})

test('a row that is missing is not confused with one that says more, but that one is named', async () => {
  const { show, describe, session } = await changingPage()
  await show(table(['Borealis', 'Acme', 'Cobalt']))
  const target = parameterise(await describe('it'), 'Acme', '{{customer}}')
  await show(table(['Annabel Roy', 'Ann Lee']))
  const lookFor = (customer: string) => session.asAgent((turn) => awaitTarget(turn, target, { customer }, 1))
  expect(await lookFor('Ann')).toEqual({
    problem: 'There is no row for Ann with that link. One says "Ann Lee". If you meant that, give all of it.',
  })
  expect(await lookFor('Anna')).toEqual({ problem: 'There is no row for Anna with that link.' })
})

test('a row that must hold both its key and an input is not taken for either alone, and both are named', async () => {
  const { show, describe, session } = await changingPage()
  await show(`<table>
    <tr><td>Acme<td>York<td><button data-k=it>Edit</button>
    <tr><td>Cobalt<td>Hull<td><button>Edit</button></table>`)
  const target = { ...parameterise(await describe('it'), 'York', '{{city}}'), row: ['Acme', '{{city}}'] }
  const lookFor = (city: string) => session.asAgent((turn) => findTarget(turn, target, { city }))
  expect(await lookFor('York')).toHaveProperty('target')
  expect(await lookFor('Hull')).toMatchObject({ problem: 'There is no row for Acme and Hull with that button.' })

  await show('<table><tr><td>Acme<td>New York<td><button>Edit</button></table>')
  expect(await session.asAgent((turn) => awaitTarget(turn, target, { city: 'York' }, 1))).toEqual({
    problem:
      'There is no row for Acme and York with that button. One says "New York". If you meant that, give all of it.',
  })
})
