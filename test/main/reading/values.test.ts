import { expect, test } from 'vitest'
import { locate } from '#main/browser/locate'
import { pointedAt } from '#main/routines/targets/pointed'
import { findValue } from '#main/routines/targets/readings'
import { browse } from '#test/support/session'

const tile = (label: string, value: string, mark = '') =>
  `<div class=tile><div class=figure ${mark}>${value}</div><div class=caption>${label}</div></div>`
const account = (name: string, value: string, mark = '') =>
  `<div class=account><b>${name}</b><p><span>Balance</span> <span ${mark}>${value}</span></p></div>`

/** The page on which `data-it` is pointed at, the page on another day, and what is read there. */
const DAYS: [string, string, string | RegExp][] = [
  [
    '<table><tr><th colspan=2>Account<tr><td>Fee<td data-it>1</table>',
    '<table><tr><th colspan=2>Account<tr><td>Tax<td>1<tr><td>Fee<td>2</table>',
    '2',
  ],
  ['<dl><dt>Limit<dd>5<dt>Balance<dd data-it>12</dl>', '<dl><dt>Balance<dd>7<dt>New<dd>1<dt>Limit<dd>12</dl>', '7'],
  [
    '<dl><dt>Limit<dd>5<dt>Balance<dd data-it>12</dl>',
    '<dl><dt>Limit<dd>5<dt>Credit<dd>12</dl>',
    /does not have the value "Balance"/,
  ],
  ['<dl><dt>Owner<dd data-it>Ana</dl>', '<table><tr><th>Plan<td>Ana<tr><th>Owner<td>Bo</table>', 'Bo'],
  ['<p>Plan: Gold</p><p data-it>Status: Paid</p>', '<p>Status: On hold</p><p>Plan: Paid</p>', 'On hold'],
  ['<p>Total: <b data-it>$5</b></p>', '<p>Tax: <b>$5</b></p><p>Total: <b>$1,250.00</b></p>', '$1,250.00'],
  [tile('Open', '3') + tile('Overdue', '4', 'data-it'), tile('Overdue', '9') + tile('Open', '4'), '9'],
  [
    account('Checking', '1') + account('Savings', '2', 'data-it'),
    account('Savings', '8') + account('Checking', '2'),
    '8',
  ],
  [account('Checking', '1') + account('Savings', '2', 'data-it'), account('Checking', '2'), /does not have/],
  [
    tile('Open', '3') + tile('Overdue', '4').replace('class=tile', '$& data-it'),
    tile('Overdue', '9') + tile('Open', '4'),
    '9',
  ],
  ['<p><span>Price</span> <b data-it>9</b>', '<p><span>Price</span> <del>9</del> <b>7</b>', '7'],
  ['<h1 data-it>Ana Novak</h1><p>Hello', '<h1>Bo Li</h1><p>Hello', 'Bo Li'],
  [
    '<div><b>Ana</b> <i class=email data-it>ana@a.test</i></div>',
    '<div><b>Bo</b> <i class=email>bo@b.test</i></div>',
    'bo@b.test',
  ],
  [
    '<label>City <input value=Oslo data-it></label>',
    '<label>Zip <input value=Oslo></label><label>City <input value=Rome></label>',
    'Rome',
  ],
  [
    '<table><tr><th>Product<th>Stock<tr><td>Desk<td>1<tr><td>Lamp<td data-it>2</table>',
    '<table><tr><th>Price<th>Stock<th>Product<tr><td>2<td>6<td>Lamp<tr><td>1<td>2<td>Desk</table>',
    '6',
  ],
  [
    '<div><template shadowrootmode=open><span>Due</span><span data-it>3 May</span></template></div>',
    '<div><template shadowrootmode=open><span>Due</span><span>9 June</span></template></div>',
    '9 June',
  ],
  [
    '<iframe title=Bank srcdoc="<p>Rate: <b data-it>1%</b>"></iframe>',
    '<p>Rate: <b>1%</b></p><iframe title=Bank srcdoc="<p>Rate: <b>2%</b>"></iframe>',
    '2%',
  ],
]

test('a value is found again by its label and place, and never by its text', async () => {
  const pages = Object.fromEntries(
    DAYS.flatMap(([first, later], day) => [
      [`/first/${day}`, first],
      [`/later/${day}`, later],
    ]),
  )
  const { act, session } = await browse({ '/': '', ...pages })
  for (const [day, [first, , expected]] of DAYS.entries()) {
    await act({ type: 'navigate', url: `/first/${day}` })
    const { value } = await session.asAgent(async (turn) =>
      pointedAt(turn, (await locate(turn, { selector: '[data-it]' }))!),
    )
    await act({ type: 'navigate', url: `/later/${day}` })
    const found = await session.asAgent((turn) => findValue(turn, value!.target, {}))
    expect
      .soft(found, first)
      .toMatchObject(typeof expected === 'string' ? { text: expected } : { problem: expect.stringMatching(expected) })
  }
})
