import { expect, test } from 'vitest'
import { orders, paged, reading, tableOf } from './lists.ts'

const third = (page: number) => orders(3, 3 * page - 2)
const next = (page: number, last = 3) => (page < last ? `<a id=next href="?page=${page + 1}">Next</a>` : '')

/** A list that asks `/more` for further rows, until that has none. */
const growing = (trigger: string, status = 200) => ({
  '/more': paged((page) =>
    page === 3 && status !== 200 ? status : page > 3 ? '' : tableOf(orders(30, 30 * page - 29)),
  ),
  '/list': `${tableOf(orders(30))}<div id=end style="height:400px"><button id=more hidden>Load more</button></div><script>
    let page = 1, isBusy = false
    async function load() {
      if (isBusy) return
      isBusy = true
      const text = await (await fetch('/more?page=' + ++page)).text()
      $('rows').append(...new DOMParser().parseFromString(text, 'text/html').querySelectorAll('tbody tr'))
      if (page === 3) $('more').remove()
      isBusy = !text.includes('<td>')
    }
    ${trigger}</script>`,
})
const BY_BUTTON = `$('more').hidden = false; $('more').onclick = load`
const BY_SCROLLING = `onscroll = () => scrollY + innerHeight > document.body.offsetHeight - 50 && load()`

test('a list is read to its end by Next, by its numbers, by Load more and by scrolling', async () => {
  const numbers = (page: number) =>
    [1, 2, 3].map((each) => (each === page ? `<b>${each}</b>` : `<a href="?page=${each}">${each}</a>`))
  const { read, page } = await reading({
    '/next': paged((page) => `${tableOf(third(page))}${next(page)}`),
    '/numbers': paged((page) => `<h1>Orders</h1>${tableOf(third(page))}<p>${numbers(page).join(' ')} 9 orders`),
    '/buttons': paged(
      (page) =>
        `${tableOf([...third(page), { Order: 'Page total', Total: '' }])}<p><button ${page > 1 ? '' : 'disabled'}>Previous</button><button ${page < 2 ? '' : 'disabled'} onclick="location = '?page=2'">Next</button>`,
    ),
    '/framed': '<iframe src=/next width=600 height=400></iframe>',
    ...growing(BY_BUTTON),
  })
  expect(await read('/next')).toMatchObject({ rows: orders(9), report: 'It has 9 rows on 3 pages.' })
  expect(page().url()).toMatch(/\/next$/)
  expect(await read('/numbers?page=2')).toMatchObject({
    rows: orders(9),
    report: 'It has 9 rows on 3 pages, as the page says.',
  })
  expect((await read('/buttons')).rows).toEqual(orders(6))
  expect((await read('/framed', { next: '#next' })).rows).toEqual(orders(9))
  expect(await read('/list')).toMatchObject({ rows: orders(90), doubt: undefined })
  expect(await (await reading(growing(BY_SCROLLING))).read('/list')).toMatchObject({
    rows: orders(90),
    doubt: undefined,
  })
})

test('a list that is not read to its end says why, and presses nothing that may not be its pager', async () => {
  const { read, reports } = await reading({
    '/fails': paged((page) => (page === 3 ? 500 : `${tableOf(third(page))}${next(page)}`)),
    '/short': `${tableOf(orders(5))}<p>Showing 1–5 of 1,500</p>`,
    '/shrinks': paged(
      (page) =>
        `${tableOf(third(page).slice(0, page === 3 ? 2 : 3))}<p>${3 * page - 2} to ${Math.min(8, 3 * page)} of ${page === 1 ? 9 : 8}</p>${next(page)}`,
    ),
    '/menu': `${tableOf(orders(2))}<label>Page <select><option>1<option>2</select></label>`,
    '/capped': `<p>Only the first 2 results are shown.</p>${tableOf(orders(2))}`,
    '/all': `${tableOf(orders(5))}<a href=?all>Show all</a>`,
    '/checkout': `${tableOf(orders(2))}<button onclick="report('ordered')">Next</button>`,
    ...growing(BY_SCROLLING, 503),
  })
  await expect(read('/fails')).rejects.toThrow('stopped after 6 rows. The site shows an error page (HTTP 500).')
  await expect(read('/list')).rejects.toThrow('stopped after 60 rows. The site answered with error 503')
  await expect(read('/short')).rejects.toThrow('The page says that the list has 1,500 rows, and 5 could be read.')
  await expect(read('/shrinks')).rejects.toThrow('Rows were removed from it meanwhile')
  await expect(read('/checkout')).rejects.toThrow('may lead to more rows')
  await expect(read('/menu')).rejects.toThrow('It has more pages')
  await expect(read('/capped')).rejects.toThrow('shows no more than those')
  expect((await read('/all')).doubt).toContain('only some')
  expect(reports).toEqual([])
})

