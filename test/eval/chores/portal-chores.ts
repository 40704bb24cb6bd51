import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { assertSame, type Chore, click, type Day, rowsOf, signIn, today } from './chore.ts'
import { type Invoice, openPortal } from './portal.ts'

const SIGN_IN = signIn('portal', '#username', '#password')

export const COLLECT_FILES: Chore = {
  name: 'collect-files',
  async setUp(wheelhouse, stack) {
    const { url, data } = await openPortal(wheelhouse, stack)
    const thisMonth = `${today().slice(0, 7)}-01`
    const yearAgo = thisMonth.replace(/^\d+/, (year) => String(Number(year) - 1))
    const invoice = (number: number, supplier: string, total: string, date = thisMonth): Invoice => ({
      number: `INV-${number}`,
      supplier,
      date,
      total,
    })
    data.invoices.push(
      invoice(101, 'Alder', '10.00', yearAgo),
      invoice(102, 'Birch', '84.20'),
      invoice(103, 'Cedar', '310.75'),
    )

    const fetching = (number: string) => [
      click(`a[href*="${number}"]`),
      { type: 'read_pdf', label: 'Total', as: 'total' },
    ]
    const day = (...added: Invoice[]): Day => ({
      change: () => data.invoices.push(...added),
      async check({ folder }) {
        const wanted = data.invoices.filter(({ date }) => date === thisMonth)
        const names = await readdir(folder)
        const pdfs = names.filter((name) => name.endsWith('.pdf'))
        assertSame('How many PDFs there are', pdfs.length, wanted.length)
        for (const { supplier, number } of wanted) {
          const name = pdfs.find((each) => each.includes(supplier) && each.includes(number)) ?? 'none'
          assertSame(
            `Whether ${name} is ${number}`,
            (await readFile(join(folder, name), 'latin1')).includes(number),
            true,
          )
        }
        const rows = await rowsOf(join(folder, names.find((name) => /\.(xlsx|csv)$/.test(name)) ?? 'none'))
        const totals = rows.map((row) => Object.entries(row).find(([heading]) => /total/i.test(heading))?.[1])
        assertSame(
          'The totals',
          totals.map((total) => Number(total).toFixed(2)).sort(),
          wanted.map(({ total }) => total).sort(),
        )
      },
    })
    return {
      goal: `Download this month's invoices, new ones only, each named by supplier and number, and add each PDF's total \
to the workbook totals.xlsx.`,
      url,
      actions: [
        ...SIGN_IN,
        click('a[href="/invoices"]'),
        { type: 'extract', selector: 'table', as: 'invoices', format: 'table' },
        ...fetching('INV-103'),
        ...fetching('INV-102'),
      ],
      suggestions: [
        (step) => [
          'for_each',
          {
            list: 'invoices',
            as: 'invoice',
            where: { tests: [{ field: '{{invoice.Date}}', comparison: 'within', value: 'this month' }] },
            only_new_by: 'Number',
            rounds: [1, 2].map((nth) => ({ first: step('"PDF"', nth), last: step('"total"', nth) })),
          },
        ],
        (step) => ['keep_file', { after: step('"total"'), name: '{{invoice.Supplier}} {{invoice.Number}}' }],
        (step) => [
          'write_rows',
          {
            after: step('{{invoice.Supplier}}'),
            file: 'totals.xlsx',
            mode: 'append',
            cells: [
              { heading: 'Number', value: '{{invoice.Number}}' },
              { heading: 'Total', value: '{{total}}' },
            ],
          },
        ],
      ],
      days: [
        day(invoice(104, 'Alder', '19.99')),
        day(invoice(105, 'Dogwood', '7.50', yearAgo), invoice(106, 'Birch', '1200.00'), invoice(107, 'Elm', '0.45')),
        day(invoice(100, 'Fir', '63.10')),
      ],
    }
  },
}

export const WATCH: Chore = {
  name: 'watch',
  async setUp(wheelhouse, stack) {
    const { url, data } = await openPortal(wheelhouse, stack)
    const day = (balance: string, { tells }: { tells: boolean }): Day => ({
      change: () => (data.balance = balance),
      check({ events }) {
        const read = events.flatMap((event) => (event.type === 'extract' ? (event.plain ?? event.value) : []))
        const told = events.flatMap((event) => (event.type === 'told' ? event.text.includes(balance) : []))
        assertSame('What was read', read, [balance])
        assertSame('Whether each message gives the balance', [...new Set(told)], tells ? [true] : [])
      },
    })
    return {
      goal: 'Read the balance, and tell me when it changes or falls below 500.',
      url,
      actions: [...SIGN_IN, { type: 'extract', selector: '#balance', as: 'balance', format: 'text' }],
      suggestions: [
        (step) => [
          'tell',
          {
            after: step('"balance"'),
            message: 'Balance: {{balance}}',
            when: {
              match: 'any',
              tests: [
                { field: '{{balance}}', comparison: 'has_changed' },
                { field: '{{balance}}', comparison: 'less_than', value: '500' },
              ],
            },
          },
        ],
      ],
      // The first is low, the second has only changed, and the third is as the second was.
      days: [day('$420.10', { tells: true }), day('$2,310.00', { tells: true }), day('$2,310.00', { tells: false })],
    }
  },
}
