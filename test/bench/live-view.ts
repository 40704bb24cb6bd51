import { once } from 'node:events'
import type { Page } from 'playwright-core'
import { WebSocketServer } from 'ws'
import { interleave } from './measure.ts'
import { listen } from './pages.ts'
import { launchBare, VIEWPORT } from './steps.ts'
import type { Wheelhouse } from './wheelhouse.ts'

const KEY_ROUNDS = 45
const RATE_MS = 2000
const RATE_ROUNDS = 5

const BARE_VIEWER = `<img style="width: 900px"><script>
  const socket = new WebSocket(location.href.replace('http', 'ws'))
  socket.onmessage = ({ data }) => (document.images[0].src = 'data:image/jpeg;base64,' + data)
  onkeydown = ({ key }) => socket.send(key)</script>`

interface Viewer {
  page: Page
  goto(url: string): Promise<unknown>
}

/** The least that could be called a live view: the browser's frames down a socket into an image, and keys back. */
async function bareViewer(page: Page) {
  const browser = await launchBare()
  const shown = await browser.newPage({ viewport: VIEWPORT })
  const { server, origin } = await listen((_, response) =>
    response.setHeader('content-type', 'text/html').end(BARE_VIEWER),
  )
  const [[socket]] = await Promise.all([once(new WebSocketServer({ server }), 'connection'), page.goto(origin)])
  socket.on('message', (key: Buffer) => void shown.keyboard.press(String(key)))
  const cdp = await shown.context().newCDPSession(shown)
  cdp.on('Page.screencastFrame', ({ data, sessionId }) => {
    cdp.send('Page.screencastFrameAck', { sessionId }).catch(() => {})
    socket.send(data)
  })
  await cdp.send('Page.startScreencast', { format: 'jpeg', quality: 80 })
  return { page, goto: (url: string) => shown.goto(url), close: () => browser.close() }
}

/** A canvas has no event for a new picture, so ours is given an image's. */
function announceFrames() {
  const { prototype } = ImageBitmapRenderingContext
  prototype.transferFromImageBitmap = new Proxy(Reflect.get(prototype, 'transferFromImageBitmap'), {
    apply(draw, context: ImageBitmapRenderingContext, bitmaps) {
      Reflect.apply(draw, context, bitmaps)
      context.canvas.dispatchEvent(new Event('load'))
    },
  })
}

/** From the key going down in the viewer to the animation frame that shows the next picture. */
async function keyToFrame({ page }: Viewer) {
  const probe = await page.evaluateHandle(() => ({
    ms: new Promise<number>((resolve) => {
      const onKey = ({ timeStamp }: Event) =>
        document.addEventListener('load', () => requestAnimationFrame(() => resolve(performance.now() - timeStamp)), {
          capture: true,
          once: true,
        })
      addEventListener('keydown', onKey, { capture: true, once: true })
    }),
  }))
  await page.keyboard.press('a')
  return probe.evaluate(({ ms }) => ms)
}

async function framesPerSecond(viewer: Viewer, origin: string) {
  await viewer.goto(`${origin}/motion`)
  const frames = await viewer.page.evaluate(async (ms) => {
    const pause = (duration: number) => new Promise((resolve) => setTimeout(resolve, duration))
    let count = 0
    await pause(500)
    document.addEventListener('load', () => count++, true)
    await pause(ms)
    return count
  }, RATE_MS)
  await viewer.goto(`${origin}/keys`)
  return (frames * 1000) / RATE_MS
}

export async function measureLiveView(wheelhouse: Wheelhouse, origin: string) {
  const viewers = await launchBare()
  const newPage = () => viewers.newPage({ viewport: { width: 1300, height: 860 } })
  const bare = await bareViewer(await newPage())
  await bare.goto(`${origin}/keys`)

  const run = await wheelhouse.open(`${origin}/keys`)
  const page = await newPage()
  await page.goto(run.liveViewEndpoint)
  await page.evaluate(announceFrames)
  await page.getByRole('button', { name: 'Take control' }).click()
  await page.getByRole('button', { name: 'Hand back' }).waitFor()
  const ours = {
    page,
    goto: (url: string) => wheelhouse.client.call('view.input', { runId: run.runId, input: { kind: 'navigate', url } }),
  }

  const latency = await interleave({ ours: () => keyToFrame(ours), bare: () => keyToFrame(bare) }, KEY_ROUNDS)
  const rate = await interleave(
    { ours: () => framesPerSecond(ours, origin), bare: () => framesPerSecond(bare, origin) },
    RATE_ROUNDS,
  )
  await Promise.all([run.close(), bare.close(), viewers.close()])
  return { latency, rate }
}
