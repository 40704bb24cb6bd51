/** The chores on Django's admin and on Gitea. */

import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Wheelhouse } from '../../bench/wheelhouse.ts'
import { openSite } from '../sites.ts'
import { assertSame, type Chore, click, type Day, ENTER, rowsOf, signIn, sql, today, type } from './chore.ts'

const SIGN_IN = signIn('django', '#id_username', '#id_password')

async function open(wheelhouse: Wheelhouse, stack: AsyncDisposableStack, app: 'django' | 'gitea') {
  const site = stack.adopt(await openSite(wheelhouse, app), (each) => each.stop())
  const database = join(site.data, app === 'django' ? 'db.sqlite3' : 'gitea.db')
  return { ...site, origin: new URL(site.url).origin, query: (query: string) => sql(database, query) }
}

export const EXPORT: Chore = {
  name: 'export',
  async setUp(wheelhouse, stack) {
    const { url, query } = await open(wheelhouse, stack, 'django')
    const day = (change: string): Day => ({
      change: () => query(change),
      async check({ folder }) {
        const [file = 'none'] = (await readdir(folder)).filter(
          (name) => name.includes(today()) && name.endsWith('.xlsx'),
        )
        const found = (await rowsOf(join(folder, file))).map((row) => `${row.Order}|${row.Customer}|${row.Status}`)
        const paid = query(`select 'Order ' || o.id, c.name, status from shop_order o
          join shop_customer c on c.id = customer_id where status = 'paid'`)
        assertSame('The orders in the workbook', found.sort(), paid.sort())
      },
    })
    return {
      goal: 'Export every paid order into a workbook named orders and the date, each morning.',
      url,
      actions: [
        ...SIGN_IN,
        click('tr.model-order th a'),
        click('#changelist-filter a[href*="status__exact=paid"]'),
        { type: 'extract', selector: '#result_list', as: 'orders', format: 'table' },
      ],
      suggestions: [
        (step) => [
          'write_rows',
          { after: step('"orders"'), list: 'orders', file: 'orders {{today}}.xlsx', mode: 'replace' },
        ],
      ],
      // Four pages, then less than one, then just two.
      days: [
        day("update shop_order set status = 'paid' where status = 'new'"),
        day("update shop_order set status = case when id % 13 = 0 then 'paid' else 'shipped' end"),
        day("update shop_order set status = case when id > 50 then 'paid' else 'new' end"),
      ],
    }
  },
}

export const UPDATE_OR_CREATE: Chore = {
  name: 'update-or-create',
  async setUp(wheelhouse, stack) {
    const { url, query } = await open(wheelhouse, stack, 'django')
    const customer = (name: string, city: string) => ({
      name,
      email: `${name.toLowerCase().replace(/\W+/g, '.')}@example.test`,
      city,
    })
    const [known, unknown] = [customer('Ben Ito', 'Porto'), customer('Zoe Marsh', 'Ghent')]
    const search = (email: string) => [type('#searchbar', email), ENTER]
    const saveAndRead = [
      click('input[name=_continue]'),
      { type: 'extract', as: 'number', format: 'text', part: { of: 'address', segment: -2, hasDigits: true } },
    ]
    function day(rows: ReturnType<typeof customer>[], change = 'select 1'): Day {
      let others: string[] = []
      const emails = rows.map(({ email }) => `'${email}'`).join()
      const stored = (where: string) =>
        query(`select id, name, email, city from shop_customer where email ${where} (${emails})`)
      return {
        rows,
        change() {
          query(change)
          others = stored('not in')
        },
        async check({ results }) {
          const numbers = results ? (await rowsOf(results)).map((row) => row.number) : []
          const wanted = rows.map(({ name, email, city }, at) => [numbers[at], name, email, city].join('|'))
          assertSame('The customers, with the numbers in the results', stored('in').sort(), wanted.sort())
          assertSame('The other customers', stored('not in'), others)
        },
      }
    }
    return {
      goal: `For each row of my sheet, find the customer by email, update their city or else create them, and read the \
record's number. Today's rows are ${[known, unknown].map((row) => Object.values(row).join(', ')).join(' and ')}.`,
      url,
      actions: [
        ...SIGN_IN,
        click('tr.model-customer th a'),
        ...search(known.email),
        click('#result_list tbody th a'),
        type('#id_city', known.city),
        ...saveAndRead,
        click('.breadcrumbs a[href$="/customer/"]'),
        ...search(unknown.email),
        click('.object-tools .addlink'),
        type('#id_name', unknown.name),
        type('#id_email', unknown.email),
        type('#id_city', unknown.city),
        ...saveAndRead,
      ],
      suggestions: [
        () => ['add_parameter', { name: 'email', value: known.email, also: [unknown.email] }],
        () => ['add_parameter', { name: 'city', value: known.city, also: [unknown.city] }],
        () => ['add_parameter', { name: 'name', value: unknown.name }],
        (step) => [
          'choose_between',
          {
            first_case: { first: step('Type "{{email}}"'), last: step('"number"') },
            second_case: { first: step('Type "{{email}}"', 2), last: step('"number"', 2) },
            first_case_if: { tests: [{ comparison: 'row_exists', value: '{{email}}' }] },
          },
        ],
      ],
      examples: [known, unknown],
      days: [
        day([customer('Ivo Weber', 'Bergen'), customer('Nia Brandt', 'Cork'), customer('Ana Costa', 'Split')]),
        // The search for the first also finds Hana Novak, who is somebody else.
        day(
          [customer('Ana Novak', 'Riga'), customer('Nia Brandt', 'Malmö')],
          "update shop_customer set email = 'gone@example.test' where name = 'Ana Novak'",
        ),
        // The search for the first finds Hana Ito too.
        day([customer('Ana Ito', 'Leeds'), customer('Omar Haddad', 'Lyon'), customer('Zoe Marsh', 'Basel')]),
      ],
    }
  },
}

