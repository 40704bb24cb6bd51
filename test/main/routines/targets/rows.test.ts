import { expect, test } from 'vitest'
import { parameterise } from '#main/routines/targets/parameterise'
import { rowsHolding } from '#main/routines/steps/for-each/rows-holding'
import { anyRow, rowKeyOf, rowsLike } from '#main/routines/targets/rows'
import { cards, changingPage, items, table } from './changing-page.ts'

const links = (names: string[], meant = 'Acme') =>
  `<ul>${names.map((name) => `<li><a href="/${name}" ${name === meant ? 'data-k=it' : ''}>${name}</a>`).join('')}</ul>`

/** Its texts lie deep inside, and some have a tag that others lack. */
const posts = (names: string[], meant = 'Acme') =>
  names
    .map(
      (
        name,
      ) => `<div class=post><div></div><div><div><a href="/${name}">${name}</a>${name.includes('Ltd') ? '<p>Limited</p>' : ''}</div>
        <div><p>Posted</p><p>by</p><a href=/ada ${name === meant ? 'data-k=it' : ''}>Ada</a></div></div></div>`,
    )
    .join('')

test('the rows like a sample are listed and found again, and so is the first', async () => {
  const { show, describe, find, session } = await changingPage()
  for (const list of [table, cards, items, links, posts]) {
    await show(list(['Borealis', 'Acme', 'Cobalt']))
    const sample = await describe('it')
    await show(list(['Delta Ltd', 'Echo', 'Fjord Ltd'], 'Delta Ltd'))
    const rows = (containing?: string) =>
      session.asAgent(async (turn) => {
        const all = await rowsLike(turn, sample, {})
        return (containing ? rowsHolding(all, containing, { now: new Date() }) : all).map(({ key }) => key)
      })
    expect(await rows()).toEqual(['Delta Ltd', 'Echo', 'Fjord Ltd'])
    expect(await rows('ltd')).toEqual(['Delta Ltd', 'Fjord Ltd'])
    expect(await find(parameterise(sample, 'Acme', '{{row}}'), { row: 'Delta Ltd' })).toBe('it')
    expect(await find(anyRow(sample))).toBe('it')
  }

  await show(table(['Acme', 'Borealis']))
  const first = anyRow(await describe('it'))
  await show(table(['Acme', 'Borealis'], 'Acme', 'Restore'))
  expect(await find(first)).toMatchObject({ isAbsent: false })

  await show(`<nav>${links(['Home', 'Acme'])}</nav>`)
  expect(rowKeyOf(await describe('it'))).toBeUndefined()

  await show(`<div class=comment-list><div><div class=timeline-item><h3>Ada wrote</h3></div>
    <div class=timeline-item><form><textarea aria-label=Reply data-k=it></textarea></form></div></div></div>`)
  expect((await describe('it')).row).toBeUndefined()
})

test('a code before the title of a row, or a new field beside a control, does not make it another row', async () => {
  const { show, describe, find } = await changingPage()
  await show(links(['Borealis', 'Acme']))
  const link = await describe('it')
  await show(links(['Borealis', 'Acme']).replaceAll('<li>', '<li><span>K-531</span> '))
  expect(await find(link)).toBe('it')

  const tools = (beside: string) =>
    `<nav><ul><li><a href=/edit>Edit</a><li>${beside}<a href=/log data-k=it>History</a></ul></nav>`
  await show(tools(''))
  const tool = await describe('it')
  await show(tools('<label>Cost centre <input></label>'))
  expect(await find(tool)).toBe('it')
  await show(tools('<label><input type=checkbox> Cobalt</label>'))
  expect(await find(tool)).toMatchObject({ isAbsent: false })
})
