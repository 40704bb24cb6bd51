/** A supplier portal of our own: a balance and invoices as PDFs, behind a sign-in. */

import { randomUUID } from 'node:crypto'
import { Hono } from 'hono'
import { getCookie, setCookie } from 'hono/cookie'
import type { Wheelhouse } from '../../bench/wheelhouse.ts'
import { serve } from '../serve.ts'

export interface Invoice {
  number: string
  supplier: string
  date: string
  total: string
}

const page = (title: string, body: string) =>
  `<!doctype html><meta charset=utf-8><title>${title}</title>
  <nav><a href=/>Account</a> <a href=/invoices>Invoices</a></nav><main><h1>${title}</h1>${body}</main>`

const SIGN_IN = `<!doctype html><title>Sign in</title><h1>Sign in</h1><form method=post action=/login>
  <p><label>Username <input id=username name=username></label>
  <p><label>Password <input id=password name=password type=password></label>
  <p><button>Sign in</button></form>`

/** One page, with these lines on it. */
function pdfOf(lines: string[]) {
  const text = `BT /F 12 Tf 24 TL 72 720 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`
  const font = '<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>'
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources ${font} /Contents 4 0 R >>`,
    `<< /Length ${text.length} >>\nstream\n${text}\nendstream`,
  ]
  let [pdf, index] = ['%PDF-1.4\n', 'xref\n0 5\n0000000000 65535 f \n']
  for (const [at, object] of objects.entries()) {
    index += `${String(pdf.length).padStart(10, '0')} 00000 n \n`
    pdf += `${at + 1} 0 obj\n${object}\nendobj\n`
  }
  return `${pdf}${index}trailer << /Size 5 /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF\n`
}

const invoiceRow = ({ number, supplier, date }: Invoice) =>
  `<tr><td>${number}<td>${supplier}<td>${date}<td><a href=/invoices/${number}/document.pdf>PDF</a>`

/** Its account is stored as "portal". */
export async function openPortal({ client }: Wheelhouse, stack: AsyncDisposableStack) {
  const [password, session] = [randomUUID(), randomUUID()]
  const data = { balance: '$1,250.00', invoices: [] as Invoice[] }
  const app = new Hono()
    .get('/login', (c) => c.html(SIGN_IN))
    .post('/login', async (c) => {
      if ((await c.req.parseBody()).password !== password) return c.html(SIGN_IN, 401)
      setCookie(c, 'portal', session)
      return c.redirect('/', 303)
    })
    .use(async (c, next) => (getCookie(c, 'portal') === session ? next() : c.redirect('/login')))
    .get('/', (c) =>
      c.html(page('Account', `<dl><dt>Credit limit<dd>$5,000.00<dt>Balance<dd id=balance>${data.balance}</dl>`)),
    )
    .get('/invoices', (c) => {
      const rows = data.invoices.toSorted((a, b) => b.number.localeCompare(a.number)).map(invoiceRow)
      return c.html(
        page('Invoices', `<table><thead><tr><th>Number<th>Supplier<th>Date<th>File<tbody>${rows.join('')}</table>`),
      )
    })
    .get('/invoices/:number/document.pdf', (c) => {
      const { number, supplier, total } = data.invoices.find((each) => each.number === c.req.param('number'))!
      const lines = [supplier, `Invoice: ${number}`, 'Subtotal: 1.00', `Total: ${total}`]
      return c.body(pdfOf(lines), 200, { 'content-type': 'application/pdf' })
    })
  const { origin } = stack.adopt(await serve(app), (server) => server.close())
  await client.call('credentials.add', { name: 'portal', origins: [origin], username: 'buyer', password })
  stack.defer(async () => {
    await client.call('credentials.remove', { name: 'portal' })
  })
  return { url: `${origin}/login`, data }
}
