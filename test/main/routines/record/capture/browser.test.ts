import { decode } from 'jpeg-js'
import { describe, expect, it, vi } from 'vitest'
import { startRecorder } from '#main/routines/record/capture/recorder'
import { needsDisplay } from '#test/support/display'
import { leaksIn } from '#test/support/leaks'
import { browse } from '#test/support/session'
import { demonstrate, sentencesOf } from './demonstrate.ts'
import { handsOn } from './hands.ts'

const button = (name: string, then = '') => `<button onclick="report('${name}'); ${then}">${name}</button>`
const TABS = {
  '/': `<a href=/help target=_blank>Help</a> ${button('Connect', "window.open('/consent')")} ${button('Home')}`,
  '/help': button('Helpful'),
  '/consent': button('Allow', 'window.close()'),
  '/list': `${button('Mark')} <a href=/help>On</a>`,
}

it('lets a page ask before its tab is closed, and records only the closing', async () => {
  const { person, session, reports, finish, replaysAlike } = await demonstrate({
    '/': `<a href=/form target=_blank>Form</a> ${button('Home')}`,
    '/form': button('Edit', 'onbeforeunload = (event) => event.preventDefault()') + button('More'),
  })
  const { tabs } = session.workspace
  await person.click('text=Form')
  await person.arrives('/form')
  await person.click('text=Edit')
  await person.send({ kind: 'tab', index: 1, close: true })
  expect(tabs.current.prompts.current).toMatchObject({ type: 'beforeunload' })
  await person.send({ kind: 'answer', answer: { kind: 'cancel' } })
  await person.click('text=More')
  await expect.poll(() => reports).toEqual(['Edit', 'More'])
  await person.send({ kind: 'tab', index: 1, close: true })
  await person.send({ kind: 'answer', answer: { kind: 'dialog' } })
  await expect.poll(() => tabs.all).toHaveLength(1)
  await person.click('text=Home')
  await expect.poll(() => reports).toContain('Home')

  expect(sentencesOf(await finish()).slice(1)).toEqual([
    'Click the button "Edit"',
    'Click the button "More"',
    'Close tab 1',
    'Click the button "Home"',
  ])
  await replaysAlike()
})

it('records and replays tabs, popups, the address bar and Back', async () => {
  const { person, session, origin, finish, replaysAlike } = await demonstrate(TABS)
  await person.click('text=Connect')
  await person.arrives('/consent')
  await person.click('text=Allow')
  await expect.poll(() => session.workspace.tabs.all).toHaveLength(1)
  await person.click('text=Help')
  await person.arrives('/help')
  await person.click('text=Helpful')
  await person.send({ kind: 'tab', index: 0, close: false })
  await person.click('text=Home')
  await person.send({ kind: 'tab', index: 1, close: true })
  await person.send({ kind: 'new_tab' })
  await person.send({ kind: 'navigate', url: `${origin}/list` })
  await person.arrives('/list')
  await person.click('text=On')
  await person.arrives('/help')
  await person.click('text=Helpful')
  await person.send({ kind: 'history', go: 'back' })
  await person.arrives('/list')
  await person.click('text=Mark')

  expect(sentencesOf(await finish()).map((each) => each.replace(origin, ''))).toMatchInlineSnapshot(`
    [
      "Click the button "Connect"",
      "Click the button "Allow"",
      "Click the link "Help"",
      "Click the button "Helpful"",
      "Switch to tab 0",
      "Click the button "Home"",
      "Close tab 1",
      "Open /list",
      "Click the link "On"",
      "Click the button "Helpful"",
      "Go back",
      "Click the button "Mark"",
    ]
  `)
  await replaysAlike()
})

it('keeps a password out of every move, file and keyframe, even when the page shows it', async () => {
  const [password, card] = ['Zq7-marker-pass', '4111111111111111']
  const { person, finish, moves, keyframe, written } = await demonstrate({
    '/': `<form action=/in method=post><input name=user aria-label=Username>
      <input id=pw type=password aria-label=Password> <button type=button onclick="$('pw').type = 'text'">Show</button>
      <button>Sign in</button></form>`,
    '/in': '<input aria-label=Number> <button>Keep</button>',
  })
  await person.click('[name=user]')
  await person.type('kim')
  await person.press('Tab')
  await person.type(password.slice(0, 9))
  await person.click('text=Show')
  await person.click('#pw')
  await person.press('End')
  await person.type(password.slice(9))
  const { x, y } = await person.hover('#pw')
  await person.click('text=Sign in')
  await person.arrives('/in')
  await person.click('input')
  await person.type(card.slice(0, 10))
  await expect.poll(async () => (await moves()).at(-1)).toMatchObject({ entry: 'secret', target: { name: 'Number' } })
  expect(leaksIn(await written(), card)).toEqual([])
  await person.type(card.slice(10))
  await person.click('text=Keep')

  const all = await finish()
  expect(sentencesOf(all)).toMatchInlineSnapshot(`
    [
      "Type "kim" into the field "Username"",
      "Fill the field "Password" with the password",
      "Click the button "Show"",
      "Fill the field "Password" with the password",
      "Click the button "Sign in"",
      "Type a secret into the field "Number"",
      "Click the button "Keep"",
    ]
  `)
  const text = await written()
  expect([...leaksIn(text, password), ...leaksIn(text, card)]).toEqual([])
  const { data, width } = decode(await keyframe(all.find(({ sentence }) => sentence.includes('Sign in'))!.keyframe))
  expect(data[(Math.round(y) * width + Math.round(x)) * 4]).toBeLessThan(100)
})

it('takes nothing from before its start or after its end, and nothing that a script does', async () => {
  const { session } = await browse(
    `${button('Before')} ${button('During', 'this.previousElementSibling.click()')} ${button('After')}`,
  )
  const person = handsOn(session, (input) => session.input(input))
  await session.handControlTo('person')
  await person.click('text=Before')
  const onChange = vi.fn()
  const recorder = await startRecorder(session, { onChange })
  await expect(startRecorder(session)).rejects.toThrow('being recorded already')
  await person.click('text=During')
  const moves = await recorder.stop()
  onChange.mockClear()
  await person.click('text=After')
  expect(await (await startRecorder(session)).stop()).toEqual([])
  expect(sentencesOf(moves)).toEqual(['Click the button "During"'])
  expect(await recorder.stop()).toEqual(moves)
  expect(onChange).not.toHaveBeenCalled()
})

describe('in a real window', () => {
  needsDisplay()

  it('records input that does not pass through the live view, and goes on in the right tab', async () => {
    const { person, session, origin, finish, replaysAlike } = await demonstrate(TABS, { browser: { kind: 'window' } })
    const home = person.page()
    await home.click('text=Connect')
    await person.arrives('/consent')
    await person.page().click('text=Allow')
    await expect.poll(() => session.workspace.tabs.all).toHaveLength(1)
    await home.click('text=Help')
    await person.arrives('/help')
    const help = person.page()
    await home.bringToFront()
    await home.click('text=Home')
    await help.close()
    await home.goto(`${origin}/list`)
    await home.click('text=Mark')

    expect(sentencesOf(await finish()).map((each) => each.replace(origin, ''))).toMatchInlineSnapshot(`
      [
        "Click the button "Connect"",
        "Click the button "Allow"",
        "Switch to tab 0",
        "Click the link "Help"",
        "Switch to tab 0",
        "Click the button "Home"",
        "Close tab 1",
        "Open /list",
        "Click the button "Mark"",
      ]
    `)
    await replaysAlike()
  })
})
