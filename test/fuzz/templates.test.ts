import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { fillAction, fillAddress, fillText, replaceTemplates } from '#main/routines/templates'
import { piecesOf } from '#shared/text/templates'
import { fillPlaceholders, placeholdersIn } from '#main/secrets/placeholders'
import { browse } from '#test/support/session'
import { anyText, oneOf, runs, soup } from './fuzz.ts'

const braces = soup(oneOf('{{ }} { } {{a}} {{A|path}} {{env.b}} {{secret: {{secret:x.password}} a . $& $1'))
const values = fc.oneof(braces, anyText, soup(oneOf('- 1 a _ / ? # .. = ] ,'), { most: 3 }))

test('text falls into pieces that lose nothing, and comes back from being escaped', async () => {
  const property = fc.property(braces, values, (text, a) => {
    const pieces = piecesOf(text).map((piece) => (typeof piece === 'string' ? piece : piece.text))
    expect(pieces.join('')).toBe(text)
    const escaped = replaceTemplates(text, (template) => `{{${template.text}`)
    expect(fillText(escaped, { a })).toBe(text)
  })
  await fc.assert(property, runs(1000))
})

test('a value goes in as it is, and is not filled in turn', async () => {
  const property = fc.property(values, (value) => {
    expect(fillText('<{{a}}>', { a: value, b: 'other' })).toBe(`<${value}>`)
    const secret = '{{secret:x.password}}'
    expect(fillPlaceholders(`<${secret}>`, new Map([[secret, value]]))).toBe(`<${value}>`)
  })
  await fc.assert(property, runs(300))
})

test('the placeholders that are found are those that are filled', async () => {
  const property = fc.property(braces, (text) => {
    const found = placeholdersIn(text)
    const filled = fillPlaceholders(text, new Map(found.map((each) => [each.text, '\uffff'])))
    expect(filled.split('\uffff').length - text.split('\uffff').length).toBe(found.length)
  })
  await fc.assert(property, runs(300))
})

test('a value stays within its part of an address', async () => {
  const property = fc.property(values, (a) => {
    const url = new URL(fillAddress('https://shop.example/find?q={{a}}&page=2', { a }))
    expect([url.pathname, url.hash, ...url.searchParams]).toEqual(['/find', '', ['q', a.toWellFormed()], ['page', '2']])
  })
  await fc.assert(property, runs(300))
})

test('a selector finds the element with just that value, as a name and between quotes', async () => {
  const { page } = await browse('<p id=other></p><p></p>')
  // CSS has no way to write the first two.
  const writable = values.filter((a) => !a.includes('\0') && a.isWellFormed() && a !== '')
  const property = fc.asyncProperty(fc.array(writable, { minLength: 20, maxLength: 20 }), async (ids) => {
    const forms = ['#{{a}}', '[id="{{a}}"]', "[id='{{a}}']"]
    const cases = ids.flatMap((id) =>
      forms.map((selector) => ({ id, selector: String(fillAction({ type: 'click', selector }, { a: id }).selector) })),
    )
    const missed = await page().evaluate((all) => {
      const sought = document.querySelectorAll('p')[1]!
      return all.filter(({ id, selector }) => ((sought.id = id), document.querySelector(selector) !== sought))
    }, cases)
    expect(missed).toEqual([])
  })
  await fc.assert(property, { ...runs(10), examples: [[['-', '-1']]] })
})
