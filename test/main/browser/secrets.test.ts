import { expect, test } from 'vitest'
import { takePicture } from '#main/browser/observation/picture'
import { INK, inkIn } from '#test/support/ink'
import { browse } from '#test/support/session'

const CARD = '4000056655665556'
const boxes = (count: number, attributes = 'maxlength=1') =>
  `<input ${attributes} style="width: 40px" oninput="if (value.length >= maxLength) nextElementSibling?.focus()">`.repeat(
    count,
  )

/** A session whose person types, key by key, into whatever a selector finds in any frame or open shadow root. */
async function withPerson(pages: Parameters<typeof browse>[0]) {
  const browsing = await browse(pages)
  const { session, page } = browsing
  async function type(selector: string, text: string) {
    for (const frame of page().frames())
      if ((await frame.locator(selector).count()) > 0) await frame.locator(selector).first().selectText()
    for (const key of text) await session.input({ kind: 'insert', text: key })
  }
  async function takeOver(work: () => Promise<unknown>) {
    await session.handControlTo('person')
    await work()
    await session.handControlTo('agent')
    return session.takeSignIn()
  }
  const fillIn = (fields: Record<string, string>) =>
    takeOver(async () => {
      for (const [selector, text] of Object.entries(fields)) await type(selector, text)
    })
  return { ...browsing, type, takeOver, fillIn, redactor: session.workspace.redactor }
}

test('cards and codes are secrets with no hint from the page, and ordinary fields stay readable', async () => {
  const { fillIn, look, act, text, redactor } = await withPerson({
    '/': `<input id=a name=cardNumber><input id=b aria-label=Nummer><input id=c placeholder=CVC>
      <label>Enter the code on your phone <input id=d inputmode=numeric maxlength=6></label>
      <p id=e>${boxes(4, 'maxlength=4')}</p><fieldset id=f><legend>Check your phone</legend>${boxes(6)}</fieldset>
      <div><template shadowrootmode=open><p id=g>${boxes(4)}</p></template></div><iframe src="{{other}}/pay"></iframe>
      <input id=i aria-label=Postcode inputmode=numeric maxlength=6><input id=j aria-label="Promo code">
      <input id=k aria-label=Quantity type=number><input id=l aria-label=Parcel>
      <fieldset id=m><legend>Date of birth</legend>${boxes(6)}</fieldset><p id=n>${boxes(3, 'maxlength=2')}</p>`,
    '/pay': '<input id=h aria-label=Kartennummer>',
  })
  const secrets = {
    '#a': '1234567812345678',
    '#b': '5555 5555 5555 4444',
    '#c': '737',
    '#d': '481593',
    '#e input': CARD,
    '#f input': '902817',
    '#g input': '6420',
    '#h': '378282246310005',
  }
  const ordinary = { '#i': '560034', '#j': '771122', '#k': '250', '#l': '41111111111111110987' }
  await fillIn({ ...secrets, ...ordinary, '#m input': '090331', '#n input': '241268' })

  for (const secret of Object.values(secrets)) expect(redactor.root.text(secret)).toBe('[secret]')
  const values = Array.from((await look()).matchAll(/\[ref=\w+\]: (\d+)$/gm), ([, value]) => value)
  expect(values).toEqual([...Object.values(ordinary), ...Array.from('090331'), '24', '12', '68'])
  expect(text().match(/\[filled\]/g)).toHaveLength(5 + 4 + 6 + 4)
  await act({ type: 'read' })
  // The address is left out, as its port can hold any digits.
  expect(text().replace(/^URL: .*/m, '')).not.toMatch(/5566|5555|737|9 0 2/)
  expect(redactor.text('ending in 5556')).toBe('ending in 5556')
})

test('a code is known when its boxes take the keys or a paste themselves, or only show what one field holds', async () => {
  const { session, page, takeOver, type, look, redactor, origin } = await withPerson(`
    <p id=keys onkeydown="event.preventDefault(); event.target.value = event.key; event.target.nextElementSibling?.focus()">${boxes(4)}</p>
    <p id=pasted onpaste="event.preventDefault(); remove()">${boxes(6)}</p>
    <input id=one name=otp style="opacity: 0" oninput="$('slots').innerHTML = value.replace(/./g, '<p>$&</p>')"><div id=slots></div>`)
  const signIn = await takeOver(async () => {
    await page().focus('#keys input')
    await page().keyboard.type('6420')
    await page().focus('#pasted input')
    await session.input({ kind: 'paste', text: '902817' })
    await type('#one', '481593')
  })
  expect(signIn).toEqual({ origin })
  expect(redactor.root.text('6420, 902817')).toBe('[secret], [secret]')
  expect(await look()).not.toMatch(/: \d$/m)
})

test('a row whose first box is concealed is masked whole', async () => {
  const { session, page, look } = await browse(`<p>${boxes(6, '')}</p>`)
  await page().focus('input')
  await session.asAgent(async (turn) => turn.tell(await turn.document(), 'concealFocused'))
  await page().keyboard.type('481593')
  expect((await look()).match(/\[filled\] \[ref=\w+\]$/gm)).toHaveLength(6)
})

