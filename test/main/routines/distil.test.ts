import { describe, expect, test } from 'vitest'
import { stepsOf, withFileParameters } from '#main/routines/record/distil'
import type { Move } from '#shared/model/recordings'

const at = (path: string) => `https://shop.test${path}`

function move(action: Move['action'], [role, name]: string[], from: string, to = from, more: Partial<Move> = {}): Move {
  const target = role ? { role, name: name! } : undefined
  return { action, target, url: at(from), urlAfter: at(to), expects: to === from ? {} : { leaves: true }, ...more }
}
const follow = (name: string, from: string, to: string) => move({ type: 'click' }, ['link', name], from, to)
const press = (name: string, from: string, to = from) => move({ type: 'click' }, ['button', name], from, to)
const back = (from: string, to: string) => move({ type: 'back' }, [], from, to)
const enter = (name: string, entry?: Move['entry'], text = '') =>
  move({ type: 'type', text }, ['textbox', name], '/login', '/login', { entry })

const outline = (moves: Move[]) =>
  stepsOf(moves).map((step) => {
    if (step.kind === 'sign_in') return step.steps.map(({ action, target }) => action.text ?? target?.name)
    return step.kind === 'action' ? (step.target?.name ?? step.action.type) : step.kind
  })

test('a wait expects nothing of what happened during it', () => {
  const [step] = stepsOf([move({ type: 'wait', text: 'Ready' }, [], '/a', '/b')])
  expect(step).toEqual(expect.objectContaining({ expects: {} }))
})

describe('a trip that comes back', () => {
  test('is dropped, however deep it went', () => {
    const trip = [follow('Help', '/', '/a'), follow('More', '/a', '/b'), back('/b', '/a'), back('/a', '/')]
    expect(outline([...trip, follow('Orders', '/', '/orders')])).toEqual(['Orders'])
  })

  test('is kept if something was done on the way', () => {
    expect(outline([follow('Item', '/', '/a'), press('Add', '/a'), back('/a', '/')])).toHaveLength(3)
    expect(outline([follow('Delete', '/', '/7/delete'), back('/7/delete', '/')])).toHaveLength(2)
  })
})

test('an entry that was put right counts as it ended up, and a try that the page refused does not count', () => {
  const fill = (name: string, text: string) => move({ type: 'type', text }, ['textbox', name], '/')
  const texts = (moves: Move[]) =>
    stepsOf(moves).map((step) => step.kind === 'action' && (step.action.text ?? step.target?.name))
  const typo = [fill('Email', 'ann@example'), fill('City', 'Oslo')]
  const mended = [fill('Email', 'ann@example.test'), press('Save', '/', '/done')]
  for (const refusal of [[], [press('Save', '/')], [back('/refused', '/')]])
    expect(texts([...typo, ...refusal, ...mended])).toEqual(['ann@example.test', 'Oslo', 'Save'])
  const german = [
    move({ type: 'select', option: 'de' }, ['combobox', 'Language'], '/'),
    { ...fill('Title', 'Lampe'), held: '' },
  ]
  expect(texts([fill('Title', 'Lamp'), ...german])).toEqual(['Lamp', 'Language', 'Lampe'])
  const twoLines = [fill('Item', 'Lamp'), press('Add', '/'), fill('Item', 'Desk'), press('Add', '/')]
  expect(texts([...twoLines, press('Save', '/', '/done')])).toEqual(['Lamp', 'Add', 'Desk', 'Add', 'Save'])
})

test.each([
  ['A\nB\nC', 'A\nnew\nB\nC', [{ old: 'A\n', text: 'A\nnew\n' }]],
  ['A\nB', 'new\nA\nB', [{ old: 'A\n', text: 'new\nA\n' }]],
  ['A\nB\nC', 'A\nC', [{ old: '\nB\n', text: '\n' }]],
  ['A\nx\nB\nx', 'A\nx\nB\ny', [{ old: '\nB\nx', text: '\nB\ny' }]],
  ['A\nB', 'A\nB', []],
])('a change from %j to %j is an edit at a place that the text tells', (edited, text, actions) => {
  const typed = move({ type: 'type', text }, ['textbox', 'Page'], '/', '/', { edited })
  expect(stepsOf([typed])).toMatchObject(actions.map((action) => ({ action })))
})

describe('a sign-in', () => {
  test('takes in the link to it, and only its last attempt', () => {
    const attempt = (to: string) => [enter('Password', 'password'), press('Enter', '/login', to)]
    const moves = [
      follow('Log in', '/', '/login'),
      enter('User', 'username', 'ada'),
      ...attempt('/login'),
      ...attempt('/home'),
    ]
    expect(outline([...moves, press('Export', '/home')])).toEqual([
      ['Log in', '{{username}}', '{{password}}', 'Enter'],
      'Export',
    ])
    const asked = move({ type: 'navigate', url: at('/orders') }, [], '/login')
    expect(outline([...attempt('/login'), asked, ...attempt('/orders')])).toEqual([
      ['{{password}}', 'Enter'],
      'navigate',
    ])
  })

  test('is not a password that confirms a deletion, nor any other secret', () => {
    expect(outline([enter('Password', 'password'), press('Delete account', '/login')])).toEqual([
      'person',
      'Delete account',
    ])
    expect(outline([enter('Card number', 'secret')])).toEqual(['person'])
  })
})

test('each uploaded file becomes one parameter', () => {
  const upload = (...files: string[]) => move({ type: 'upload', files }, ['button', 'Attach'], '/')
  const steps = stepsOf([upload('/data/a.pdf', 'b c.pdf'), upload('/data/a.pdf')])
  const procedure = withFileParameters({ url: at('/'), intent: '', parameters: [], steps })
  expect(procedure.parameters).toEqual([
    { name: 'file', type: 'file', default: '/data/a.pdf' },
    { name: 'file_b_c', type: 'file', default: null },
  ])
  expect(procedure.steps[1]).toMatchObject({ action: { files: ['{{file}}'] } })
})
