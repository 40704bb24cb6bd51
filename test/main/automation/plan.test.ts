import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import writeXlsx, { type SheetData } from 'write-excel-file/node'
import { checkReady, planBatch } from '#main/automation/batches/rows/plan'
import { BatchSource, type Encoding } from '#shared/model/batches'
import { Parameter } from '#shared/model/routines'

const PARAMETERS = [{ name: 'customer' }, { name: 'account_no', type: 'number' }, { name: 'due', type: 'date' }]
const CSV = 'customer,account_no,due\nMüller,007,2026-03-25\n"Acme, Inc.",0410,2026-04-02\n'
const VALUES = [
  { customer: 'Müller', account_no: '007', due: '2026-03-25' },
  { customer: 'Acme, Inc.', account_no: '0410', due: '2026-04-02' },
]

async function plan(file: string | Buffer, choices: Partial<BatchSource> = {}, parameters: object[] = PARAMETERS) {
  const base64 = Buffer.from(file).toString('base64')
  const source = BatchSource.parse({ routine: 'Chore', fileName: 'rows', base64, ...choices })
  const clock = { now: new Date('2026-05-10T12:00Z'), timeZone: 'UTC' }
  const { preview } = await planBatch(Parameter.array().parse(parameters), source, clock)
  return {
    ...preview,
    values: preview.rows.map(({ values }) => values),
    faults: preview.rows.map(({ problems }) => problems.join(' ')),
    start: (skipsProblems = false) => checkReady(preview, skipsProblems),
  }
}

const datesIn = (dates: string[], choices?: Partial<BatchSource>) =>
  plan(['Due', ...dates].join('\n'), choices, [{ name: 'due', type: 'date' }])

test('a column of numbers settles its ambiguous ones, and a workbook has none', async () => {
  const amountsIn = (file: string | Buffer) => plan(file, {}, [{ name: 'sum', type: 'number' }])
  const sums = async (file: string | Buffer) => (await amountsIn(file)).values.map(({ sum }) => sum)
  expect(await sums('sum;x\n19,99;\n1.234;\n1,234;')).toEqual(['19,99', '1234', '1,2340'])
  expect(await sums(await writeXlsx([['sum'], [1.234]]).toBuffer())).toEqual(['1.2340'])
  for (const others of ['20;', '19,99;\n19.99;'])
    expect((await amountsIn(`sum;x\n1,234;\n${others}`)).faults[0]).toContain('Write 1234 or 1,2340')
})

test('the preview says which numbers the sheet only shows rounded', async () => {
  const prices = [195.615, 4.5].map((value) => [{ value, format: '0.00' }])
  const { notes } = await plan(await writeXlsx([['sum'], ...prices, [1.25]]).toBuffer(), {}, [{ name: 'sum' }])
  expect(notes).toEqual([expect.stringMatching(/rounded.*: row 2\.$/)])
})

