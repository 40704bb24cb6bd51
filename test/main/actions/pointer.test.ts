import { describe, expect, test, vi } from 'vitest'
import { browse } from '#test/support/session'

const BUY = `<button onclick="report('bought')">Buy</button>`

describe('click', () => {
  test.for([
    [
      'a consent layer',
      `<div style="position: fixed; inset: 0" onclick="report('layer')"><p style="margin-top: 300px">We use cookies</div>`,
      'We use cookies',
    ],
    ['a modal dialog', `<dialog id=d aria-label=Offer>Hello</dialog><script>$('d').showModal()</script>`, 'Offer'],
    ['a frame', '<iframe title=Consent style="position: fixed; inset: 0; width: 100%"></iframe>', 'Consent'],
    [
      'what the pointer itself brings up',
      `<div id=tip hidden style="position: fixed; inset: 0" onmousedown="report('tip')">A tip</div><script>onmouseover = () => ($('tip').hidden = false)</script>`,
      'A tip',
    ],
  ])('sends nothing to a target under %s, and names that', async ([, cover, name]) => {
    const { refused, reports } = await browse(BUY + cover)
    expect(await refused({ type: 'click', on: '"Buy"' })).toMatch(new RegExp(`covered by .*${name}`))
    expect(reports).toEqual([])
  })

  test('says so when the target moves away between the press and the release', async () => {
    const { act, reports } = await browse(
      `<button onmousedown="this.style.marginLeft = '300px'" onclick="report('bought')">Buy</button>`,
    )
    expect(await act({ type: 'click', on: '"Buy"' })).toContain('moved away')
    expect(await act({ type: 'click', on: '"Buy"' })).not.toContain('moved away')
    await expect.poll(() => reports).toEqual(['bought'])
  })

  test('swallows no later click when a dialog has cut in just before the press', async () => {
    const { act, refused, session, reports } = await browse(
      `${BUY}<button style="position: fixed; inset: 200px; width: 100px; height: 100px" onclick="report('other')">Other</button>`,
    )
    const { document, cdp } = session.workspace.tabs.current
    const [call, devTools] = [document!.call.bind(document), await cdp]
    const expression = `alert('Still there?'); document.body.style.paddingTop = '100px'`
    vi.spyOn(document!, 'call').mockImplementation((name, ...args) => {
      if (name === 'guardPress') void devTools.send('Runtime.evaluate', { expression })
      return call(name, ...args)
    })
    expect(await refused({ type: 'click', on: '"Buy"' })).toContain('Still there?')
    await act({ type: 'dialog', accept: true })

    await session.click({ x: 250, y: 250 })
    await expect.poll(() => reports).toEqual(['other'])
  })

  test("sends nothing to a frame's button under its parent's banner", async () => {
    const { refused, reports } = await browse({
      '/': '<iframe src="{{other}}/in"></iframe><div style="position: fixed; inset: 0">Banner</div>',
      '/in': BUY,
    })
    expect(await refused({ type: 'click', on: '"Buy"' })).toContain('Banner')
    expect(reports).toEqual([])
  })

  test.for([
    [
      'three screens down, on a page that scrolls smoothly',
      `<style>html { scroll-behavior: smooth }</style><div style="height: 2400px"></div>${BUY}`,
    ],
    [
      'under a sticky header and footer',
      `<div style="position: fixed; inset: 0 0 30%; background: red"></div><div style="margin: 1500px 0">${BUY}</div>`,
    ],
    ['half covered', `${BUY}<div style="position: fixed; inset: 0 auto 0 0; width: 34px"></div>`],
    [
      'far to the side in a scroller',
      `<div style="overflow: auto; width: 200px"><div style="margin-left: 3000px">${BUY}</div></div>`,
    ],
    [
      'that wraps over two lines',
      `<p style="width: 300px; text-indent: 260px; line-height: 5"><a href=# onclick="report('bought')">Buy now</a></p>`,
    ],
    [
      'with another button at its centre',
      `<div role=button aria-label=Buy onclick="report('bought')" style="width: 60px; padding: 40px"><button onclick="report('inner')">Other</button></div>`,
    ],
  ])('reaches a target %s', async ([, page]) => {
    const { act, click, reports } = await browse(page!)
    await act({ type: 'find', text: 'Buy' })
    await click('"Buy')
    expect(reports).toEqual(['bought'])
  })

  test('refuses a disabled control, and reports a checkbox that the page keeps off', async () => {
    const { refused } = await browse(
      `<div role=button aria-disabled=true>Next</div><label><input type=checkbox onclick="return false">Keep</label>`,
    )
    expect(await refused({ type: 'click', on: '"Next"' })).toContain('disabled')
    expect(await refused({ type: 'click', on: '"Keep"' })).toContain('left the checkbox "Keep" off')
  })

  test('has buttons and counts', async () => {
    const { act, reports } = await browse(
      `<button ondblclick="report('double')" oncontextmenu="report('right'); return false">It</button>`,
    )
    await act({ type: 'click', on: '"It"', clicks: 2 })
    await act({ type: 'click', on: '"It"', button: 'right' })
    expect(reports).toEqual(['double', 'right'])
  })
})

