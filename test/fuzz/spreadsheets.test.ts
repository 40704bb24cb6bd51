import * as fc from 'fast-check'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { readExport } from '#main/accounts/import/export-file'
import { resultsFile } from '#main/automation/batches/files/results-file'
import { readTable } from '#main/automation/batches/files/table'
import { damaged, noise, oneOf, runs, soup, unlessRefused } from './fuzz.ts'

const NAMES = ['order', 'note']
const marks = oneOf(', ; \t | " "" \n \r\n \r = + @ sep= a 007 é')
const delimiters = oneOf(', ; \t |')
/** What a text file can hold, and give back: a line break of any kind is read as `\n`. */
const cell = soup(marks, { most: 4 }).map((text) => text.toWellFormed().replace(/[\0\r\ufffd]/g, ''))
const encoded = (text: string, encoding: string) => Buffer.from(`\ufeff${text}`, encoding as BufferEncoding)
const encodings = oneOf('utf8 utf16le')

async function expectTableOrRefusal(bytes: Uint8Array) {
  const table = await unlessRefused(() => readTable(Buffer.from(bytes), NAMES))
  if (!table) return
  const headings = table.columns.map(({ heading }) => heading)
  expect(headings).toEqual([...new Set(headings)].filter(Boolean))
  const numbers = table.rows.map(({ number }) => number)
  expect(numbers).toEqual([...new Set(numbers)].filter(Number.isInteger).sort((a, b) => a - b))
}

test('any file is refused, or is a table with distinct headings and rows in order', async () => {
  const headings = soup(oneOf('|a|a (column 1)|a (column 2)|Column 1|Column 2', '|'), { glue: ',', most: 4 })
  const texts = fc.oneof(soup(marks, { most: 12 }), headings, damaged('order,note\n1,"a, b"\n2,c\n', marks))
  const files = fc.oneof({ arbitrary: texts.map((text) => strToU8(text)), weight: 5 }, fc.uint8Array())
  await fc.assert(fc.asyncProperty(files, expectTableOrRefusal), { ...runs(600), examples: [[strToU8(',Column 1')]] })
})

test('a damaged workbook is refused, or is such a table', async () => {
  const whole = await resultsFile([NAMES, ['1', 'a'], ['2', 'b']], 'xlsx')
  const parts = unzipSync(whole)
  const xml = fc.oneof(oneOf('< > " /> 0 -1 1e9 A ZZZZ $ &amp; &#0; <f>A1</f>'), noise)
  const inside = Object.entries(parts)
    .filter(([name]) => /sheet1\.xml$|workbook\.xml$|styles|sharedStrings/.test(name))
    .map(([name, part]) =>
      damaged(strFromU8(part), xml).map((text) => zipSync({ ...parts, [name]: strToU8(text) }, { level: 0 })),
    )
  const outside = damaged(whole.toString('latin1')).map((text) => Buffer.from(text, 'latin1'))
  await fc.assert(fc.asyncProperty(fc.oneof(outside, ...inside), expectTableOrRefusal), runs(150))
})

test('the results of a batch are read back as they were written', async () => {
  const notes = fc.array(
    cell.map((text) => text.trim()).filter((text) => !/^'|[\p{Cc}\p{Cn}](?<![\n\t])/u.test(text)),
    { maxLength: 4 },
  )
  const property = fc.asyncProperty(notes, fc.constantFrom('csv', 'csv', 'csv', 'xlsx'), async (all, format) => {
    const file = await resultsFile([NAMES, ...all.map((note, index) => [String(index), note])], format)
    expect((await readTable(file, NAMES)).rows.map(({ cells }) => cells[1]?.text ?? '')).toEqual(all)
  })
  await fc.assert(property, { ...runs(60), examples: [[['constructor', '__proto__'], 'xlsx']] })
})

test("the passwords of a manager's export are read to the letter", async () => {
  const property = fc.property(fc.array(cell, { maxLength: 4 }), delimiters, encodings, (all, delimiter, encoding) => {
    const rows = [['url', 'password', 'note'], ...all.map((password) => ['https://a.example', password, password])]
    const read = readExport(encoded(Papa.unparse(rows, { delimiter }), encoding))
    expect(read.map(({ password }) => password)).toEqual(all)
  })
  await fc.assert(property, runs(300))
})

test('a damaged export is read, or refused without being quoted', async () => {
  const files = damaged('name,url,password\nhunter2,https://hunter2.example,"hunter2"\n', fc.oneof(marks, noise))
  const property = fc.property(files, (text) => {
    try {
      readExport(Buffer.from(text))
    } catch (error) {
      expect(error).toMatchObject({ kind: 'usage', message: expect.not.stringContaining('hunter') })
    }
  })
  await fc.assert(property, runs(300))
})