describe('a file as people save it', () => {
  test.each<[string, string | Buffer]>([
    ['plain', CSV],
    ['with a BOM and CRLF', `\uFEFF${CSV.replaceAll('\n', '\r\n')}`],
    ['with accents apart from their letters', CSV.normalize('NFD')],
    ['in Windows-1252', Buffer.from(CSV, 'latin1')],
    ['in UTF-16, with tabs', Buffer.from(`\uFEFF${CSV.replace(/,(?! )/g, '\t')}`, 'utf16le')],
    ['with semicolons', 'customer;account_no;due\nMüller;007;25.03.2026\nAcme, Inc.;0410;02.04.2026'],
    ['with a sep= line', `sep=;\n${CSV.replace(/,(?! )/g, ';')}`],
    ['with a title and empty rows', `Open invoices, March\n\n${CSV.replaceAll('\n', '\n,,\n')}`],
    ['with other headings', CSV.replace('customer,account_no,due', ' CUSTOMER ,Account No.,Due')],
    ['with more columns', 'Due,Note,Account no,Customer\n3/25/2026,,="007",Müller\n4/2/2026,x,0410,"Acme, Inc."'],
  ])('CSV %s', async (_, file) => {
    const { values, start } = await plan(file)
    expect(values).toEqual(VALUES)
    start()
  })

  test('a workbook gives what its cells show, from the sheet that fits', async () => {
    const day = (text: string) => ({ type: Date, value: new Date(text), format: 'mm/dd/yyyy' })
    const data: SheetData = [
      ['Open invoices'],
      [],
      ['Customer', 'Account No.', 'Due'],
      ['Müller', { type: Number, value: 7, format: '000' }, day('2026-03-25')],
      [],
      ['Acme, Inc.', '0410', day('2026-04-02')],
    ]
    const sheets = [
      { sheet: 'Notes', data: [['Ask Ann first']] },
      { sheet: 'Invoices', data },
    ]
    const file = await writeXlsx(sheets).toBuffer()
    expect(await plan(file)).toMatchObject({ sheet: 'Invoices', values: VALUES, rows: [{ number: 4 }, { number: 6 }] })
    await expect(plan(file, { sheet: 'May' })).rejects.toThrow('It has: Notes, Invoices.')
    await expect(plan(file.subarray(0, 200))).rejects.toThrow('damaged')
  })

  test.each<[string | Buffer, string]>([
    ['', 'This file is empty.'],
    [`${CSV}"Globex,1,today`, 'line 4'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old .xls format'],
    [Buffer.from('89504e470d0a1a0a0000', 'hex'), 'not readable text'],
    [CSV + 'Globex,1,today\n'.repeat(5000), 'more than 5,000 rows'],
  ])('what cannot be read says why (%#)', async (file, message) => {
    await expect(plan(file)).rejects.toThrow(message)
  })
})

describe('dates', () => {
  test('a column that can be read both ways is asked about, and the answer holds for all of it', async () => {
    const dates = ['05/05/2026', '01/02/2026']
    const { dateQuestions, start } = await datesIn(dates)
    expect(dateQuestions).toEqual([{ parameter: 'due', column: 'Due', row: 3, text: '01/02/2026' }])
    expect(() => start(true)).toThrow('the day first, or the month')
    expect((await datesIn(dates, { dateOrders: { due: 'dmy' } })).values[1]).toEqual({ due: '2026-02-01' })
    expect((await datesIn(dates, { dateOrders: { due: 'mdy' } })).values[1]).toEqual({ due: '2026-01-02' })
  })

  test('a column of mixed orders proves nothing, and a date against the answer is a problem', async () => {
    const dates = ['25/03/2026', '03/25/2026', '01/02/2026']
    expect((await datesIn(dates)).dateQuestions).toHaveLength(1)
    const { faults } = await datesIn(dates, { dateOrders: { due: 'dmy' } })
    expect(faults).toEqual(['', 'Due: "03/25/2026" does not have the day first.', ''])
  })

  test('words are fixed to their day when the batch starts', async () => {
    expect((await datesIn(['first day of last month'])).values).toEqual([{ due: '2026-04-01' }])
  })
})

test('a number is read as people write it, and passed on in plain digits', async () => {
  const written = {
    '$1,234.50': '1234.50',
    '1 234,50 €': '1234,50',
    "CHF 1'200.-": '1200',
    '($5.00)': '-5.00',
    '-£1,234': '-1234',
    '１２．５': '12.5',
    '1.5E+03': '1500',
    '25e-3': '0.025',
  }
  const file = ['sum;x', ...Object.keys(written), '5 kg', '12 ABC'].join('\n')
  const { values, faults } = await plan(file, {}, [{ name: 'sum', type: 'number' }])
  expect(values.filter((_, index) => !faults[index]).map(({ sum }) => sum)).toEqual(Object.values(written))
})

describe('text that is not Unicode', () => {
  const namesIn = (bytes: Buffer, encoding?: Encoding) =>
    plan(Buffer.concat([Buffer.from('customer\r\n'), bytes]), { encoding }, [{ name: 'customer' }])

  test.each<[string, Encoding, string]>([
    ['山田商事', 'shift_jis', '8e5293638fa48e96'],
    ['Иван', 'windows-1251', 'c8e2e0ed'],
    ['Dvořák', 'windows-1250', '44766ff8e16b'],
    ['Michał', 'windows-1250', '4d69636861b3'],
    ['José', 'macintosh', '4a6f738e'],
    ['Ann', 'utf-16le', ''],
  ])('%s waits for its encoding to be chosen', async (customer, encoding, hex) => {
    const read = (chosen?: Encoding) =>
      hex
        ? namesIn(Buffer.from(hex, 'hex'), chosen)
        : plan(Buffer.from('customer\nAnn', 'utf16le'), { encoding: chosen }, [{ name: 'customer' }])
    const { text, start } = await read()
    expect(text?.choices).toContainEqual({ encoding, sample: expect.stringContaining(customer) })
    expect(() => start(true)).toThrow('which encoding')
    expect(await read(encoding)).toMatchObject({ problems: [], values: [{ customer }] })
  })

  test('Western text of several languages is not asked about', async () => {
    const names = ['José Peña', 'Søren Åberg', 'Françoise Weiß', 'São João', 'Nº 5 à 20 m² £3']
    const { problems, values } = await namesIn(Buffer.from(names.join('\n'), 'latin1'))
    expect([problems, values.map(({ customer }) => customer)]).toEqual([[], names])
  })
})

describe('what the spreadsheet shows is what runs', () => {
  const INPUTS = [{ name: 'customer' }, { name: 'sum', type: 'number' }]
  const data = [['customer', 'sum', 'note'], ...['Alder', 'Birch', 'Cedar', 'All'].map((name) => [name, 5])]
  async function edited(edits: Record<string, (xml: string) => string>) {
    const parts = unzipSync(
      await writeXlsx([
        { sheet: 'Due', data },
        { sheet: 'Old', data },
      ]).toBuffer(),
    )
    for (const [name, edit] of Object.entries(edits))
      parts[`xl/${name}`] = strToU8(edit(strFromU8(parts[`xl/${name}`] ?? new Uint8Array())))
    return Buffer.from(zipSync(parts))
  }
  const SHEET = 'worksheets/sheet1.xml'
  const withCell = (xml: string, address: string, content: string) =>
    xml.replace(new RegExp(`<c r="${address}".*?</c>`), `<c r="${address}">${content}</c>`)

  test('hidden rows, columns and sheets, and totals, are left out and named', async () => {
    const file = await edited({
      [SHEET]: (xml) =>
        xml
          .replace('<row r="3"', '<row r="3" hidden="true"')
          .replace('<sheetData>', '<cols><col min="3" max="3" hidden="1"/></cols><sheetData>'),
      'worksheets/_rels/sheet1.xml.rels': () => '<R><Relationship Id="t" Type="x/table" Target="../table.xml"/></R>',
      'table.xml': () => '<table ref="A1:C5" totalsRowCount="1"/>',
      'workbook.xml': (xml) => xml.replace('name="Old"', 'name="Old" state="hidden"'),
    })
    const { values, notes } = await plan(file, {}, INPUTS)
    expect(values.map(({ customer }) => customer)).toEqual(['Alder', 'Cedar'])
    expect(notes.join(' ')).toMatch(/filtered.*row 3\. Totals.*row 5\..*"note".*"Old"/)
    expect((await plan(file, {}, [{ name: 'note' }])).problems[0]).toContain('"note" is hidden')
    await expect(plan(file, { sheet: 'Old' }, INPUTS)).rejects.toThrow('is hidden')
  })

  test('totals are also known by their formula, or by their word and their sum', async () => {
    const summed = await edited({ [SHEET]: (xml) => withCell(xml, 'B5', '<f>SUM(B2:B4)</f><v>15</v>') })
    const leftOut = async (file: string | Buffer) => (await plan(file, {}, INPUTS)).leftOut
    expect(await leftOut(summed)).toEqual([{ number: 5, why: 'totals' }])
    expect(await leftOut('customer,sum\nEsso,1.50\nShell,2\nTotal,3.50')).toEqual([{ number: 4, why: 'totals' }])
    expect(await leftOut('customer,sum\nEsso,1.50\nShell,2\nTotal,4')).toEqual([])
  })

  test('a formula with no result is a problem, and so is a 0 that only stands in for one', async () => {
    const formulas = (xml: string) => withCell(withCell(xml, 'B2', '<f>1+1</f><v/>'), 'B3', '<f>1-1</f><v>0</v>')
    const uncalculated = (xml: string) =>
      xml.replace(/(<calcPr\/>)?<\/workbook>/, '<calcPr fullCalcOnLoad="1"/></workbook>')
    const unworked = async (file: Buffer) => (await plan(file, {}, INPUTS)).faults.map((fault) => /never/.test(fault))
    expect(await unworked(await edited({ [SHEET]: formulas }))).toEqual([true, false, false, false])
    const file = await edited({ [SHEET]: formulas, 'workbook.xml': uncalculated })
    expect(await unworked(file)).toEqual([true, true, false, false])
  })

  test('a sheet past the limit is not read to its end, and does not keep another from running', async () => {
    const rows = '<row><c><v>1</v></c></row>'.repeat(20_000)
    const file = await edited({ [SHEET]: (xml) => xml.replace('</sheetData>', `${rows}<broken`) })
    await expect(plan(file, {}, INPUTS)).rejects.toThrow('more than 5,000 rows')
    expect((await plan(file, { sheet: 'Old' }, INPUTS)).rows).toHaveLength(4)
  })
})

test('a row with a problem keeps the batch from starting, unless such rows are to be skipped', async () => {
  const file = `${CSV},1,today\nAcme, Inc.,2,today\n#N/A,3,today\nGlobex,four,today\n4.00638E+12,5,today`
  const { faults, start } = await plan(file)
  expect(faults.slice(2)).toEqual([
    'customer is empty.',
    expect.stringContaining('more cells than the header'),
    'customer holds the error #N/A.',
    'account_no: "four" is not a number.',
    'customer holds 4.00638E+12, a long number that has lost its last digits.',
  ])
  expect(() => start()).toThrow('Row 4: customer is empty.')
  start(true)
  expect((await plan(file, { allowsEmpty: true })).faults[2]).toBe('')
})

test('a parameter with no column takes neither a guess nor its default unasked', async () => {
  const valueWith = async (choices: Partial<BatchSource>) => {
    const file = 'Company,Note,Note,Due\nGlobex,a,b,today'
    const { problems, values } = await plan(file, choices, [{ name: 'customer', default: 'Acme' }, { name: 'due' }])
    return problems[0] ?? values[0]?.customer
  }
  expect(await valueWith({})).toContain('No column matches the input "customer"')
  expect(await valueWith({ columns: { customer: 'company' } })).toBe('Globex')
  expect(await valueWith({ columns: { customer: 'Note' } })).toContain('Several columns')
  expect(await valueWith({ columns: { customer: null } })).toBe('Acme')
  expect(await valueWith({ values: { customer: 'Initech' } })).toBe('Initech')
})
