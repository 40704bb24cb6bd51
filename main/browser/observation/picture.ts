import { decode, encode } from 'jpeg-js'
import { PNG } from 'pngjs'
import type { Box, Size } from '#shared/model/geometry'
import { Gone } from '../errors.ts'
import type { Turn } from '../turn.ts'
import { secretBoxes } from './shown-secrets.ts'

const JPEG_QUALITY = 70
const MARGIN = 4
const GREY = Buffer.from([60, 60, 60, 255])

export type PictureFormat = 'png' | 'jpeg'

function paint(image: Size & { data: Buffer }, boxes: Box[]): void {
  const within = (value: number, limit: number): number => Math.min(limit, Math.max(0, Math.round(value)))
  for (const { x, y, width, height } of boxes) {
    const [left, right] = [within(x - MARGIN, image.width), within(x + width + MARGIN, image.width)]
    for (let row = within(y - MARGIN, image.height); row < within(y + height + MARGIN, image.height); row++) {
      image.data.fill(GREY, (row * image.width + left) * 4, (row * image.width + right) * 4)
    }
  }
}

/** Paints over boxes in the image, so that the page itself is never changed. */
function paintOver(data: Buffer, format: PictureFormat, boxes: Box[]): Buffer {
  if (format === 'png') {
    const image = PNG.sync.read(data)
    paint(image, boxes)
    return PNG.sync.write(image, { filterType: 2 })
  }
  const image = decode(data)
  paint(image, boxes)
  return encode(image, JPEG_QUALITY).data
}

/** A picture of the whole page ends here. */
const LARGEST_PAGE: Size = { width: 4000, height: 16_000 }
const MOST_ATTEMPTS = 3
/** The browser may never answer a capture if a navigation starts during it. */
const NAVIGATION_GRACE_MS = 500

export interface Picture extends Size {
  /** One pixel for each CSS pixel. It is a JPEG unless a PNG was asked for. */
  data: Buffer
}

export interface PictureOptions {
  format?: PictureFormat
  fullPage?: boolean
  /** No observation has read this page, so it may show a secret that nobody knows of yet. */
  isUnread?: boolean
}

function failOnNavigation<Result>({ workspace, tab }: Turn, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      if (tab.traffic.destination !== undefined) setTimeout(reject, NAVIGATION_GRACE_MS, new Gone()).unref()
    }
    void work.then(resolve, reject).finally(workspace.changes.listen(check))
    check()
  })
}

async function captureScreen(turn: Turn, format: PictureFormat): Promise<Picture> {
  const { density, ...clip } = await turn.ask(await turn.document(), 'screenMetrics')
  const cdp = await turn.tab.cdp
  turn.signal.throwIfAborted()
  const shot = cdp.send('Page.captureScreenshot', {
    format,
    quality: format === 'jpeg' ? JPEG_QUALITY : undefined,
    optimizeForSpeed: true,
    clip: density === 1 ? undefined : { ...clip, scale: 1 / density },
  })
  const { data } = await turn.wait(failOnNavigation(turn, shot))
  return { data: Buffer.from(data, 'base64'), width: clip.width, height: clip.height }
}

/**
 * Playwright takes full-page pictures, since a capture of ours beyond the viewport could undo its emulation of the
 * screen.
 */
async function capturePage(turn: Turn, type: PictureFormat): Promise<Picture> {
  const page = await turn.ask(await turn.document(), 'pageBox')
  const size = { width: Math.min(page.width, LARGEST_PAGE.width), height: Math.min(page.height, LARGEST_PAGE.height) }
  const quality = type === 'jpeg' ? JPEG_QUALITY : undefined
  const clip = { x: 0, y: 0, ...size }
  const shot = turn.tab.page.screenshot({ type, quality, clip, fullPage: true, scale: 'css', caret: 'initial' })
  return { data: await turn.wait(failOnNavigation(turn, shot)), ...size }
}

async function captureMasked(
  turn: Turn,
  { format = 'jpeg', fullPage = false, isUnread }: PictureOptions,
): Promise<Picture> {
  const { redactor, secrets } = turn.workspace
  const capture = (): Promise<Picture> => (fullPage ? capturePage : captureScreen)(turn, format)
  const mask = (picture: Picture, boxes: Box[]): Picture => ({
    ...picture,
    data: paintOver(picture.data, format, boxes),
  })
  if (redactor.isEmpty && !secrets.hasMetKeyPicture && !isUnread) return capture()
  let before = await secretBoxes(turn, { fullPage })
  for (let attempt = 1; ; attempt++) {
    const picture = await capture()
    const after = await secretBoxes(turn, { fullPage })
    if (JSON.stringify(before) === JSON.stringify(after)) return after.length > 0 ? mask(picture, after) : picture
    // A secret that will not hold still could be anywhere in the picture.
    if (attempt === MOST_ATTEMPTS) return mask(picture, [{ x: 0, y: 0, width: picture.width, height: picture.height }])
    before = after
  }
}

/** The viewport or the whole page, with every secret that it shows painted over. */
export async function takePicture(turn: Turn, options: PictureOptions = {}): Promise<Picture> {
  if (!options.fullPage) return captureMasked(turn, options)
  // The browser hides scrollbars for such a capture, which would move the secrets from where they were measured.
  const cdp = await turn.tab.cdp
  try {
    await turn.wait(cdp.send('Emulation.setScrollbarsHidden', { hidden: true }))
    return await captureMasked(turn, { ...options, isUnread: true })
  } finally {
    cdp.send('Emulation.setScrollbarsHidden', { hidden: false }).catch(() => {})
  }
}

/** Stands in when the page cannot be drawn, as while a dialog stops it. */
export function blankPicture({ width, height }: Size): Picture {
  return {
    data: encode({ width, height, data: Buffer.alloc(width * height * 4, 255) }, JPEG_QUALITY).data,
    width,
    height,
  }
}
