import { expect, test } from 'vitest'
import { refOf } from '#test/support/decide-endpoint'
import { serveSite } from '#test/support/site'
import { inTurn, runEngine } from '../../runs/run-engine.ts'
import { click, routinesOf, type } from '../interpreter/routine-engine.ts'
import { demonstrate, sentencesOf } from '../record/capture/demonstrate.ts'
import { flatpickrField, REACT_SELECT, SELECT2, widgetPages } from './widget-site.ts'

const option = (name: string) => `[role=option]:has-text("${name}")`
const day = (label: string) => `.flatpickr-calendar.open [aria-label="${label}"]`

test('what a person chooses and picks, by clicks and by keys, is replayed with other values', async () => {
  const due = flatpickrField('Due', { dateFormat: 'm/d/Y', defaultDate: '03/01/2031' })
  const stay = flatpickrField('Stay', { mode: 'range', showMonths: 2, now: '2031-03-01' })
  const { person, finish, reports, withProposedInputs } = await demonstrate(
    widgetPages(SELECT2 + REACT_SELECT + due + stay),
  )
  await person.click('.select2-selection')
  await person.send({ kind: 'insert', text: 'ald' })
  await person.hover(option('Alder Ltd'))
  await person.press('Enter')
  await person.click('.supplier')
  await person.send({ kind: 'insert', text: 'birch' })
  await person.click(option('511003'))
  await person.click('.colours')
  await person.type('red')
  await person.press('ArrowDown')
  await person.press('Tab')
  await person.click('#Due')
  await person.click('.flatpickr-calendar.open .flatpickr-next-month')
  await person.click(day('May 2, 2031'))
  await person.click('#Stay')
  await person.click(day('March 10, 2031'))
  await person.click(day('April 12, 2031'))
  await person.click('button')
  await expect.poll(() => reports).toHaveLength(1)
  expect(sentencesOf(await finish())).toEqual([
    'Choose "Alder Ltd (230471)" in the dropdown "Customer"',
    'Choose "Birch Ltd (511003)" in the dropdown "Supplier"',
    'Choose "Dark red" in the dropdown "Colours"',
    'Pick the date "2031-05-02" in the field "Due"',
    'Pick the date "2031-03-10" in the field "Stay"',
    'Pick the date "2031-04-12" in the field "Stay"',
    'Click the button "Save"',
  ])

  const replay = await withProposedInputs()
  const values = {
    customer: 'Birch Ltd',
    supplier: 'alder ltd',
    colours: 'Red',
    due: '4 March 1987',
    stay: '2030-12-30',
    stay_2: '2031-01-02',
  }
  expect(await replay(values)).toEqual(expect.objectContaining({ status: 'succeeded' }))
  expect(Object.fromEntries(new URLSearchParams(reports[1]))).toEqual({
    customer: '511003',
    supplier: '230471',
    colour: 'Red',
    Due: '03/04/1987',
    Stay: '2030-12-30 to 2031-01-02',
  })
})

test('a saved run waits for a slow list, and stops at a look-alike, at twins and at a day that is not offered', async () => {
  const { save, replay } = routinesOf(await runEngine())
  const due = flatpickrField('Due', { dateFormat: 'm/d/Y', defaultDate: '03/01/2031', disable: ['04/05/2031'] })
  const site = await serveSite(widgetPages(due + SELECT2, (text) => (text === 'Birch Ltd' ? 3500 : 0)))
  const { procedure } = await save(
    site,
    [
      click('#Due'),
      click(day('March 4, 2031')),
      click('.select2-selection'),
      type('.select2-search__field', 'Ald'),
      (request) => ({ type: 'click', ref: refOf(request, 'Alder Ltd (230471)') }),
      click('button'),
    ],
    { who: 'Alder Ltd', due: '03/04/2031' },
  )
  expect(procedure.steps).toMatchObject([
    { action: { type: 'set_date', date: '{{due}}' } },
    { action: { type: 'choose', option: '{{who}}', shownAs: '[option] ([number])' } },
    { action: { type: 'click' } },
  ])

  const ending = async (values: Record<string, string>) => (await replay({ values })).ending()
  const [slow, lookAlike, twins, closed] = await Promise.all([
    ending({ who: 'Birch Ltd', due: '04/03/2031' }),
    ending({ who: 'Elm Ltd' }),
    ending({ who: 'Cedar Ltd' }),
    ending({ due: '2031-04-05' }),
  ])
  expect(slow).toEqual(expect.objectContaining({ status: 'succeeded' }))
  expect(lookAlike.error).toContain('does not suggest "Elm Ltd". It shows "Elm Ltd Holdings (900001)"')
  expect(twins.error).toContain('has 2 suggestions for "Cedar Ltd"')
  expect(closed.error).toContain('does not offer 2031-04-05')
  expect(site.reports).toEqual(['Due=04%2F03%2F2031&customer=511003'])
})

test('a suggestion that is stored by its click asks first, also under a search box', async () => {
  const site = await serveSite({
    '/': `<search><input role=combobox aria-controls=list oninput="$('list').innerHTML = '<li role=option>Ana'">
      <ul id=list role=listbox onclick="fetch('/issues/7/owner', { method: 'POST', body: 'id=4' })"></ul></search>`,
  })
  const { run } = await (await runEngine()).startOn(site, inTurn({ type: 'choose', selector: 'input', option: 'Ana' }))
  await expect.poll(() => run.state.phase).toMatch(/finished|needs_approval/)
  expect(run.state.phase).toBe('needs_approval')
})
