import { setTimeout as delay } from 'node:timers/promises'
import { decode } from 'jpeg-js'
import { expect, test } from 'vitest'
import { browse } from '#test/support/session'

const FIELD = `<input style="position: fixed; inset: 0" onmousedown="report([event.isTrusted, event.x, event.y, event.button])" onchange="report(value)">`

test('clicks, types and presses with trusted input, and takes a picture of the viewport', async () => {
  const { session, reports } = await browse(FIELD)
  await session.click({ x: 30, y: 9 })
  await session.type('abcé')
  await session.press({ key: 'Backspace', times: 2 })
  await session.press({ key: 'Enter' })
  expect(reports).toEqual(['true,30,9,0', 'ab'])
  const { data, ...shot } = await session.screenshot()
  expect(shot).toEqual({ format: 'jpeg', width: 1280, height: 800 })
  expect(decode(data)).toMatchObject({ width: 1280, height: 800 })
})

test('refuses the agent while the person drives, and can be stopped twice', async () => {
  const { session, reports } = await browse(FIELD)
  await session.handControlTo('person')
  for (const attempt of [
    () => session.click({ x: 9, y: 9 }),
    () => session.type('a'),
    () => session.press({ key: 'a' }),
    () => session.screenshot(),
  ]) {
    await expect(attempt()).rejects.toThrow('The person is driving')
  }
  expect(reports).toEqual([])
  await session.handControlTo('agent')
  await session.click({ x: 9, y: 9 })
  expect(reports).toHaveLength(1)
  await session.stop()
  await session.stop()
  await expect(session.click({ x: 9, y: 9 })).rejects.toThrow('has ended')
})

test("merges the person's moves, so that a click waits behind at most two", async () => {
  const { session, reports } = await browse(
    `<script>let moves = 0; onmousemove = () => void moves++; onmousedown = ({ x }) => report([x, moves <= 3])</script>`,
  )
  await session.handControlTo('person')
  const moves = Array.from({ length: 500 }, (_, x) => session.input({ kind: 'move', x, y: 9, modifiers: [] }))
  await Promise.all([
    ...moves,
    session.input({ kind: 'button', x: 600, y: 9, button: 'left', down: true, clicks: 1, modifiers: [] }),
  ])
  expect(reports).toEqual(['600,true'])
})

test("the person's drag works with HTML drag and drop", async () => {
  const { session, reports } = await browse(`<div draggable=true style="height: 99px">Card</div>
    <div style="height: 99px" ondragover="return false" ondrop="report('dropped')"></div>`)
  await session.handControlTo('person')
  const press = { kind: 'button', x: 50, button: 'left', clicks: 1 } as const
  await session.input({ ...press, y: 50, down: true, modifiers: [] })
  for (const y of [70, 120, 150]) await session.input({ kind: 'move', x: 50, y, modifiers: [] })
  await session.input({ ...press, y: 150, down: false, modifiers: [] })
  await expect.poll(() => reports).toEqual(['dropped'])
})

test('lets go of what the person still holds at the hand-back', async () => {
  const { session, reports } = await browse(
    `<script>onkeyup = ({ key }) => report(key); onmouseup = () => report('button')</script>`,
  )
  await session.handControlTo('person')
  await session.input({ kind: 'button', x: 9, y: 9, button: 'left', down: true, clicks: 1, modifiers: ['Shift'] })
  await session.handControlTo('agent')
  expect(reports.sort()).toEqual(['Shift', 'button'])
})

test('a viewer gets a frame at whatever moment of a navigation it arrives', async () => {
  const { session, url, otherOrigin } = await browse('<p>Still')
  for (let ms = 0; ms < 60; ms += 2) {
    const arriving = session.workspace.tabs.current.navigate(ms % 4 ? url : otherOrigin)
    await delay(ms)
    const frames = session.frames(new AbortController().signal)[Symbol.asyncIterator]()
    expect((await frames.next()).value).toMatchObject({ width: 1280 })
    await Promise.all([frames.return?.(), arriving])
  }
})

test('a viewer that takes no frames holds up nothing, and then gets the newest', async () => {
  const { session, click } = await browse(
    `<button onclick="document.body.style.background = ['red', 'lime', 'blue'][n++]">Paint</button><script>let n = 0</script>`,
  )
  const follow = () => session.frames(new AbortController().signal)[Symbol.asyncIterator]()
  const isBlue = ({ base64 }: { base64: string }) =>
    decode(Buffer.from(base64, 'base64'))
      .data.subarray(-4, -1)
      .every((level, channel) => (channel === 2 ? level > 200 : level < 50))
  const [slow, quick] = [follow(), follow()]
  await slow.next()
  for (let count = 0; count < 3; count++) await click('"Paint"')
  while (!isBlue((await quick.next()).value));
  expect(isBlue((await slow.next()).value)).toBe(true)
})
