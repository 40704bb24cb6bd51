import { describe, expect, test } from 'vitest'
import { browse, slowly } from '#test/support/session'
import type { Route } from '#test/support/site'

/** Ten seconds of silence, as 8-bit WAV. */
const sound: Route = (_, response) => {
  const samples = 80_000
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer)
  const parts = [
    'RIFF',
    words(36 + samples),
    'WAVEfmt ',
    words(16, 0x1_0001, 8000, 8000, 0x8_0001),
    'data',
    words(samples),
    Buffer.alloc(samples, 128),
  ]
  response.writeHead(200, { 'content-type': 'audio/wav' }).end(Buffer.concat(parts.map((part) => Buffer.from(part))))
}

describe('play', () => {
  test("starts the page's media, in a frame too, and sees it advance", async () => {
    const { act, text } = await browse({
      '/': '<iframe src="{{other}}/player"></iframe>',
      '/player': '<video controls src=/sound></video>',
      '/sound': sound,
    })
    expect(await act({ type: 'play', seconds: 0.3 })).toContain('has advanced')
    expect(text()).toContain('video [playing]')
  })

  test('presses a play button once, and not again while it plays', async () => {
    const { act, reports } = await browse({
      '/': `<div><audio id=a src=/sound></audio><button onclick="report('pressed'); a.paused ? a.play() : a.pause()">Play</button></div>`,
      '/sound': sound,
    })
    await act({ type: 'play', on: '"Play"' })
    await act({ type: 'play', on: '"Play"' })
    expect(reports).toEqual(['pressed'])
  })

  test('fails for media that is broken, or missing', async () => {
    const { act, refused } = await browse({ '/': '<video src=/missing></video>', '/none': '<p>Words' })
    expect(await refused({ type: 'play' })).toContain('does not play')
    await act({ type: 'navigate', url: '/none' })
    expect(await refused({ type: 'play' })).toContain('no video or sound')
  })
})

describe('like', () => {
  test.for([
    [
      'aria-pressed',
      `<button id=t aria-pressed=false onclick="report(1); this.ariaPressed = this.ariaPressed !== 'true'">Like</button>`,
    ],
    ['a class', `<button id=t onclick="report(1); classList.toggle('is-liked')">Like</button>`],
    [
      'a new button',
      `<button id=t onclick="report(1); outerHTML = '<button id=t onclick=report(2)>Unlike</button>'">Like</button>`,
    ],
  ])('switches on once a toggle that shows its state by %s', async ([, page]) => {
    const { act, reports } = await browse(page!)
    expect(await act({ type: 'like', selector: '#t' })).toContain('now on')
    expect(await act({ type: 'like', selector: '#t' })).toContain('on already')
    expect(reports).toEqual(['1'])
  })

  test('fails when the server has the page take it back', async () => {
    const { refused } = await browse({
      '/': `<button aria-pressed=false onclick="this.ariaPressed = true; fetch('/no').then(() => (this.ariaPressed = false))">Like</button>`,
      '/no': slowly(150, ''),
    })
    expect(await refused({ type: 'like', on: '"Like"' })).toContain('did not switch on')
  })
})

describe('comment', () => {
  const POST = `<ul id=list><li>Nice one</ul><script>function post(box) { report(box.value); $('list').insertAdjacentHTML('beforeend', '<li>' + box.value); box.value = '' }</script>`

  test.for([
    [
      'its button, not the one that also closes',
      `<form onsubmit="post(this[0]); return false"><textarea aria-label=Box></textarea><button onclick="report('closed')">Close with comment</button><button>Comment</button></form>`,
    ],
    [
      'a button beside it',
      `<div><textarea id=b aria-label=Box></textarea><div role=button onclick="post($('b'))">Reply</div></div>`,
    ],
    ['Enter', `<input aria-label=Box onkeydown="event.key === 'Enter' && post(this)">`],
  ])('sends with %s, and sees the comment appear', async ([, page]) => {
    const { act, reports } = await browse(page + POST)
    expect(await act({ type: 'comment', on: '"Box"', text: 'Nice one' })).toContain('is on the page')
    expect(reports).toEqual(['Nice one'])
  })

  test('is not fooled by a live preview, or by the same words from before', async () => {
    const { refused } = await browse(
      `<p>Nice one</p><textarea aria-label=Box oninput="$('preview').textContent = value"></textarea><p id=preview></p><button>Post</button>`,
    )
    expect(await refused({ type: 'comment', on: '"Box"', text: 'Nice one' })).toContain('has not appeared')
  })
})
