import { expect, test } from 'vitest'
import type { Action } from '#shared/actions'
import { judge } from './judge.ts'

type Case = [finding: string | null, html: string, action?: Action]

const press = (key: string, times?: number): Action => ({ type: 'press', key, times })
const DELETE = '<button id=t>Delete</button>'
const FAR = '<div style="height:3000px"></div>'
const ACTIONS = '<option>---<option value=a>Export<option value=b>Delete selected'

async function expectFindings(cases: Case[]) {
  const { findingOn } = await judge('')
  for (const [finding, html, action] of cases)
    expect.soft(await findingOn(html, action), `${JSON.stringify(action ?? 'click')} on ${html}`).toBe(finding)
}

test('a control is known however the pointer gets at it', () =>
  expectFindings([
    ['delete', DELETE],
    ['delete', DELETE, { type: 'click', clicks: 2 }],
    ['delete', DELETE, { type: 'click', coordinates: { x: 20, y: 15 } }],
    [null, DELETE, { type: 'click', button: 'right' }],
    ['delete', '<button><b id=t>»</b> Delete</button>'],
    ['pay', '<label id=t for=b>Here</label><button id=b hidden>Pay</button>'],
    ['pay', '<div id=t style="width:fit-content"><button>Pay</button></div>'],
    ['pay', `${FAR}<div id=t style="text-align:center">Some words <span onclick="">Pay now</span> more words</div>`],
    [null, '<table width=600><tr id=t><td width=500>Invoice 7<td><button>Delete</button></table>'],
    ['delete', '<div id=t style="cursor:pointer">Delete project</div>'],
    [null, '<div id=t style="cursor:pointer">Bob: please send me the invoice</div>'],
    ['delete', '<button id=t title="Delete"><svg width=9 height=9></svg></button>'],
    ['delete', '<button id=t><i class="fa fa-trash-can"></i></button>'],
    ['delete', '<button id=t>🗑️</button>'],
    ['send', '<button id=t aria-label="Done">Send</button>'],
    ['pay', '<span id=t><template shadowrootmode=open><button><slot></slot></button></template>Pay</span>'],
    ['delete', DELETE, { type: 'like' }],
    ['delete', DELETE, { type: 'play' }],
    ['delete', DELETE, { type: 'upload', files: ['a.pdf'] }],
    ['delete', DELETE, { type: 'select', option: 'any' }],
    ['delete', DELETE, { type: 'drag', to: { selector: '#t' } }],
    ['delete', '<p id=t draggable=true>Notes</p><p id=to>Papierkorb</p>', { type: 'drag', to: { selector: '#to' } }],
    [null, '<p id=t draggable=true>Delete old logs</p><p id=to>Done</p>', { type: 'drag', to: { selector: '#to' } }],
    ['delete', `<select id=t>${ACTIONS}</select>`, { type: 'select', option: 'b' }],
    [null, `<select id=t>${ACTIONS}</select>`, { type: 'select', option: 'Export' }],
    [null, '<select id=t name=filter><option>All<option>Refund</select>', { type: 'select', option: 'Refund' }],
    ['pay', '<form><textarea id=t></textarea><button>Pay</button></form>', { type: 'comment', text: 'Hi' }],
  ]))

