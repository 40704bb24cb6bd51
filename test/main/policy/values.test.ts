import { expect, test } from 'vitest'
import { judge } from './judge.ts'

test('an activation shows what is sent, and notices what is not shown', async () => {
  const { stakes, page } = await judge(`<form method=post>
    <label>Payee <input value="Acme"></label> <label>Note <input></label> <label>PIN <input id=pin type=password value=hunter2></label>
    <label>Reference <textarea id=long>${'x'.repeat(3000)}</textarea></label>
    <input id=account type=hidden name=account value=1> <p>Total: €1,240.50</p> <button>Pay</button></form>`)
  const look = async () => (await stakes({ type: 'click', selector: 'button' })).activates!
  let before = await look()
  expect(before.values).toEqual([
    { label: 'Payee', value: 'Acme' },
    { label: 'PIN', value: '••••••' },
    { label: 'Reference', value: `${'x'.repeat(1000)}…` },
    { label: 'Sum', value: '€1,240.50' },
  ])
  expect(JSON.stringify(before)).not.toContain('hunter2')
  expect(await look()).toEqual(before)

  for (const id of ['pin', 'long', 'account']) {
    await page().evaluate(`$('${id}').value += '2'`)
    const after = await look()
    expect(after.values).toEqual(before.values)
    expect(after.unseen, id).not.toEqual(before.unseen)
    before = after
  }
  expect(await stakes({ type: 'click', selector: '#pin', button: 'middle' })).toMatchObject({ pastes: true })
})

test('it names the row that is acted on, and stays small on a long table', async () => {
  const row = (n: number) =>
    `<tr><td><input type=checkbox name=id value=${n} ${n % 50 === 7 ? 'checked' : ''}><td>Order ${n}<td><a href=# id=r${n}>Delete</a>`
  const rows = Array.from({ length: 2000 }, (_, n) => row(n)).join('')
  const { stakes } = await judge(`<form method=post><button>Delete selected</button><table>${rows}</table></form>`)
  const valuesOf = async (selector: string) => (await stakes({ type: 'click', selector })).activates!.values
  expect(await valuesOf('#r1500')).toContainEqual({ label: 'Item', value: 'Order 1500 Delete', isProse: true })
  const bulk = await valuesOf('button')
  expect(bulk).toHaveLength(31)
  expect(bulk[0]).toEqual({ label: 'Selected', value: 'Order 7 Delete' })
  expect(bulk.at(-1)).toEqual({ label: 'Not listed', value: '10 more' })
})
