import { setTimeout as delay } from 'node:timers/promises'
import type { Browser } from 'playwright-core'
import { rowsReadIn } from '#shared/model/runs/events'
import { heading, interleave, row, timed, whole } from './measure.ts'
import { megabytesOf, megabytesOfTree } from './memory.ts'
import { listen } from './pages.ts'
import { launchBare, VIEWPORT } from './steps.ts'
import type { Compare } from './targets.ts'
import { startWheelhouse, type Wheelhouse } from './wheelhouse.ts'

const PAGE_SIZE = 100
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5)
const SAMPLE_MS = 1000

function pageOf(page: number, pages: number) {
  const first = (page - 1) * PAGE_SIZE + 1
  const rows = Array.from({ length: PAGE_SIZE }, (_, index) => first + index).map(
    (n) =>
      `<tr><td><a href=/orders/${n}>SO-${n}</a><td>Customer ${n % 977}<td>2026-03-${10 + (n % 19)}<td>${n % 3 ? 'Paid' : 'Open'}<td>${n}.50`,
  )
  const link = (to: number, words: string) => (to >= 1 && to <= pages ? `<a href="?page=${to}">${words}</a>` : '')
  return `<!doctype html><title>Orders</title><link rel=icon href="data:,"><h1>Orders</h1>
    <table><thead><tr><th>Order<th>Customer<th>Date<th>Status<th>Total<tbody>${rows.join('')}</table>
    <p>${first}–${first + PAGE_SIZE - 1} of ${pages * PAGE_SIZE} ${link(page - 1, 'Previous')} ${link(page + 1, 'Next')}`
}

/** The loop that a programmer would write: one call for each page's rows, and a click on Next. */
async function readByHand(browser: Browser, url: string) {
  const page = await browser.newPage({ viewport: VIEWPORT })
  const rows: Record<string, string>[] = []
  const ms = await timed(async () => {
    await page.goto(url)
    for (const next = page.getByRole('link', { name: 'Next' }); ; await page.waitForLoadState()) {
      const shown = await page.locator('table').evaluate((table: HTMLTableElement) => {
        const [headings, ...lines] = [...table.rows].map(({ cells }) => [...cells].map((cell) => cell.textContent))
        return lines.map((cells) => Object.fromEntries(cells.map((text, at) => [headings![at]!, text])))
      })
      rows.push(...shown)
      if ((await next.count()) === 0) break
      await next.click()
    }
  })
  await page.close()
  return { ms, rows }
}

/** From the command to the run's last event, with every row in the client's hands. */
async function readByRoutine({ client }: Wheelhouse, routine: string) {
  await client.call('browser.warm', {})
  const events: Parameters<typeof rowsReadIn>[0][number][] = []
  const ms = await timed(async () => {
    const { runId } = await client.call('routines.run', { routine })
    for await (const news of client.watch('runs.events', { runId })) events.push(...news)
  })
  await client.call('browser.warm', {})
  return { ms, rows: rowsReadIn(events) }
}

async function withRoutine<Result>(url: string, work: (wheelhouse: Wheelhouse) => Promise<Result>) {
  const wheelhouse = await startWheelhouse()
  const steps = [{ kind: 'extract', id: 'read', as: 'orders', format: 'table' } as const]
  await wheelhouse.client.call('routines.create', { name: 'Read', procedure: { url, steps } })
  return work(wheelhouse).finally(() => wheelhouse.close())
}

/** In an engine of its own, so that its peak is that of this one reading. */
function measureAlone(url: string) {
  return withRoutine(url, async (wheelhouse) => {
    const peak = { engine: 0, all: 0 }
    const reading = readByRoutine(wheelhouse, 'Read')
    for (let isOver = false; !isOver;) {
      isOver = await Promise.race([reading.then(() => true), delay(SAMPLE_MS, false)])
      peak.engine = Math.max(peak.engine, await megabytesOf(wheelhouse.pid))
      peak.all = Math.max(peak.all, await megabytesOfTree(wheelhouse.pid))
    }
    const { ms, rows } = await reading
    return { ms, count: rows.length, ...peak }
  })
}

export async function measureReading(wanted: (...parts: string[]) => boolean, compare: Compare) {
  const { origin, server } = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://site')
    response.setHeader('content-type', 'text/html; charset=utf-8')
    response.end(pageOf(Number(searchParams.get('page') ?? 1), Number(pathname.slice(1))))
  })
  if (wanted('reading', 'reading-time')) {
    const browser = await launchBare()
    const expected = JSON.stringify((await readByHand(browser, `${origin}/100`)).rows)
    const checked = ({ ms, rows }: { ms: number; rows: object[] }) => {
      if (JSON.stringify(rows) !== expected) throw new Error(`${rows.length} rows were read, and not the right ones.`)
      return ms
    }
    const { ours, loop } = await withRoutine(`${origin}/100`, (wheelhouse) =>
      interleave(
        {
          ours: async () => checked(await readByRoutine(wheelhouse, 'Read')),
          loop: async () => checked(await readByHand(browser, `${origin}/100`)),
        },
        ROUNDS,
      ),
    ).finally(() => browser.close())
    compare('Reading 10,000 rows over 100 pages, against a hand-written loop', ours, loop, 1.2)
  }
  if (wanted('reading', 'reading-growth')) {
    const [short, long] = [await measureAlone(`${origin}/100`), await measureAlone(`${origin}/1000`)]
    if (long.count !== 100_000) throw new Error(`${long.count} rows were read of 100,000.`)
    compare('Reading 100,000 rows, against ten times our 10,000', long.ms, 10 * short.ms, 1.1)
    compare('Peak memory with the browser at 100,000 rows, against 10,000', long.all, short.all, 1.3, { unit: 'MB' })
    heading('Rows', 'Time', 'Peak of the engine', 'With its browser')
    for (const { count, ms, engine, all } of [short, long])
      row(whole(count), `${whole(ms)} ms`, `${whole(engine)} MB`, `${whole(all)} MB`)
  }
  server.close()
}