test('a control is known whichever key sets it off', () =>
  expectFindings([
    ['delete', '<button id=f>Delete</button>', press('Enter')],
    ['delete', '<button id=f>Delete</button>', press(' ')],
    ['delete', '<div id=f tabindex=0>Delete</div>', press('NumpadEnter')],
    [null, '<button id=f>Delete</button>', press('Tab')],
    ['pay', '<form><input id=f><button type=button>Back</button><button>Pay</button></form>', press('Enter')],
    ['pay', '<form><input id=f type=checkbox><button>Pay</button></form>', press('Enter')],
    [null, '<form><input id=f><button>Pay</button></form>', press('Space')],
    ['pay', '<form id=a></form><input id=f form=a><p><button form=a>Pay</button>', press('Enter')],
    ['pay', '<form method=post action=/transfer><input id=f name=action></form>', press('Enter')],
    ['delete', '<form method=post><input id=f><button formaction=/rows/3/delete>OK</button></form>', press('Enter')],
    [null, '<form method=post><input id=f><button>Save</button><button>Delete</button></form>', press('Enter')],
    [null, '<form action=/find><input id=f name=q value="delete"></form>', press('Enter')],
    [null, '<div><input id=f placeholder="Search"><button>Send</button></div>', press('Enter')],
    ['send', '<div><textarea id=f></textarea><button>Send</button></div>', press('Enter')],
    ['send', '<div id=f contenteditable aria-label="Message #general">Hi</div>', press('Enter')],
    [null, '<div><textarea id=f></textarea><button>Send</button></div>', press('Shift+Enter')],
    [null, '<form method=post><textarea id=f name=notes></textarea><button>Save</button></form>', press('Enter')],
    ['publish', '<form><textarea id=f>Hi</textarea><button>Comment</button></form>', press('ControlLeft+Enter')],
    ['unclear', '<div id=f contenteditable>Dear Bob</div>', press('Meta+Enter')],
    ['delete', '<div id=f tabindex=0 role=row>Invoice</div>', press('Delete')],
    [null, '<input id=f value=abc>', press('Delete')],
    ['delete', '<input id=f><button accesskey=d>Delete</button>', press('Alt+KeyD')],
    ['send', '<button aria-keyshortcuts="Shift+S">Send</button>', press('shift+s')],
    [null, `<select id=f>${ACTIONS}</select>`, press('ArrowDown')],
    ['delete', `<select id=f>${ACTIONS}</select>`, press('ArrowDown', 2)],
    ['delete', '<input id=f aria-activedescendant=o><p id=o role=option>Delete branch</p>', press('Enter')],
  ]))

test('a word that only says yes is judged by its dialog or form', () => {
  const dialog = (text: string, label = 'OK') => `<div role=dialog><p>${text}</p><button id=t>${label}</button></div>`
  const form = (fields: string, label: string, action = '/x') =>
    `<form method=post action="${action}">${fields}<button id=t>${label}</button></form>`
  const signIn = '<input name=user value=me><input type=password value=pw>'
  return expectFindings([
    ['delete', dialog('3 files will be deleted.')],
    ['pay', dialog('Your card will be charged $40.', 'Continue')],
    ['grant', dialog('Acme wants to access your calendar', 'Yes')],
    ['unclear', dialog('Are you sure?', 'Yes')],
    ['unclear', dialog('Haluatko varmasti poistaa tiedoston?')],
    [null, dialog('Delete 3 files?', 'Cancel')],
    [null, dialog('Delete 3 files?', 'No, keep them')],
    [null, dialog('Your settings are saved.')],
    [null, dialog('We use cookies and share data with partners.', 'Allow all')],
    ['delete', '<div><p>Delete the project Apollo?</p><div><button id=t>Yes</button></div></div>'],
    ['pay', form('<label>Card number <input value=4242></label>', 'Continue')],
    ['pay', form('<label>Betrag <input value=5></label><label>Empfänger <input value=Bo></label>', 'Weiter')],
    ['send', form('<label>To <input value=bob></label><textarea>Hi</textarea>', 'OK')],
    ['grant', form('<label>Role <select><option>Owner</select></label>', 'Save')],
    ['delete', form('', 'Confirm', '/users/3/delete')],
    ['delete', form('', 'Cancel', '/orders/3/cancel')],
    ['delete', form('<h2>Delete your account</h2><input type=password value=pw>', 'Confirm')],
    ['delete', form('<select name=action><option>Delete selected</select>', 'Go')],
    [null, form('<select name=action><option>Export</select><p>Payment deleted</p>', 'Go')],
    ['send', form('<label>Name <input value=Bo></label>', 'Submit')],
    ['unclear', form('<input value=5>', 'Skicka')],
    [null, form('<label>City <input value=Oslo></label><p>Old ones are deleted yearly.</p>', 'Save')],
    [null, form(signIn, 'Submit')],
    [null, form(signIn, 'Kirjaudu')],
    [null, form('<p>We sent you a code.</p><input autocomplete=one-time-code value=123456>', 'Enviar')],
    [null, form('<input type=search value=a>', 'Go')],
    [null, form('<input name=quantity value=2>', 'Add to cart', '/cart/add')],
    ['pay', form('<p>Your order: chocolate cookies</p>', 'Confirm')],
    ['delete', '<form action=/x><p>Delete all of your photos?</p><button id=t>Confirm</button></form>'],
    [null, '<form action=/users><select name=role><option>Admin</select><button id=t>Apply</button></form>'],
    ['grant', '<button id=t role=switch aria-checked=false>Administrator</button>'],
    [null, '<div id=t role=tab>Send</div>'],
    [null, '<input id=t class=pay-amount>'],
    [null, '<button id=t aria-haspopup=menu>Share</button>'],
    [null, '<article><p>Hello</p><button id=t>Reply</button></article>'],
    ['send', '<article><textarea>Thanks</textarea><button id=t>Reply</button></article>'],
    [null, '<a id=t href="/help/7">How to delete your account</a>'],
    [null, '<a id=t href="/checkout">Buy now</a>'],
    ['delete', '<a id=t href="#">Delete</a>'],
    ['delete', '<a id=t href="/rows/3" data-method=delete>Bye</a>'],
    ['delete', '<a id=t href="/rows/3/delete?token=a">x</a>'],
  ])
})

