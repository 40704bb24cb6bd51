import { randomUUID } from 'node:crypto'
import { interleave, timed } from '../measure.ts'
import { listen } from '../pages.ts'
import type { Compare } from '../targets.ts'
import { startWheelhouse, type Wheelhouse } from '../wheelhouse.ts'

const COUNT = `this.textContent = 'Go ' + (window.clicks = (window.clicks ?? 0) + 1)`
const many = (count: number, tag: (index: number) => string) => Array.from({ length: count }, (_, i) => tag(i)).join('')

/** It reports its own time from the start of its navigation to the last of its 200 answers. */
const heavy = (load: number) => `<button>Go</button>
  ${many(20, (i) => `<link rel=stylesheet href=/asset/${load}-${i}.css>`)}
  ${many(70, (i) => `<script defer src=/asset/${load}-${i}.js></script>`)}
  ${many(90, (i) => `<img alt="" width=8 height=8 src=/asset/${load}-${i}.svg>`)}
  <script>const reads = Array.from({ length: 20 }, (_, i) => fetch('/asset/${load}-' + i + '.json').then((r) => r.text()))
  onload = () => Promise.all(reads).then(() => fetch('/loaded?ms=' + performance.now()))</script>`

const TYPES: Record<string, string> = {
  css: 'text/css',
  js: 'text/javascript',
  svg: 'image/svg+xml',
  json: 'application/json',
}

async function servePages() {
  let loads = 0
  let loaded = Promise.withResolvers<number>()
  const pages: Record<string, () => string> = {
    '/plain': () => `<button onclick="${COUNT}">Go</button>`,
    '/reading': () =>
      `<button onclick="fetch('/asset/a.json').then((r) => r.text()).then(() => { ${COUNT} })">Go</button>`,
    '/writing': () =>
      `<button onclick="fetch('/asset/a.json', { method: 'POST', body: 'n=' + window.clicks }).then((r) => r.text()).then(() => { ${COUNT} })">Go</button>`,
    '/heavy': () => heavy(loads++),
  }
  const { origin } = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://site')
    const kind = pathname.replace(/.*\./, '')
    if (pathname === '/loaded') loaded.resolve(Number(searchParams.get('ms')))
    response.setHeader('content-type', TYPES[kind] ?? 'text/html')
    response.end(
      kind === 'svg'
        ? '<svg xmlns="http://www.w3.org/2000/svg"/>'
        : kind === 'css'
          ? ''
          : (pages[pathname]?.() ?? '{}'),
    )
  })
  return { origin, nextLoad: () => (loaded = Promise.withResolvers()).promise }
}

type Run = Awaited<ReturnType<Wheelhouse['open']>>

/** Against another build's `cli.cjs`, from before writes were held. Both run with approvals off, which still holds. */
export async function measureCost(wheelhouse: Wheelhouse, baseline: string, compare: Compare) {
  const { origin, nextLoad } = await servePages()
  const other = await startWheelhouse(baseline)
  async function measure(name: string, path: string, take: (run: Run) => Promise<number>) {
    const [ours, theirs] = [await wheelhouse.open(origin + path), await other.open(origin + path)]
    const times = await interleave({ ours: () => take(ours), theirs: () => take(theirs) })
    compare(name, times.ours, times.theirs, 1.03)
    for (const run of [ours, theirs]) await run.close()
  }
  const click = (run: Run) => timed(() => run.act({ type: 'click', selector: 'button' }))
  try {
    await measure('A step that sends nothing', '/plain', click)
    await measure('A step that reads', '/reading', click)
    await measure('A step that writes', '/writing', click)
    await measure('Loading a page with 200 requests', '/plain', async (run) => {
      // An agent that repeats a step is taken to be going in circles.
      const [ms] = await Promise.all([
        nextLoad(),
        run.act({ type: 'navigate', url: `${origin}/heavy?${randomUUID()}` }),
      ])
      return ms
    })
  } finally {
    await other.close()
  }
}
