import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { temporaryFolder } from '#test/support/temporary-folder'
import { demonstrate, sentencesOf } from './demonstrate.ts'

it('records and replays typing, keys, choices and clicks, each as one move', async () => {
  const { person, reports, finish, replaysAlike } = await demonstrate({
    '/': `<form onsubmit="report([...new FormData(this).values(), $('notes').innerText].join('|')); return false">
      <p><label>Name <input name=name value=Old></label> <label>City <input name=city></label>
      <p><label>Size <select name=size><option>Small<option>Large</select></label>
      <p><label>Due <input type=date name=due></label> <label><input type=checkbox name=rush> Rush</label>
      <div id=notes contenteditable aria-label=Notes style="min-height: 30px"></div>
      <label>Reference <input name=reference></label> <button>Send</button></form>
      <p><button ondblclick="report('twice')" oncontextmenu="report('menu'); return false">Tile</button>
      <script>addEventListener('keydown', ({ key, altKey }) => key === 'k' && altKey && report('palette'))</script>`,
  })
  await person.click('[name=name]')
  await person.press('a', 'Meta')
  await person.type('Adx')
  await person.press('Backspace')
  await person.type('a')
  await person.press('Tab')
  await person.send({ kind: 'compose', text: 'とうきょう' })
  await person.send({ kind: 'insert', text: '東京' })
  await person.click('select')
  await person.answer({ kind: 'select', index: 1 })
  const due = (await person.page().locator('[name=due]').boundingBox())!
  await person.click({ x: due.x + due.width - 10, y: due.y + due.height / 2 })
  await person.answer({ kind: 'picker', value: '2024-06-03' })
  await person.click('text=Rush')
  await person.click('#notes')
  await person.type('By noon')
  await person.click('[name=reference]')
  await person.send({ kind: 'paste', text: 'PO-7' })
  await person.press('Enter')
  await person.click('text=Tile', { times: 2 })
  await person.click('text=Tile', { button: 'right' })
  await person.press('k', 'Alt')

  const moves = await finish()
  expect(reports).toEqual(['Ada|東京|Large|2024-06-03|on|PO-7|By noon', 'twice', 'menu', 'palette'])
  expect(sentencesOf(moves)).toMatchInlineSnapshot(`
    [
      "Type "Ada" into the field "Name"",
      "Type "東京" into the field "City"",
      "Choose "Large" in the dropdown "Size"",
      "Type "2024-06-03" into the field "Due"",
      "Switch on the checkbox "Rush"",
      "Type "By noon" into the field "Notes"",
      "Type "PO-7" into the field "Reference"",
      "Press Enter in the field "Reference"",
      "Double-click the button "Tile"",
      "Right-click the button "Tile"",
      "Press Alt+k in the button "Tile"",
    ]
  `)
  await replaysAlike()
})

it('repeats what was changed in a long text, and keeps what others have written there since', async () => {
  const form = (log: string, rules: string, status: string) =>
    `<form onsubmit="report([...new FormData(this).values()].join('|')); location.hash = 'saved'; return false">
      <textarea name=log aria-label=Log onkeydown="if (event.key === 'Enter') { value += '\\n- '; return false }">${log}</textarea><textarea name=rules aria-label=Rules>${rules}</textarea>
      <textarea name=status aria-label=Status>${status}</textarea><button>Save</button></form>`
  const pages = { '/': form('Visitors', 'Open at 9\nNo dogs', 'Open until 4') }
  const { person, reports, finish, withProposedInputs } = await demonstrate(pages)
  const select = (name: string, from: number, to = from) =>
    person
      .page()
      .locator(`[name=${name}]`)
      .evaluate(
        (field: HTMLTextAreaElement, [start, end]) => {
          field.focus()
          field.setSelectionRange(start!, end!)
        },
        [from, to],
      )
  await select('log', 8)
  await person.press('Enter')
  await person.type('Ana')
  await select('rules', 8, 9)
  await person.type('8')
  await select('status', 0)
  await person.type('x')
  await person.press('a', 'Meta')
  await person.type('Shut')
  await person.click('text=Save')
  await finish()

  const replay = await withProposedInputs()
  pages['/'] = form('Visitors\n- Ana\n- Bob\n', 'No smoking\nOpen at 9\nNo cats', 'Busy')
  expect(await replay({ log: 'Cy' })).toMatchObject({ status: 'succeeded' })
  expect(reports).toEqual([
    'Visitors\n- Ana|Open at 8\nNo dogs|Shut',
    'Visitors\n- Ana\n- Bob\n- Cy|No smoking\nOpen at 8\nNo cats|Shut',
  ])
})