export const ACROSS_TWO_APPS: Chore = {
  name: 'across-two-apps',
  async setUp(wheelhouse, stack) {
    const [shop, gitea] = [await open(wheelhouse, stack, 'django'), await open(wheelhouse, stack, 'gitea')]
    const titleFor = (product: string) => `${product} is out of stock`
    const issues = `${gitea.origin}/harbor/storefront/issues`
    const reported = new Set(['Whiteboard', 'Office chair', 'Cable tray'])
    shop.query("update shop_product set stock = 0 where name = 'Whiteboard'")
    await fetch(issues.replace('/harbor', '/api/v1/repos/harbor'), {
      method: 'POST',
      headers: {
        authorization: `Basic ${btoa(`${gitea.username}:${gitea.password}`)}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify({ title: titleFor('Whiteboard') }),
    })

    const look = (product: string) => [{ type: 'navigate', url: issues }, type('input[name=q]', product), ENTER]
    const report = (product: string) => [
      ...look(product),
      { type: 'click', on: '"New Issue"' },
      type('#issue_title', titleFor(product)),
      { type: 'click', on: 'button "Create Issue"' },
    ]
    const day = (change: string): Day => ({
      change() {
        shop.query(change)
        for (const name of shop.query('select name from shop_product where stock = 0')) reported.add(name)
      },
      check: () =>
        assertSame(
          'The issues',
          gitea.query('select name from issue where id > 5').sort(),
          [...reported].map(titleFor).sort(),
        ),
    })
    const adding = (name: string, stock: number) =>
      `insert into shop_product (name, price, stock, active) values ('${name}', 10, ${stock}, 1);`
    return {
      goal: `For each product whose stock is 0, open an issue "NAME is out of stock" at ${issues}, unless there is one.`,
      url: shop.url,
      actions: [
        ...SIGN_IN,
        click('tr.model-product th a'),
        { type: 'extract', selector: '#result_list', as: 'products', format: 'table' },
        { type: 'navigate', url: gitea.url },
        ...signIn('gitea', '#user_name', '#password'),
        ...look('Whiteboard'),
        ...report('Cable tray'),
        ...report('Office chair'),
      ],
      suggestions: [
        (step) => [
          'for_each',
          {
            list: 'products',
            as: 'product',
            where: { tests: [{ field: '{{product.Stock}}', comparison: 'is', value: '0' }] },
            rounds: [
              { first: step('Type "Whiteboard"'), last: step('Press Enter', 3) },
              { first: step('Type "Cable tray"'), last: step('Create Issue') },
              { first: step('Type "Office chair"'), last: step('Create Issue', 2) },
            ],
            first_way_if: { tests: [{ comparison: 'row_exists', value: '{{product.Name}} is out of stock' }] },
          },
        ],
      ],
      days: [
        day(
          "update shop_product set stock = case name when 'Desk lamp' then 0 when 'Office chair' then 4 else stock end",
        ),
        // One has a name that is part of another's issue, and one has a stock that only ends in 0.
        day(adding('Lamp', 0) + adding('Stapler', 10) + adding('Pens & pencils', 0)),
        day("update shop_product set stock = case when name in ('Notebook', 'Lamp') then 0 else 7 end"),
      ],
    }
  },
}