test('equal rows stay, and a row that a new record has pushed onto the next page is not doubled', async () => {
  const coffee = { Item: 'Coffee', Total: '3.00' }
  const equal = [
    [{ Item: 'Tea', Total: '2.00' }, coffee, coffee],
    [coffee, { Item: 'Cake', Total: '4.00' }],
  ]
  const { read } = await reading({
    '/equal': paged((page) => `${tableOf(equal[page - 1]!)}${next(page, 2)}`),
    '/pushed': paged(
      (page) => `${tableOf(page === 1 ? orders(3) : orders(3, 3))}<p>${4 + page} results</p>${next(page, 2)}`,
    ),
  })
  expect((await read('/equal')).rows).toEqual(equal.flat())
  expect((await read('/pushed')).rows).toEqual(orders(5))
})

test('headings, spans, totals and cards become columns', async () => {
  const card = (name: string, more = '') =>
    `<div class=col><div class=card><h3><a href="/p/${name}">${name}</a></h3>${more}<p>Stock: 4</p><span class=price>$<b>9</b></span><button>Buy</button></div></div>`
  const tags = (...names: string[]) => `<p class=tags>${names.map((name) => `<a class=tag>${name}</a>`).join('')}</p>`
  const { read, again } = await reading({
    '/table': `<table id=list><tr><th rowspan=2><th rowspan=2>City<th colspan=2>Sum<tr><th>Net<th>Net
      <tr><td colspan=4>Norway<tr><td><input type=checkbox><td rowspan=2>Oslo<td>1<td><input value=2><tr><td><td>3<td>4
      <tr><td colspan=2>Total<td>4<td>6</table><p>2 results`,
    '/cards': `<div id=list><div class=row>${card('Lamp', tags('New', 'Eco'))}${card('Desk', '<span class="red badge">Sale</span>')}</div><div class=row>${card('Sofa')}</div></div><p>3 items`,
  })
  expect((await read('/table')).rows).toEqual([
    { City: 'Oslo', 'Sum Net': '1', 'Sum Net 2': '2' },
    { City: 'Oslo', 'Sum Net': '3', 'Sum Net 2': '4' },
  ])
  await expect(again({ columns: [{ from: 'Gross', as: 'Gross' }] })).rejects.toThrow(
    'The list has no column "Gross". It has',
  )
  const { rows, columns } = await read('/cards')
  expect(rows).toEqual(
    ['Lamp', 'Desk', 'Sofa'].map((Title) => ({
      Title,
      Stock: '4',
      Price: '$9',
      Tag: Title === 'Lamp' ? 'New, Eco' : '',
      Badge: Title === 'Desk' ? 'Sale' : '',
    })),
  )
  const slug = { ...columns[0]!, as: 'Slug', part: { of: 'link', segment: -1 } } as const
  expect((await again({ at: '.red', columns: [slug] })).rows).toEqual([
    { Slug: 'Lamp' },
    { Slug: 'Desk' },
    { Slug: 'Sofa' },
  ])
})