it('keeps the hovers and scrolls that brought something up, and folds the others into their click', async () => {
  const { person, finish, replaysAlike } = await demonstrate({
    '/': `<style>.menu ul { display: none; margin: 0 } .menu:hover ul { display: block }</style>
      <div class=menu style="height: 50px; width: 200px"><span>Reports</span><ul><li><button onclick="report('yearly')">Yearly</button></ul></div>
      <p><button onmouseenter="this.after($('more').content.cloneNode(true))">More</button> <button>Idle</button></p>
      <template id=more><button onclick="report('archive')">Archive</button></template>
      <div id=feed role=region aria-label=Feed style="height: 100px; overflow: auto"><div style="height: 300px">News</div></div>
      <button style="margin-top: 1000px" onclick="report('far')">Far</button>
      <script>$('feed').addEventListener('scroll', () => $('feed').insertAdjacentHTML('beforeend',
        '<button style="height: 60px" onclick="report(\\'older\\')">Older</button>'), { once: true })</script>`,
  })
  await person.hover('text=Idle')
  await person.hover('text=Reports')
  await person.click('text=Yearly')
  await person.hover('text=More')
  await person.click('text=Archive')
  await person.wheel('#feed', 200)
  await person.click('text=Older')
  await person.wheel({ x: 600, y: 400 }, 2000)
  await person.click('text=Far')

  const moves = await finish()
  expect(sentencesOf(moves)).toMatchInlineSnapshot(`
    [
      "Hover over the text "Reports"",
      "Click the button "Yearly"",
      "Hover over the button "More"",
      "Click the button "Archive"",
      "Scroll the region "Feed" to the bottom",
      "Click the button "Older"",
      "Click the button "Far"",
    ]
  `)
  expect(moves.at(-1)!.raw.map(({ type }) => type)).toEqual(['scroll', 'focus'])
  expect(moves.map(({ at }) => at)).toEqual(moves.map(({ at }) => at).sort((a, b) => a - b))
  await replaysAlike()
})

it('puts nothing down to a pointer that lies on the bare page', async () => {
  const { person, finish } = await demonstrate({
    '/': `<button hidden>Late</button><script>onpointermove = () => (document.querySelector('button').hidden = false)</script>`,
  })
  await person.hover({ x: 600, y: 400 })
  await person.click('text=Late')
  expect(sentencesOf(await finish())).toEqual(['Click the button "Late"'])
})

const BOARD = `<style>section { display: inline-block; vertical-align: top; width: 200px; height: 150px; user-select: none }</style>
  <section aria-label=Open><h3>Open</h3><div id=card draggable=true>Fix the roof</div><div id=note style="cursor: grab">Call Kim</div></section>
  <section id=done aria-label=Done ondragover="return false" ondrop="this.append($('card')); report('card done')"><h3>Done</h3></section>
  <section id=later aria-label=Later><h3>Later</h3></section>
  <p><span id=from>Some</span> words to <span id=to>select</span></p><canvas aria-label=Signature></canvas>
  <script>
    $('note').onpointerdown = () => {
      onpointermove = ({ x, y }) => ($('note').style.cssText = 'position: fixed; left: ' + (x - 9) + 'px; top: ' + (y - 9) + 'px')
      onpointerup = ({ x, y }) => {
        onpointermove = onpointerup = null
        const column = document.elementsFromPoint(x, y).find((each) => each.matches('section'))
        $('note').style.cssText = ''
        column.append($('note'))
        report('note ' + column.id)
      }
    }
  </script>`

it('records and replays a card that is moved between columns, by either kind of drag', async () => {
  const { person, reports, finish, replaysAlike } = await demonstrate({ '/': BOARD })
  await person.drag('#card', '#done')
  await person.drag('#note', '#later')
  await person.drag('#from', '#to')
  expect(sentencesOf(await finish())).toMatchInlineSnapshot(`
    [
      "Drag the control "Fix the roof" to the text "Done"",
      "Drag the control "Call Kim" to the text "Later"",
    ]
  `)
  expect(reports).toEqual(['card done', 'note later'])
  await replaysAlike()
})

it('warns at once of a gesture that cannot be replayed', async () => {
  const { person, moves } = await demonstrate({ '/': BOARD })
  const { x, y } = await person.hover('canvas')
  await person.drag('canvas', { x: x + 60, y: y + 40 }, { x: x - 60, y: y + 40 }, { x, y: y + 5 })
  await expect.poll(moves).toMatchObject([{ warning: expect.stringContaining('cannot draw') }])
})

