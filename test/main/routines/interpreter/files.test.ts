import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { downloadsOf } from '#shared/model/runs/events'
import { type Route, serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { operate, runEngine } from '../../runs/run-engine.ts'
import { act, forEach, procedureOf, set, withId } from '../procedures.ts'
import { click, routinesOf, type } from './routine-engine.ts'

/** A PDF of one page, with these lines. */
function pdfOf(...lines: string[]) {
  const text = `BT /F 12 Tf 20 TL 20 180 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`
  return `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length ${text.length}>>stream
${text}
endstream endobj
trailer<</Root 1 0 R>>
%%EOF`
}

const serving =
  (answer: (query: URLSearchParams) => [name: string, content: string]): Route =>
  (request, response) => {
    const [name, content] = answer(new URL(request.url!, 'http://site').searchParams)
    const type = name.endsWith('.pdf') ? 'application/pdf' : 'text/html'
    response
      .writeHead(200, { 'content-type': type, 'content-disposition': `attachment; filename="${name}"` })
      .end(content)
  }

const UPLOAD = `<input id=file type=file><input id=sum aria-label=Amount>
  <button id=send onclick="$('file').files[0].text().then((text) => store([$('file').files[0].name, /Total: [\\d.]+/.exec(text), $('sum').value].join('|')))">Send</button>`

test('a saved run uploads the file of the day, and types the total that is in it', async () => {
  const { save, replay } = routinesOf(await runEngine())
  let invoice: [string, string] = ['A-1.pdf', pdfOf('Subtotal: 10.00', 'Total: 12.50')]
  const site = await serveSite({ '/': `<a href=/file>Invoice</a>${UPLOAD}`, '/file': serving(() => invoice) })
  const upload = { type: 'upload', selector: '#file', files: ['A-1.pdf'] }
  await save(site, [click('a'), { type: 'read' }, upload, type('#sum', '12.50'), click('#send')])

  invoice = ['B-2.pdf', pdfOf('Subtotal: 12.50', 'Total: 99.10')]
  expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['B-2.pdf|Total: 99.10|99.10'])
})

test('a resumed run uploads what it had downloaded, without downloading it again', async () => {
  const running = await runEngine()
  let downloads = 0
  const site = await serveSite({
    '/': '',
    '/form': UPLOAD,
    '/file': serving(() => ['A.pdf', pdfOf(`Total: ${++downloads}`)]),
  })
  const steps = [
    act({ type: 'navigate', url: `${site.origin}/file` }, undefined, { expects: { download: true } }),
    withId({ kind: 'keep_file', fileName: 'Invoice 1.5', as: 'invoice' }),
    act({ type: 'navigate', url: `${site.origin}/form` }),
    withId({ kind: 'person', reason: 'Look' }),
    act({ type: 'upload', selector: '#file', files: ['{{invoice}}'] }),
    act(click('#send')),
  ]
  await running.client.call('routines.create', { name: 'Chore', procedure: procedureOf(steps, { url: site.url }) })
  const { run, reaches } = await routinesOf(running).replay()
  await reaches('needs_person')
  await run.interrupt('Cut off')

  const resumed = operate(await running.engine.runs.resumeInterrupted(run.id))
  await resumed.reaches('needs_person')
  await running.client.call('runs.skipStep', { runId: run.id })
  expect(await resumed.ending()).toMatchObject({ status: 'succeeded' })
  expect([downloads, site.reports]).toEqual([1, ['Invoice 1.5.pdf|Total: 1|']])
})

test('downloads are filed by their values, once, over no other file, and never a page in their place', async () => {
  const running = await runEngine()
  const folder = await temporaryFolder()
  await writeFile(join(folder, 'Acme_Ltd 1.pdf'), 'mine')
  let standIn: [string, string] | undefined
  const site = await serveSite({
    '/': '',
    '/file': serving((query) => standIn ?? ['invoice.pdf', pdfOf('Supplier: Acme/Ltd', `Number: ${query.get('n')}`)]),
  })
  const steps = [
    set('numbers', '1\n2', { type: 'list' }),
    forEach('n', '{{numbers}}', [
      act({ type: 'navigate', url: `${site.origin}/file?n={{n}}` }, undefined, { expects: { download: true } }),
      withId({ kind: 'read_pdf', label: 'Supplier', as: 'supplier' }),
      withId({ kind: 'keep_file', folder, fileName: '{{supplier}} {{n}}' }),
    ]),
  ]
  await running.client.call('routines.create', { name: 'Chore', procedure: procedureOf(steps, { url: site.url }) })
  const { replay } = routinesOf(running)
  const filed = ['Acme_Ltd 1 (2).pdf', 'Acme_Ltd 2.pdf']

  for (const wasThere of [false, true]) {
    const { ending, events, run } = await replay()
    expect(await ending()).toMatchObject({ status: 'succeeded' })
    expect(events.filter((event) => event.type === 'kept')).toMatchObject([{ wasThere }, { wasThere }])
    expect(downloadsOf(events).map(({ path }) => path)).toEqual(filed.map((name) => join(folder, name)))
    expect(await readdir(join(running.host.dataFolder, 'runs', run.id, 'downloads'))).toEqual([])
  }
  standIn = ['invoice.pdf', '<!doctype html><form><input type=password></form>']
  expect(await (await replay()).ending()).toMatchObject({
    error: expect.stringContaining('a sign-in page in its place'),
  })

  expect((await readdir(folder)).sort()).toEqual([...filed, 'Acme_Ltd 1.pdf'].sort())
  expect(await readFile(join(folder, 'Acme_Ltd 1.pdf'), 'utf8')).toBe('mine')
  expect(await readFile(join(folder, 'Acme_Ltd 2.pdf'), 'utf8')).toContain('Number: 2')
})
