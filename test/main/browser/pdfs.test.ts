import { readFileSync } from 'node:fs'
import { readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { browse } from '#test/support/session'
import type { Route } from '#test/support/site'

const PDF = readFileSync(join(import.meta.dirname, '../pdf/samples/reportlab.pdf'))
const blob =
  `URL.createObjectURL(new Blob([Uint8Array.from(atob('${PDF.toString('base64')}'), (c) => c.charCodeAt(0))], { type: 'application/pdf' }))`.replace(
    'URL',
    'window.URL',
  )
const adding = (tag: string, source: string) =>
  `document.body.append(Object.assign(document.createElement('${tag}'), { src: ${source} }))`

const WAYS = {
  'same tab': '<a href=/statement>same tab</a>',
  'new tab': '<a href=/statement target=_blank>new tab</a>',
  form: '<form method=post action=/statement><button>form</button></form>',
  blob: `<button onclick="window.open(${blob})">blob</button>`,
  later: `<button onclick="window.open('').location = '/statement'">later</button>`,
  frame: `<button onclick="${adding('iframe', "'/statement'")}">frame</button>`,
}

test('a PDF that would open in the viewer is a download, and the site is asked for it once', async () => {
  let requests = 0
  const statement: Route = (_, response) => {
    requests++
    response
      .writeHead(200, { 'content-type': 'application/pdf', 'content-disposition': 'inline; filename="March.pdf"' })
      .end(PDF)
  }
  const { click, look, downloadFolder, session, url } = await browse({
    '/': Object.values(WAYS).join(''),
    '/statement': statement,
  })
  for (const [index, way] of Object.keys(WAYS).entries()) {
    await click(`"${way}"`)
    await expect.poll(() => session.workspace.downloads.files[index], { message: way }).toBeDefined()
    const { path, name } = session.workspace.downloads.files[index]!
    expect(name).toMatch(way === 'blob' ? /\.pdf$/ : /^March\.pdf$/)
    expect(await readFile(path)).toEqual(PDF)
    await expect.poll(look).toContain(`URL: ${url}\n`)
    if (way !== 'frame') await rm(path)
  }
  expect(requests).toBe(5)
  await expect.poll(() => readdir(downloadFolder)).toEqual(['March.pdf'])
})

test('what a page prints is saved as it was at that moment, and the agent can read it', async () => {
  const { click, act, text, session } = await browse(`<title>Orders</title><p>Total: 5.00</p>
    <button onclick="const w = window.open(''); w.document.write('<title>Receipt</title><style>@media print { i { display: none } }</style><p>Total: 12.50</p><i>Thanks</i>'); w.document.close(); w.print(); w.close()">Print</button>`)
  await click('"Print"')
  await expect.poll(() => session.workspace.downloads.files).toMatchObject([{ name: 'Receipt.pdf' }])
  await act({ type: 'read' })
  expect(text()).toContain('Total: 12.50')
  expect(text()).not.toContain('Thanks')
  expect(await act({ type: 'save_pdf' })).toContain('Downloaded: "Orders.pdf"')
  expect(await act({ type: 'read_pdf', label: 'Total', as: 'total' })).toContain('It is "5.00"')
})