describe('targets', () => {
  test('a selector reaches shadow roots and frames, and must mean one element', async () => {
    const { act, refused, reports } = await browse({
      '/': `<div><template shadowrootmode=closed><button id=deep onclick="report(id)">Deep</button></template></div>
        <a class=twin href=#>A</a><a class=twin href=#>B</a><iframe src="{{other}}/in"></iframe>`,
      '/in': '<button id=framed onclick="report(id)">Framed</button>',
    })
    await act({ type: 'click', selector: '#deep' })
    await act({ type: 'click', selector: '#framed' })
    expect(reports).toEqual(['deep', 'framed'])
    expect(await refused({ type: 'click', selector: '.twin' })).toContain('matches 2 elements')
    expect(await refused({ type: 'click', selector: '#none' })).toContain('Nothing matches')
    expect(await refused({ type: 'click', selector: 'a[' })).toContain('not a valid CSS selector')
  })

  test('coordinates are used as they are, also in a frame', async () => {
    const { act, refused, reports } = await browse({
      '/': `<body style="margin: 0"><canvas onclick="report([event.x, event.y])"></canvas><iframe src="{{other}}/in" style="position: fixed; left: 400px; border: 0"></iframe>`,
      '/in': '<input style="width: 200px; height: 100px" onchange="report(value)">',
    })
    await act({ type: 'click', coordinates: { x: 31, y: 77 } })
    await act({ type: 'type', coordinates: { x: 450, y: 50 }, text: 'hi' })
    await act({ type: 'press', key: 'enter' })
    expect(reports).toEqual(['31,77', 'hi'])
    expect(await refused({ type: 'click', coordinates: { x: 5000, y: 5 } })).toContain('outside the viewport')
  })
})

test('hover opens a menu after its delay, and shows controls that were transparent', async () => {
  const { act, click, reports } = await browse(`<style>li button { opacity: 0 } li:hover button { opacity: 1 }</style>
    <div onmouseenter="setTimeout(() => ($('m').hidden = false), 250)" onmouseleave="$('m').hidden = true">Account<a id=m hidden href=# onclick="report('billing')">Billing</a></div>
    <li>Row <button onclick="report('edit')">Edit</button></li>`)
  await act({ type: 'hover', on: 'Account' })
  await click('link "Billing"')
  await click('"Edit"')
  expect(reports).toEqual(['billing', 'edit'])
})