it('records and replays uploads, downloads and dialogs', async () => {
  const file = join(await temporaryFolder(), 'contract.txt')
  await writeFile(file, 'Signed')
  const { person, reports, finish, replaysAlike } = await demonstrate({
    '/': `<label>Contract <input type=file onchange="report(files[0].name)"></label>
      <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { report('loose ' + this.files[0].name) } }).click()">Attach</button>
      <button onclick="report(confirm('Sure?'))">Check</button> <button onclick="report(prompt('Title?'))">Rename</button>
      <a href=/export>Export</a>`,
    '/export': (_, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=a.csv' }).end('a'),
  })
  const files = [{ name: 'contract.txt', mimeType: 'text/plain', base64: btoa('Signed') }]
  for (const spot of ['text=Contract', 'text=Attach']) {
    await person.click(spot)
    await person.answer({ kind: 'files', files })
  }
  await person.click('text=Check')
  await person.answer({ kind: 'cancel' })
  await person.click('text=Rename')
  await person.answer({ kind: 'dialog', text: 'Q3' })
  await person.click('text=Export')

  const moves = await finish()
  expect(reports).toEqual(['contract.txt', 'loose contract.txt', 'false', 'Q3'])
  expect(sentencesOf(moves)).toMatchInlineSnapshot(`
    [
      "Attach "contract.txt" with the button "Contract"",
      "Attach "contract.txt" with the button "Attach"",
      "Click the button "Check"",
      "Dismiss the dialog",
      "Click the button "Rename"",
      "Answer the dialog with "Q3"",
      "Click the link "Export"",
    ]
  `)
  expect(moves.map(({ expects }) => expects)).toEqual([
    {},
    {},
    { dialog: true },
    {},
    { dialog: true },
    {},
    { download: true },
  ])
  await replaysAlike({ values: { file }, allowFiles: [file] })
})

it('records and replays in frames of any site, and in open and closed shadow roots', async () => {
  const { person, reports, finish, replaysAlike } = await demonstrate({
    '/': `<div id=closed style="width: 80px; height: 30px"></div><div id=open></div>
      <iframe title=Own src=/inner></iframe><iframe title=Other src={{other}}/inner></iframe>
      <script>for (const mode of ['open', 'closed']) $(mode).attachShadow({ mode }).innerHTML =
        '<button style="width: 80px; height: 30px" onclick="report(textContent)">Is ' + mode + '</button>'</script>`,
    '/inner': `<form action=/sent><input name=q aria-label=Query> <button>Go</button></form>`,
    '/sent': `<p>Sent</p><script>report(location.hostname + location.search)</script>`,
  })
  await person.hover('#closed')
  await person.click('text=Is open')
  await person.click('#closed')
  for (const title of ['Other', 'Own']) {
    const frame = person.page().frameLocator(`[title=${title}]`)
    await person.click(frame.locator('input'))
    await person.type(title)
    await person.click(frame.locator('button'))
    await expect.poll(() => reports.at(-1)).toContain(title)
  }

  const moves = await finish()
  expect(sentencesOf(moves)).toMatchInlineSnapshot(`
    [
      "Click the button "Is open"",
      "Click the button "Is closed"",
      "Type "Other" into the field "Query"",
      "Click the button "Go"",
      "Type "Own" into the field "Query"",
      "Click the button "Go"",
    ]
  `)
  expect(moves.map(({ target }) => target?.frames?.[0]?.title)).toEqual([
    undefined,
    undefined,
    'Other',
    'Other',
    'Own',
    'Own',
  ])
  expect(moves[2]!.box!.x).toBeGreaterThan(300)
  await replaysAlike()
})

it('leaves out what is typed outside any field, unless it is a shortcut or the page makes use of it', async () => {
  const { person, finish } = await demonstrate({
    '/': `<h1>Stock</h1><p id=last>None</p><script>
      let keys = ''
      addEventListener('keydown', ({ key }) => key === 'Enter' ? (last.textContent = keys) : (keys += key))</script>`,
  })
  for (const [typed, end] of [['gi'], ['hunter-22'], ['4712', 'Enter']]) {
    await person.click('h1')
    await person.type(typed!)
    if (end) await person.press(end)
  }
  const presses = (await finish()).filter(({ action }) => action.type === 'press')
  expect(presses.map(({ action }) => action.key).join(' ')).toBe('g i Shift 4 7 1 2 Enter')
  expect(presses.flatMap(({ warning }) => warning ?? [])).toEqual([expect.stringContaining('could be a password')])
})
