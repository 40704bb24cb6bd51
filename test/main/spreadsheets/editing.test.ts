import { readFileSync } from 'node:fs'
import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { typedColumn } from '#main/spreadsheets/column-types'
import { type Edit, tableOf } from '#main/spreadsheets/table'
import { editedCsv } from '#main/spreadsheets/write-csv'
import { editedXlsx } from '#main/spreadsheets/write-xlsx'
import { sheetsOf } from './sheets.ts'

/** Saved by LibreOffice: a sum and a chart over "Log", whose table stands under a title. */
const ORDERS = readFileSync(new URL('orders.xlsx', import.meta.url))

const editOf = (mode: Edit['mode'], rows: Record<string, string>[], sheet?: string) => ({
  mode,
  sheet,
  table: tableOf(rows),
})
const valuesOf = (...texts: string[]) =>
  typedColumn(texts).map((cell) => (typeof cell === 'string' ? cell : cell.value))

test.for<[string[], unknown[]]>([
  [
    ['12', '-3', '', '-'],
    [12, -3, '', '-'],
  ],
  [
    ['1,234', '12.50'],
    [1234, 12.5],
  ],
  [
    ['1.234 €', '12,50 €'],
    [1234, 12.5],
  ],
  [
    ['$1,234', '($5.00)'],
    [1234, -5],
  ],
  [
    ['15%', '7.5%'],
    [0.15, 0.075],
  ],
  [
    ['Dec. 3, 2026, 6 p.m.', 'Sept. 1, 2026, noon', 'March 1, 2026, midnight'],
    [46359.75, 46266.5, 46082],
  ],
  [
    ['03/04/2026', '31/03/2026'],
    [46115, 46112],
  ],
])('the column %j is typed', ([texts, values]) => {
  expect(valuesOf(...texts)).toEqual(values)
})

test.for([
  ['007', '123'],
  ['4111111111111111'],
  ['123456789012'],
  ['+441234'],
  ['555 123 456'],
  ['10.100.200.250'],
  ['1,234', '56'],
  ['1E5'],
  ['$5', '€5'],
  ['12', 'twelve'],
  ['03/04/2026'],
  ['3 March', 'yesterday'],
  ['March 2026'],
  ['2026-12-03T16:05:00+01:00'],
  ['2026-02-30'],
  ['=1+1'],
])('the column %j stays text', (texts) => {
  expect(valuesOf(...texts)).toEqual(texts)
})

test('rows go under the headings of the sheet that has them, and all else stays', async () => {
  const rows = [{ total: '1,200.25', 'order no': '12', Placed: 'Dec. 3, 2026', Who: '=cmd|_x000D_\u0007<&' }]
  const bytes = editedXlsx(ORDERS, editOf('append', rows))

  expect((await sheetsOf(bytes)).Log).toEqual([
    ['Orders of the shop'],
    ['Order No.', 'Placed', 'Total', 'Note', 'Who'],
    ['007', new Date('2026-03-01'), 10.5, 'by hand'],
    ['12', new Date('2026-12-03'), 1200.25, '', '=cmd|_x000D_\u0007<&'],
  ])
  const [before, after] = [unzipSync(ORDERS), unzipSync(bytes)]
  const changed = Object.keys(before).filter((part) => !Buffer.from(before[part]!).equals(after[part]!))
  expect(changed.filter((part) => /chart|drawing|sheet3/.test(part))).toEqual([])
  expect(strFromU8(after['xl/tables/table1.xml']!)).toContain('ref="A3:D5"')
  expect(strFromU8(after['xl/worksheets/sheet1.xml']!)).toMatch(/SUM\(Log!C:C\)<\/f><\/c>/)
  const styles = [...strFromU8(after['xl/worksheets/sheet2.xml']!).matchAll(/<c (?=[^>]*r="C[45]")[^>]*s="(\d+)"/g)]
  expect(styles[1]![1]).toBe(styles[0]![1])
})

test('replacing keeps to one sheet, and rows that fit no sheet get their own', async () => {
  const replaced = editedXlsx(ORDERS, editOf('replace', [{ 'Order No.': '1', Total: '2' }]))
  const sheets = await sheetsOf(editedXlsx(replaced, editOf('replace', [{ Name: 'Ada' }])))

  expect(sheets.Log!.slice(1)).toEqual([
    ['Order No.', 'Placed', 'Total', 'Note'],
    [1, '', 2],
  ])
  expect(Object.keys(sheets)).toEqual(['Summary', 'Log', 'Notes', 'Results'])
  expect(() => editedXlsx(ORDERS, editOf('append', [{ Name: 'Ada' }], 'log'))).toThrow('none of the headings Name')
  expect(() => editedXlsx(Buffer.from('text'), editOf('replace', [{ Name: 'Ada' }]))).toThrow('not an Excel workbook')
})

test('a CSV file keeps its separator, its line ends and its encoding', async () => {
  const old = Buffer.from('Kunden\nName;Betrag\n"Müller;\nSohn";1,50', 'latin1')
  const append = (row: Record<string, string>) => editedCsv(old, editOf('append', [row]))

  expect((await append({ Betrag: '-2,50', Name: '=Jürgen', Code: '007' })).toString('latin1')).toBe(
    'Kunden\nName;Betrag;Code\n"Müller;\nSohn";1,50;\n"\'=Jürgen";-2,50;"007"\n',
  )
  await expect(append({ Name: 'Łukasz' })).rejects.toThrow('has no "Ł"')
  expect(String(await editedCsv(undefined, editOf('append', [{ A: 'x,y' }])))).toBe('\uFEFFA\r\n"x,y"\r\n')
})