describe('scroll', () => {
  const tall = `${'<p style="height: 90px">Line</p>'.repeat(60)}<p>The end</p>`

  test.for([
    ['the page', tall],
    [
      'the largest scroller of a page that does not',
      `<body style="display: flex; height: 700px"><nav style="overflow: auto; width: 99px">${'<p>Side</p>'.repeat(99)}</nav><main style="overflow: auto; flex: 1">${tall}</main>`,
    ],
    [
      'a scroller under a header, though the page moves a little too',
      `<header style="height: 60px"></header><main style="height: 100vh; overflow: auto">${tall}</main>`,
    ],
    ['a frame that fills the page', '<iframe src="{{other}}/tall" style="width: 100%; height: 700px"></iframe>'],
    [
      'a dialog over a locked page',
      `<body style="overflow: hidden; height: 9000px"><div style="position: fixed; inset: 50px; overflow: auto">${tall}</div>`,
    ],
  ])('with no target moves %s', async ([, page]) => {
    const { act, text } = await browse({ '/': page!, '/tall': tall })
    expect(await act({ type: 'scroll', direction: 'down' })).toMatch(/moved [1-7]\d\d px/)
    await act({ type: 'scroll', y: 'bottom' })
    expect(text()).toContain('The end')
    expect(await act({ type: 'scroll', direction: 'down' })).toContain('as far as it goes')
  })

  test('turns the wheel where nothing has a scroll bar', async () => {
    const { act, reports } = await browse('<canvas width=1000 height=700 onwheel="report(event.deltaY)"></canvas>')
    await act({ type: 'scroll', direction: 'up', amount: 120 })
    await expect.poll(() => reports).toEqual(['-120'])
  })

  test('waits for what an endless list loads', async () => {
    const { act, text } = await browse(`${tall}<p id=edge>…</p><script>
      new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && setTimeout(() => ($('edge').textContent = 'More rows'), 200)).observe($('edge'))</script>`)
    await act({ type: 'scroll', y: 'bottom' })
    expect(text()).toContain('More rows')
  })
})

describe('drag', () => {
  test('reaches a target that its list has scrolled out of sight', async () => {
    const items = Array.from(
      { length: 20 },
      (_, index) => `<p id=i${index} style="user-select: none">Item ${index}</p>`,
    ).join('')
    const { act, reports } = await browse(
      `<div style="height: 150px; overflow: auto" onmouseup="report(event.target.id)">${items}</div>`,
    )
    await act({ type: 'drag', selector: '#i0', to: { selector: '#i12' } })
    expect(reports).toEqual(['i12'])
  })

  test('draws a stroke through the points on its way', async () => {
    const { act, reports } = await browse(`<canvas onmousemove="event.buttons && way.push(event.x + ',' + event.y)"
      onmouseup="report([...new Set(way)].join(' '))"></canvas><script>way = []</script>`)
    const start = { coordinates: { x: 50, y: 50 } }
    await act({
      type: 'drag',
      ...start,
      to: start,
      via: [
        { x: 0, y: 30 },
        { x: 30, y: 30 },
        { x: 0, y: 0 },
      ],
    })
    await expect.poll(() => reports).toEqual(['50,80 80,80 50,50'])
  })

  const board = `<div id=card style="cursor: grab; user-select: none; width: 99px">Card</div><div id=bin style="margin: 1400px 0 200px; padding: 40px">Bin</div>`

  test.for([
    [
      'HTML drag and drop',
      `card.draggable = true; bin.ondragover = (event) => event.preventDefault(); bin.ondrop = () => report('dropped')`,
    ],
    [
      'a library that waits for a long press and draws a ghost',
      `let held; card.onmousedown = () => setTimeout(() => (held = true), 250)
       onmousemove = ({ x, y }) => held && Object.assign(card.style, { position: 'fixed', left: x - 20 + 'px', top: y - 9 + 'px' })
       onmouseup = ({ x, y }) => held && document.elementsFromPoint(x, y).includes(bin) && report('dropped')`,
    ],
  ])('works with %s, to a target off the screen', async ([, script]) => {
    const { act, reports } = await browse(`${board}<script>${script}</script>`)
    await act({ type: 'drag', on: 'Card', to: { selector: '#bin' } })
    expect(reports).toEqual(['dropped'])
  })
})