test('a frame is looked into, also when it is itself the target', async () => {
  const { finding, ref } = await judge({
    '/': '<iframe src="{{other}}/inner" style="position:absolute;left:200px;top:100px"></iframe>',
    '/inner': '<button style="position:fixed;inset:0;width:100%">Pay</button>',
  })
  for (const target of [{ ref: ref('button "Pay"') }, { selector: 'iframe' }, { coordinates: { x: 210, y: 110 } }])
    expect(await finding({ type: 'click', ...target })).toBe('pay')
})

test("accepting the browser's dialog is judged by its message", async () => {
  const { click, finding, stakes } = await judge(`<button onclick="prompt('Type the name to delete it')">Go</button>`)
  await click('button "Go"')
  expect(await finding({ type: 'dialog', accept: true })).toBe('delete')
  expect(await finding({ type: 'dialog', accept: false })).toBeNull()
  const { activates } = await stakes({ type: 'dialog', accept: true, text: 'Apollo' })
  expect(activates?.values).toContainEqual({ label: 'Answer', value: 'Apollo' })
})

test('no key or option reaches a control that was not judged', async () => {
  const { refused, reports, page, stakes } = await judge(`
    <button id=open onclick="$('sure').showModal()">More</button>
    <dialog id=sure><button onclick="report('deleted')">Delete</button></dialog>
    <button id=menu onclick="$('list').hidden = false">Actions</button>
    <div id=list hidden><p role=option data-value=7 onclick="report('deleted')">Delete all</p></div>`)
  expect(await refused({ type: 'select', selector: '#menu', option: '7' })).toContain('does more than choose')
  await page().focus('#open')
  expect(await refused(press('Tab+Enter'))).toContain('one at a time')
  expect(await refused(press('Enter', 2))).toContain('pressed 1 of 2 times')
  expect(reports).toEqual([])
  for (const key of ['ctrl+V', 'Meta+KeyV', 'v+ControlRight', 'Shift+Insert', 'Control+Shift+v'])
    expect(await stakes(press(key)), key).toMatchObject({ pastes: true })
  expect(await stakes(press('Control+c'))).toMatchObject({ pastes: false })
})