test('every beginning is hidden once a page has echoed the keys, and only then', async () => {
  const { fillIn, look, act, refused, text } = await withPerson({
    '/': `<input type=password oninput="$('hint').textContent = 'Your password is ' + value.length + ' long'">
      <p id=hint></p><a href=/>Forgot password</a>`,
    '/echo': `<input type=password oninput="document.title = value.slice(0, 5); history.replaceState(0, '', '?q=' + value.slice(0, 7))
      $('log').insertAdjacentHTML('beforeend', '<li>Typed ' + value)"><ul id=log></ul><p>That is incorrect</p>`,
  })
  await fillIn({ input: 'password123' })
  expect(await look()).toMatch(/Your password is 11 long[^]*Forgot password/)

  await act({ type: 'navigate', url: '/echo' })
  await fillIn({ input: 'correct-horse' })
  expect(await look()).toMatch(/Page: \[secret\]\nURL: .*\?q=\[secret\]\n[^]*That is incorrect/)
  expect(text()).not.toMatch(/\bcor/)
  expect(await refused({ type: 'wait', text: 'Typed corr', ms: 1 })).toContain('did not appear')
})

test('a takeover tells of its sign-in', async () => {
  const { fillIn, takeOver, type, act, page, origin, otherOrigin } = await withPerson({
    '/': `<input type=search value=lamps><iframe src="{{other}}/frame"></iframe><input id=card name=cc-number><input id=cvc type=password name=cvc>`,
    '/frame': `<script>origin = 'https://bank.example'</script>
      <form><input id=who value=prefilled><input id=pass type=password><input id=code name=totp></form>`,
    '/first': `<form action=/second><input type=email value=kim@example.com><button>Next</button></form>`,
    '/second': '<input type=password>',
    '/change': `<form><input autocomplete=username value=anna hidden>${'<input type=password>'.repeat(3)}</form>`,
  })
  const inFrame = { origin: otherOrigin, username: 'prefilled', password: 'Right-1' }
  expect(await takeOver(() => type('#pass', 'Wrong-0').then(() => type('#pass', 'Right-1')))).toEqual(inFrame)
  expect(await fillIn({})).toBeNull()
  expect(await fillIn({ '#card': CARD, '#cvc': '737' })).toBeNull()
  expect(await fillIn({ '#code': '481593' })).toEqual({ origin: otherOrigin })
  expect(await fillIn({ '#pass': 'Right-1', '#who': 'kim', '#code': '902817' })).toEqual({
    ...inFrame,
    username: 'kim',
  })

  await act({ type: 'navigate', url: '/second' })
  expect(await fillIn({ input: 'Alone-2' })).toEqual({ origin, username: '', password: 'Alone-2' })
  await act({ type: 'navigate', url: '/first' })
  const inTwoSteps = await takeOver(async () => {
    await page().click('button')
    await page().waitForURL(/second/)
    await type('input', 'Second-3')
  })
  expect(inTwoSteps).toEqual({ origin, username: 'kim@example.com', password: 'Second-3' })

  await act({ type: 'navigate', url: '/change' })
  expect(
    await fillIn({ 'input:nth-child(2)': 'Old-4', 'input:nth-child(3)': 'New-5', 'input:nth-child(4)': 'New-5' }),
  ).toEqual({ origin, username: 'anna', password: 'New-5' })
})

test('a picture leaves out a secret wherever it is drawn, and nothing else', async () => {
  const secret = 'Zq7k2w-marker'
  const places = [
    `<p aria-hidden=true>${secret}</p>`,
    `<p class=after data-text=${secret}></p>`,
    `<p>${secret.replace(/./g, '<span>$&</span>')}</p>`,
    `<p style="display: flex; gap: 30px">${secret.replace(/..?/g, '<b>$&</b>')}</p>`,
    `<p>${secret.slice(0, 8)}…</p>`,
    `<button aria-label=Copy>${secret}</button>`,
    `<input aria-label=Note placeholder=${secret}>`,
    `<textarea>${'\n'.repeat(7000)}${secret}</textarea><script>document.querySelector('textarea').scrollTop = 1e7</script>`,
    `<svg height=40><text y=30 fill=currentColor>${secret}</text></svg>`,
    `<div><template shadowrootmode=closed>${secret}</template></div>`,
    `<p style="position: absolute; top: 3000px; width: 9px; height: 9px"><i style="position: fixed; top: 0; right: 0">${secret}</i></p>`,
    `<iframe src="{{other}}/frame" height=90></iframe>`,
  ]
  const style = `<style>*, ::placeholder { ${INK}; margin: 4px } .after::after { content: attr(data-text) }</style>`
  const { session, page } = await browse({ '/': style + places.join(''), '/frame': style + secret })
  const ink = async () => inkIn((await session.asAgent(takePicture)).data)
  const { redactor } = session.workspace

  redactor.add('Another-secret-5')
  const unmasked = await ink()
  expect(unmasked).toBeGreaterThan(places.length * 500)
  redactor.add(secret)
  expect(await ink()).toBe(0)
  await page().evaluate(`document.body.insertAdjacentHTML('afterbegin', '<p>Ordinary words</p>')`)
  expect(await ink()).toBeGreaterThan(500)
})
