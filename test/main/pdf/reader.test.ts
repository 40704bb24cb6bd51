import { readFile, truncate, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { labelledValues, valueLabelled } from '#main/pdf/labels'
import { textOfPages } from '#main/pdf/layout'
import { PdfReader } from '#main/pdf/reader'
import type { PdfLabel } from '#shared/model/pdfs'
import { startPdfProcess } from '#test/support/script-process'
import { temporaryFolder } from '#test/support/temporary-folder'

/** Each is named after the program that made it, or after what is odd about it. */
const sample = (name: string) => join(import.meta.dirname, 'samples', `${name}.pdf`)
const read = (path: string) => new PdfReader({ startPdfProcess }).read(path, new AbortController().signal)

async function open(name: string) {
  const pdf = await read(sample(name))
  // Whatever is offered for picking must be what a step then reads.
  for (const { value, ...label } of labelledValues(pdf)) expect(valueLabelled(pdf, label)).toBe(value)
  return { pdf, valueOf: (label: string, more: Partial<PdfLabel> = {}) => valueLabelled(pdf, { label, ...more }) }
}

test('a value is found beside or below its whole label, and a choice is never guessed', async () => {
  const { pdf, valueOf } = await open('reportlab')
  const labels = ['total:', 'Subtotal', 'VAT 20%', 'Invoice number', 'Supplier', 'Date of issue', 'Approved by']
  expect(labels.map((label) => valueOf(label))).toEqual([
    '$1,200.00',
    '1,000.00',
    '200.00',
    'NW-0042',
    'Northwind Paper',
    '3 March 2031',
    'Ana Novak',
  ])
  expect(() => valueOf('Order')).toThrow('has 2 values for "Order": "7001", "7002"')
  expect(() => valueOf('Quantity')).toThrow('has 2 values')
  expect(valueOf('Order', { which: 'last' })).toBe('7002')
  expect(() => valueOf('Reference')).toThrow('has no value labelled "Reference"')
  expect(() => valueOf('paid')).toThrow('It has "Total paid"')
  expect(() => valueOf('Terms', { hasDigits: true })).toThrow('where a figure was expected')
  expect(textOfPages(pdf.pages)).toMatch(/Toner\t1\t400.00\n[^]*COPY/)
})

test('the PDFs of other programs are read alike', async () => {
  const [german, dotted] = await Promise.all([open('libreoffice'), open('typst')])
  expect(['Summe', 'Rechnung Nr', 'Datum', 'Kunde'].map((label) => german.valueOf(label))).toEqual([
    '1.234,50 €',
    '2031-118',
    '31.03.2031',
    'Bäckerei Müller',
  ])
  expect(['Invoice', 'Total', 'Tax'].map((label) => dotted.valueOf(label))).toEqual(['5512', 'EUR 96.00', '16.00'])
  expect(() => dotted.valueOf('Sum')).toThrow('has 3 values')
})

test('a PDF that cannot be read says why', async () => {
  const folder = await temporaryFolder()
  async function written(name: string, content: Buffer | string) {
    await writeFile(join(folder, name), content)
    return join(folder, name)
  }
  const huge = await written('huge.pdf', '%PDF-1.4')
  await truncate(huge, 51 * 2 ** 20)
  const cases = [
    [sample('scan'), 'has no text. It is a scan'],
    [sample('locked'), 'is locked with a password'],
    [await written('cut.pdf', (await readFile(sample('typst'))).subarray(0, 3000)), 'is damaged'],
    [huge, 'is larger than the 50 MB'],
    [join(folder, 'gone.pdf'), 'is no longer there'],
  ] as const
  await Promise.all(cases.map(([path, why]) => expect(read(path)).rejects.toThrow(why)))
})
