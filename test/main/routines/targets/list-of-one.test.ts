import { expect, test } from 'vitest'
import { judgeHeal } from '#main/routines/targets/heal'
import { parameterise } from '#main/routines/targets/parameterise'
import type { Description } from '#shared/model/descriptions'
import { changingPage } from './changing-page.ts'

type Control = (mark: string, level: string) => string

const opener: Control = (mark, level) => `<div role=button aria-haspopup=menu ${mark}><div>${level}</div></div>`
const entry: Control = (mark, level) =>
  `<div role=menu aria-haspopup tabindex=0><div>${level}</div><div style="position: absolute"><div role=menuitem ${mark}>Owner</div></div></div>`
const listed: Control = (mark) =>
  `<ul style="position: absolute"><li><a href=/up ${mark}>Promote</a><li><a href=/down>Demote</a></ul>`
const select: Control = (mark) => `<select aria-label=Level ${mark}><option>Write</select>`
const field: Control = (mark) => `<label>Quota <input ${mark}></label>`
const link: Control = (mark) => `<a href=/reset ${mark}>Reset password</a>`

/** Each member is a name, or a name and a level. */
function members(control: Control, all: string[], { meant = 'alice', list = 'member-list', isLinked = true } = {}) {
  const items = all.map((member) => {
    const [name = '', level = 'Write'] = member.split(' ')
    return `<div class=member><div>${isLinked ? `<a href=/${name}>${name}</a>` : name}</div>
      <div>${control(name === meant ? 'data-k=it' : '', level)}<button>Remove</button></div></div>`
  })
  return `<div class=${list}>${items.join('')}</div><form><input placeholder=Search><button>Invite</button></form>`
}

const refused = { problem: expect.any(String) }

test('a control in a list of one is found for its own item alone, which a parameter can name', async () => {
  const { show, describe, find } = await changingPage()
  const kinds = [
    ...[opener, entry, listed, select, field, link].map((control) => ({
      control,
      list: 'member-list',
      isLinked: false,
    })),
    ...[opener, entry, select].map((control) => ({ control, list: 'x1', isLinked: true })),
  ]
  for (const { control, ...options } of kinds) {
    const taught = members(control, ['alice'], options)
    await show(taught)
    const target = await describe('it')
    expect.soft(target.row?.[0], taught).toBe('alice')
    expect.soft(await find(target), taught).toBe('it')
    for (const others of [['bob'], ['carol Read', 'bob']]) {
      await show(members(control, others, options))
      expect.soft(await find(target), taught).toMatchObject(refused)
    }
    await show(members(control, ['bob', 'alice'], options))
    expect.soft(await find(target), taught).toBe('it')
    await show(members(control, ['alice', 'bob'], { ...options, meant: 'bob' }))
    expect.soft(await find(parameterise(target, 'alice', '{{user}}'), { user: 'bob' }), taught).toBe('it')
  }
})

test('a target that was stored without its row stops in another item', async () => {
  const { show, describe, find } = await changingPage()
  await show(members(opener, ['alice']))
  const { role, name, tag } = await describe('it')
  const stored: Description = { role, name, tag, beside: ['Remove', 'alice', 'Search', 'Invite'] }
  const inBobs = { problem: expect.stringContaining('now in the row for bob') }
  for (const [all, outcome] of [
    [['alice'], 'it'],
    [['bob Read', 'alice'], 'it'],
    [['bob'], inBobs],
    [['alice Read', 'bob'], inBobs],
  ] as const) {
    await show(members(opener, [...all]))
    expect.soft([await find(stored)], all.join()).toMatchObject([outcome])
  }
  await show(members(opener, ['bob'], { meant: 'bob' }))
  expect(judgeHeal(stored, await describe('it'), {})).toEqual({ verdict: 'doubtful', why: 'It may be in another row.' })
  expect(await find(stored, { search: 'bob' })).toBe('it')
  await show(members(entry, ['alice Read', 'bob'], { isLinked: false }).replace('Owner', 'Guest'))
  expect(await find({ role: 'menuitem', name: 'Owner', tag, beside: ['Remove', 'Search', 'Invite'] })).toMatchObject(
    inBobs,
  )
})

test('text and links may change near a control that is in no list', async () => {
  const { show, describe, find } = await changingPage()
  const pages = [
    (text: string) =>
      `<div class=card><p>${text}</p><form><a href=/help>${text}</a>${field('', '')}<button data-k=it>Save</button></form></div>`,
    (text: string) => `<div class=card><p>${text}</p>${field('data-k=it', '')}</div>`,
    (text: string) => `<div class=row><span>${text}</span>${select('data-k=it', '')}</div>`,
    (text: string) =>
      `<div class=comment-list><div><div class=tabs><a>${text}</a></div><textarea title=Note data-k=it></textarea></div></div>`,
    (text: string) => `<header><div><a href=/>${text}</a>${entry('data-k=it', 'Account')}</div></header>`,
  ]
  for (const page of pages) {
    await show(page('Good morning'))
    const target = await describe('it')
    await show(page('Welcome back'))
    expect.soft(await find(target), page('')).toBe('it')
  }
})
