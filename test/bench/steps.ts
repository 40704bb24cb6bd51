import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from 'playwright-core'
import { findBrowser } from '#main/browser/launch/find-browser'
import { interleave, ROUNDS, timed } from './measure.ts'
import type { BenchPage } from './pages.ts'
import type { Wheelhouse } from './wheelhouse.ts'

export const VIEWPORT = { width: 1280, height: 800 }

/** A tool with a page open. `step` clicks a ref and returns the next observation. */
interface Stepper {
  observation: string
  step(ref: string): Promise<string>
  close(): Promise<unknown>
}

export const launchBare = async (...args: string[]) => chromium.launch({ executablePath: await findBrowser(), args })

export async function floor(url: string): Promise<Stepper> {
  const browser = await launchBare()
  const page = await browser.newPage({ viewport: VIEWPORT })
  page.setDefaultTimeout(120_000)
  const observe = () => page.ariaSnapshot({ mode: 'ai' })
  await page.goto(url)
  return {
    observation: await observe(),
    step: (ref) => page.locator(`aria-ref=${ref}`).click().then(observe),
    close: () => browser.close(),
  }
}

/** What the page itself costs: a raw click and the frame that shows it, with nothing observed. */
async function clickAlone(url: string): Promise<Stepper> {
  const browser = await launchBare()
  const page = await browser.newPage({ viewport: VIEWPORT })
  await page.goto(url)
  const { x, y } = await page.evaluate(() => {
    const button = document.querySelector('[onclick]')!
    button.scrollIntoView({ block: 'center' })
    return button.getBoundingClientRect().toJSON()
  })
  async function step() {
    await page.mouse.click(x + 5, y + 5)
    return page.evaluate(
      () => new Promise<string>((resolve) => requestAnimationFrame(() => setTimeout(resolve, 0, ''))),
    )
  }
  return { observation: '', step, close: () => browser.close() }
}

async function ours(wheelhouse: Wheelhouse, url: string, target: string): Promise<Stepper> {
  const run = await wheelhouse.open(url)
  const observation = refIn(run.first, target) ? run.first : await run.act({ type: 'find', text: target })
  return { observation, step: (ref) => run.act({ type: 'click', ref }), close: () => run.close() }
}

async function playwrightMcp(program: string, url: string, ...flags: string[]): Promise<Stepper> {
  const cwd = await mkdtemp(join(tmpdir(), 'wheelhouse-peer-'))
  const common = ['--headless', '--isolated', '--no-sandbox', '--viewport-size', `${VIEWPORT.width}x${VIEWPORT.height}`]
  const child = spawn(process.execPath, [program, ...common, '--executable-path', await findBrowser(), ...flags], {
    cwd,
    stdio: ['pipe', 'pipe', 'ignore'],
  })
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  let lastId = 0
  async function request(method: string, params: object) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++lastId, method, params })}\n`)
    for (;;) {
      const message = JSON.parse((await lines.next()).value)
      if (message.id === lastId && 'result' in message) return message.result
    }
  }
  async function call(name: string, args: object) {
    const { text } = (await request('tools/call', { name, arguments: args })).content[0]
    // It links to its snapshot, which a client must then read.
    const file = /\[Snapshot\]\((.+?)\)/.exec(text)?.[1]
    return file ? text + (await readFile(resolve(cwd, file), 'utf8')) : text
  }
  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  })
  child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' })}\n`)
  return {
    observation: await call('browser_navigate', { url }),
    step: (target) => call('browser_click', { target }),
    async close() {
      child.stdin.end()
      await once(child, 'exit')
      await rm(cwd, { recursive: true, force: true })
    },
  }
}

function refIn(observation: string, target: string) {
  return new RegExp(`(?:button|link) "${target}(?: #\\d+)?".*?ref=(\\w+)`).exec(observation)?.[1]
}

export interface StepResult {
  ms: number
  /** Rounds in which the observation held the click's result. */
  seen: number | null
  observation: string
}

export async function measureSteps(
  wheelhouse: Wheelhouse,
  origin: string,
  { path, target, proof, oursAlone }: BenchPage,
) {
  const url = origin + path
  const peer = !oursAlone && process.env.BENCH_PLAYWRIGHT_MCP
  const steppers: Record<string, Stepper> = { Wheelhouse: await ours(wheelhouse, url, target) }
  if (!oursAlone) steppers.floor = await floor(url)
  if (path.startsWith('/table')) steppers['click alone'] = await clickAlone(url)
  if (peer) steppers['Playwright MCP'] = await playwrightMcp(peer, url)
  if (peer) steppers['Playwright MCP, tuned'] = await playwrightMcp(peer, url, '--timeout-settle', '0')

  const seen = new Map<Stepper, number>()
  const refs = new Map<Stepper, string>()
  const click = (stepper: Stepper) => async (round: number) => {
    const ref = refIn(stepper.observation, target) ?? refs.get(stepper)!
    refs.set(stepper, ref)
    const ms = await timed(async () => (stepper.observation = await stepper.step(ref)))
    if (proof && stepper.observation.includes(proof(round + 1))) seen.set(stepper, (seen.get(stepper) ?? 0) + 1)
    return ms
  }
  const entries = Object.entries(steppers)
  const times = await interleave(Object.fromEntries(entries.map(([tool, stepper]) => [tool, click(stepper)])), ROUNDS)
  for (const [, stepper] of entries) await stepper.close()
  return Object.fromEntries(
    entries.map(([tool, stepper]): [string, StepResult] => [
      tool,
      {
        ms: times[tool]!,
        seen: proof && stepper.observation ? (seen.get(stepper) ?? 0) : null,
        observation: stepper.observation,
      },
    ]),
  )
}
