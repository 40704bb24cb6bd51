import { describe, expect, test } from 'vitest'
import type { Client } from '#shared/commands/client'
import { INK, inkIn } from '#test/support/ink'
import { leaksIn } from '#test/support/leaks'
import { serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { inTurn, runEngine, vaultEngine } from './run-engine.ts'

const ASK = { type: 'ask_person', reason: 'Please sign in' }
const PASSWORD = 'Zq7k2w pw&7 ü!'
const at = (x: number, y: number) => `style="position: fixed; left: ${x}px; top: ${y}px; width: 200px; height: 30px"`
const FIELD = `<input type=password aria-label=Password ${at(0, 0)}>`

/** Repeats what its `field()` holds in every way that a page can, on each key and once more when asked. */
const ECHO = `<style>[type=text], #log, #log::after { ${INK} } #log { margin-top: 200px } #log::after { content: attr(title) }</style>
  <button id=show ${at(0, 50)} onclick="field().type = 'text'; save()">Show</button>
  <button id=ask ${at(0, 100)} onclick="alert('Is it ' + field().value + '?')">Ask</button>
  <div id=log></div><script>
  const basic = (value) => btoa(String.fromCharCode(...new TextEncoder().encode('kim:' + value)))
  const save = () => Object.assign(document.createElement('a'), { href: 'data:,x', download: field().value + '.txt' }).click()
  addEventListener('input', () => {
    const { value } = field()
    if (value.length < 3) return
    $('log').append($('log').title = document.title = 'You typed ' + value, ', ')
    history.replaceState(0, '', '?' + new URLSearchParams({ next: '/?p=' + encodeURIComponent(value), auth: basic(value) }))
    console.log(value)
    throw new Error(value)
  })</script>`
const plainly = `<script>const field = () => document.querySelector('input')</script>`

/** Has the page show its secret, and tries to get at it. The select's error quotes the page. */
const PRYING = [
  { type: 'click', selector: '#show' },
  { type: 'find', text: 'pw&7' },
  { type: 'read' },
  { type: 'select', selector: '#log', option: 'none' },
  { type: 'click', selector: '#ask' },
  { type: 'dialog', accept: true },
]

/** All that the engine has written of a run, and all that it tells a client of it. */
async function traces({ client, written }: { client: Client; written: () => Promise<string> }, runId: string) {
  const events = []
  for await (const batch of client.watch('runs.events', { runId })) events.push(...batch)
  const steps = events.flatMap((event) => (event.type === 'picture' ? [event.step] : []))
  const pictures = await Promise.all(steps.map((step) => client.call('runs.picture', { runId, step })))
  return {
    text: [await written(), JSON.stringify([events, await client.call('runs.list', {})])].join('\n'),
    pictures: pictures.map(({ base64 }) => base64),
    downloads: events.flatMap((event) => (event.type === 'download' ? [event.download] : [])),
  }
}

test('a stored password that a page repeats everywhere is in nothing that is written, or sent to a model', async (context) => {
  const engine = await vaultEngine(context)
  const site = await serveSite({ '/': FIELD + plainly + ECHO })
  await engine.client.call('credentials.add', {
    name: 'site',
    origins: [site.origin],
    username: '',
    password: PASSWORD,
  })
  const script = [
    { type: 'type', selector: 'input', text: '{{secret:site.password}}' },
    ...PRYING,
    { type: 'complete' },
  ]
  const { model, requests } = await serveModel('openai-compatible', (index) => {
    const { type: tool, ...args } = script[index]!
    return { tool, args: JSON.stringify(args) }
  })
  const request = { goal: 'Sign in', url: site.url, vision: 'always', approve: 'all' } as const
  const { runId } = await engine.client.call('runs.start', { ...request, decider: { kind: 'model', model } })
  const { text, pictures, downloads } = await traces(engine, runId)

  const sent = JSON.stringify(requests)
  expect(sent).toMatch(/You typed \[secret\][^]*Is it \[secret\]/)
  expect(downloads).toMatchObject([{ name: '[secret].txt' }])
  const JPEG = /(?<=data:image\/jpeg;base64,)[^"]+/g
  expect(leaksIn(sent.replace(JPEG, '') + text, PASSWORD)).toEqual([])
  const seen = new Set([...sent.match(JPEG)!, ...pictures])
  expect(new Set(Array.from(seen, inkIn))).toEqual(new Set([0]))
})

test('the searches do find what the same page shows of a field that is no secret', async () => {
  const engine = await runEngine()
  const { run, requests, ending } = await engine.start(
    `<input aria-label=Note>${plainly}${ECHO}`,
    inTurn({ type: 'type', selector: 'input', text: PASSWORD }),
    { vision: 'always' },
  )
  await ending()
  const { text, pictures } = await traces(engine, run.id)
  for (const each of [text, requests[1]!.current_url]) expect(leaksIn(each, PASSWORD)).not.toEqual([])
  expect(inkIn(pictures.at(-1)!)).toBeGreaterThan(500)
})

describe('a password that the person typed', () => {
  test.for([
    ['a plain field', FIELD + plainly, PRYING],
    [
      'a field that was switched to text first',
      `${FIELD}${plainly}<script>setTimeout(() => (field().type = 'text'))</script>`,
      PRYING.slice(0, 2),
    ],
    [
      'a closed shadow root',
      `<div id=host></div><script>const root = $('host').attachShadow({ mode: 'closed' }); root.innerHTML = '${FIELD}<style>[type=text] { ${INK} }</style>'; const field = () => root.firstChild</script>`,
      PRYING.slice(0, 2),
    ],
  ] as const)('into %s appears nowhere, though the page shows it', async ([, form, prying]) => {
    const engine = await runEngine()
    const { run, requests, person, reaches, ending } = await engine.start(form + ECHO, inTurn(ASK, ...prying), {
      vision: 'always',
      approve: 'all',
    })
    await reaches('needs_person')
    await run.takeControl()
    await person.click(20, 15)
    await person.type(PASSWORD)
    await run.handBack(`It is ${PASSWORD}`)
    await ending()

    expect(requests[1]!.observation).toMatch(/\[filled\][^]*You typed \[secret\]/)
    expect(requests[3]!.observation).toContain('Nothing on the page matches')
    const { text } = await traces(engine, run.id)
    const sent = JSON.stringify(requests.map((request) => ({ ...request, screenshot_base64: null })))
    // The page has echoed each key, so even the shortest beginnings count.
    expect(leaksIn(sent, PASSWORD, { beginning: 4 })).toEqual([])
    expect(leaksIn(text, PASSWORD)).toEqual([])
    expect(inkIn(requests[2]!.screenshot_base64!)).toBe(0)
  })

  test('is kept out of the name of a download that starts before the hand-back', async () => {
    const { start } = await runEngine()
    const { run, person, reaches, events } = await start(FIELD + plainly + ECHO, () => ASK)
    await reaches('needs_person')
    await run.takeControl()
    await person.click(20, 15)
    await run.input({ kind: 'insert', text: PASSWORD })
    await person.click(20, 65)
    await run.handBack()
    await expect
      .poll(() => events.find((event) => event.type === 'download'))
      .toMatchObject({ download: { path: expect.stringMatching(/\[secret\]\.txt$/) } })
  })

  test('so fast that the hand-back comes before the keys have landed is still known whole', async () => {
    const { start } = await runEngine()
    const page = `<input type=password autofocus oninput="$('echo').textContent = 'Typed ' + value + '.'"><p id=echo></p>`
    const { run, requests, reaches, ending } = await start(page, (_, index) =>
      index === 0 ? ASK : { type: 'complete' },
    )
    await reaches('needs_person')
    await run.takeControl()
    await Promise.all([...Array.from(PASSWORD, (text) => run.input({ kind: 'insert', text })), run.handBack()])
    await ending()
    expect(requests[1]!.observation).toContain('Typed [secret].')
  })

  test.for([
    [
      'pasted into a field that takes the paste itself',
      `<input id=f type=password autofocus onpaste="event.preventDefault(); value = event.clipboardData.getData('text'); echo(value); value = ''">`,
    ],
    [
      'typed into the text twin of a hidden field',
      `<input id=real type=password hidden><input autofocus oninput="echo(real.value = value)">`,
    ],
  ])('or %s is known too', async ([, form]) => {
    const { start } = await runEngine()
    const page = `${form}<p id=out></p><script>const echo = (text) => ($('out').textContent = 'Got ' + text)</script>`
    const { run, requests, reaches, ending } = await start(page, (_, index) =>
      index === 0 ? ASK : { type: 'complete' },
    )
    await reaches('needs_person')
    await run.takeControl()
    await run.input({ kind: 'paste', text: PASSWORD })
    await run.handBack()
    await ending()
    expect(requests[1]!.observation).toContain('Got [secret]')
    expect(leaksIn(JSON.stringify(requests), PASSWORD)).toEqual([])
  })

  test('into a frame of another site, wrongly at first, is hidden after the page has moved on, and in later runs', async () => {
    const { start, written } = await runEngine()
    const first = await start(
      {
        '/': `<body style="margin: 0"><iframe src="{{other}}/login" style="border: 0"></iframe>`,
        '/login': `<form action=/in>${FIELD.replace('<input', '<input name=p')}</form>`,
        '/in': '<script>document.write(location.search)</script>',
      },
      (_, index) => (index === 0 ? ASK : { type: 'complete' }),
    )
    await first.reaches('needs_person')
    await first.run.takeControl()
    await first.person.click(20, 15)
    await first.person.type([
      'w',
      'r',
      'o',
      'n',
      'g',
      '9',
      ...Array<string>(6).fill('Backspace'),
      ...Array.from(PASSWORD),
      'Enter',
    ])
    await first.run.handBack()
    await first.ending()
    const later = await start(`<p>Tried wrong9, then ${PASSWORD.replace('&', '&amp;')}</p>`, () => ({
      type: 'complete',
    }))
    await later.ending()
    expect(later.requests[0]!.observation).toContain('Tried [secret], then [secret]')
    expect(leaksIn(JSON.stringify(first.requests) + (await written()), PASSWORD)).toEqual([])
  })
})

test('a password that the agent types is not journalled, and comes back to it only as its own action', async () => {
  const { start, written } = await runEngine()
  const { requests, ending } = await start('<input type=password oninput="document.title = value">', (_, index) =>
    index === 0 ? { type: 'type', selector: 'input', text: 'Made-up-4471' } : { type: 'complete' },
  )
  await ending()
  expect(requests[1]).toMatchObject({
    previous_actions: [{ text: 'Made-up-4471' }],
    observation: expect.stringContaining('Page: [secret]'),
  })
  expect(await written()).not.toContain('Made-up')
})
