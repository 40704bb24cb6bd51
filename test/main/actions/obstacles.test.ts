import { expect, test } from 'vitest'
import { browse } from '#test/support/session'

test("a diagram's nodes have names, and their bodies do not cover their labels", async () => {
  const { text, act, click, reports } = await browse(`<svg width=800 height=140 onclick="report(event.target.id)">
    <g cursor=move><rect id=order x=10 y=10 width=120 height=60 /></g>
    <foreignObject width=100% height=100% pointer-events=none><div style="margin: 30px; width: 60px">Order</div></foreignObject>
    <g><rect id=invoice cursor=pointer x=200 y=10 width=100 height=60 />
      <text x=210 y=40 pointer-events=none><tspan>Send</tspan><tspan x=210 dy=16>invoice</tspan></text></g>
    <rect id=archive x=400 y=10 width=100 height=60 /><text x=410 y=40 pointer-events=none>Archive</text>
  </svg>`)
  expect(text().replace(/ \[ref=\w+\]/g, '')).toContain(
    '  - clickable "Order"\n  - clickable "Send invoice"\n  - text: Archive',
  )
  await act({ type: 'click', selector: 'foreignObject div' })
  await click('"Send invoice"')
  await click('Archive')
  expect(reports).toEqual(['order', 'invoice', 'archive'])
})

test('a dialog that came after the last look is named as the obstacle', async () => {
  const box = 'style="position: fixed; top: 30%; left: 30%; pointer-events: auto"'
  const { refused, ref, page } = await browse(`<main id=main><button>Save</button><input aria-label=Name></main>
    <div id=plain hidden><div style="position: fixed; inset: 0"></div><div ${box}>Join our club</div></div>
    <div id=marked hidden role=dialog aria-label=Newsletter ${box}>Join</div>`)
  const [save, name] = [ref('"Save"'), ref('"Name"')]
  const obstacleAfter = async (code: string) => {
    await page().evaluate(code)
    return [await refused({ type: 'click', ref: save }), await refused({ type: 'type', ref: name, text: 'Ana' })]
  }
  const both = (words: string) => [expect.stringContaining(words), expect.stringContaining(words)]
  expect(await obstacleAfter('plain.hidden = false')).toEqual(both('covered by "Join our club"'))
  const dialog = both('covered by the dialog "Newsletter"')
  expect(await obstacleAfter('marked.hidden = false')).toEqual(dialog)
  expect(await obstacleAfter('plain.hidden = true; main.inert = true')).toEqual(dialog)
  expect(await obstacleAfter(`main.inert = false; document.body.style.pointerEvents = 'none'`)).toEqual(dialog)
  const opened = page().waitForEvent('dialog')
  await page().evaluate(`void setTimeout(() => alert('Time is up'))`)
  await opened
  expect(await refused({ type: 'click', ref: save })).toContain('A dialog is open: "Time is up"')
})

test('a tip that rotates is not the effect of an action, and what the action brings is', async () => {
  const { click, look, page } =
    await browse(`<button>Idle</button><button onclick="note.textContent = 'Saved'">Save</button>
    <p id=note>Unsaved</p><p id=tip>Tip 0</p>
    <script>let n = 0; setInterval(() => (tip.textContent = 'Tip ' + ++n), 150)</script>`)
  const nextTip = async () => page().waitForFunction(`n > ${String(await page().evaluate('n'))}`)
  await nextTip()
  expect(await click('"Idle"')).toBe('')
  await nextTip()
  expect(await click('"Save"')).toBe('Now showing "Saved".')
  expect(await look()).toContain('Tip ')
})

test("list_options reads a dropdown's list to its end, and leaves it closed and unchosen", async () => {
  const { act, text, page } = await browse(`<select aria-label=Size><option>S<option disabled>M</select>
    <button role=combobox aria-label=Town aria-controls=list onclick="this.ariaExpanded = !(list.hidden = !list.hidden)">None</button>
    <ul id=list role=listbox hidden style="height: 100px; overflow: auto" onscroll="more()"></ul>
    <script>
      const more = () => { for (let n = 10; n-- && list.children.length < 30; ) list.insertAdjacentHTML('beforeend', '<li role=option>Town ' + list.children.length) }
      more()
    </script>`)
  expect(await act({ type: 'list_options', on: '"Town"' })).toContain('It has 30 options.')
  expect(text()).toContain('- Town 0\n- Town 1\n')
  expect(text()).toContain('- Town 29\n(End.)')
  expect([await page().isHidden('#list'), await page().innerText('button')]).toEqual([true, 'None'])
  await act({ type: 'list_options', on: '"Size"' })
  expect(text()).toContain('- S [selected]\n- M [disabled]')
})
