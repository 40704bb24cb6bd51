import { strFromU8, unzipSync } from 'fflate'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { resultsFile } from '#main/automation/batches/files/results-file'
import { readTable } from '#main/automation/batches/files/table'

const LIKE_FORMULAS = ['=1+1', '+44 20 7946', '-2+3', '@SUM(A1)', '=A1\nand more']
const TEXTS = [...LIKE_FORMULAS, '007', '01/02/2026', 'Müller, "M" <b>']
const ROWS = [['=heading'], ...TEXTS.map((text) => [text])]

test('no cell of a CSV file begins as a formula does', async () => {
  const { data } = Papa.parse<string[]>((await resultsFile([...ROWS, ['  =1+1']], 'csv')).toString(), {
    delimiter: ',',
  })
  expect(data.flat().filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([])
  expect(data.flat()).toContain("'=1+1")
})

test('every cell of a workbook is a string, even one with a control character', async () => {
  const files = unzipSync(await resultsFile([...ROWS, ['bell\u0007']], 'xlsx'))
  const cells = strFromU8(files['xl/worksheets/sheet1.xml']!).match(/<c .*?<\/c>/gs)
  expect(cells).toEqual(Array(ROWS.length + 1).fill(expect.stringMatching(/^<c [^>]*t="s"[^>]*><v>/)))
  expect(strFromU8(files['xl/sharedStrings.xml']!)).not.toContain('\u0007')
})

test.each(['csv', 'xlsx'] as const)('results as %s read back as they were', async (format) => {
  const { rows } = await readTable(await resultsFile(ROWS, format), ['heading'])
  expect(rows.map(({ cells }) => cells[0]?.text)).toEqual(TEXTS)
})
