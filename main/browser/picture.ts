import { decode, encode } from 'jpeg-js'
import type { Box, Size } from '#shared/geometry'
import { Gone } from './errors.ts'
import { secretBoxes } from './observation/shown-secrets.ts'
import type { Turn } from './turn.ts'

const QUALITY = 70
const MASK_MARGIN = 4
const MASK_GREY = 60
const MOST_ATTEMPTS = 3
/** A capture that a navigation overtakes may never be answered. */
const OVERTAKEN_MS = 500

export interface Picture extends Size {
  /** A JPEG with one pixel for each CSS pixel of the viewport. */
  data: Buffer
}

function unlessOvertaken<Result>({ workspace, tab }: Turn, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      if (tab.traffic.destination !== undefined) setTimeout(reject, OVERTAKEN_MS, new Gone()).unref()
    }
    void work.then(resolve, reject).finally(workspace.changes.listen(check))
    check()
  })
}

async function capture(turn: Turn): Promise<Picture> {
  const { density, ...clip } = await turn.ask(await turn.document(), 'screenMetrics')
  const cdp = await turn.tab.cdp
  turn.signal.throwIfAborted()
  const shot = cdp.send('Page.captureScreenshot', {
    format: 'jpeg',
    quality: QUALITY,
    optimizeForSpeed: true,
    clip: density === 1 ? undefined : { ...clip, scale: 1 / density },
  })
  const { data } = await turn.wait(unlessOvertaken(turn, shot))
  return { data: Buffer.from(data, 'base64'), width: clip.width, height: clip.height }
}

/** Painted onto the image and not the page, which thus never knows. */
function mask(picture: Picture, boxes: Box[]): Picture {
  const image = decode(picture.data, { useTArray: true })
  const within = (value: number, limit: number): number => Math.min(limit, Math.max(0, Math.round(value)))
  for (const { x, y, width, height } of boxes) {
    const [left, right] = [within(x - MASK_MARGIN, image.width), within(x + width + MASK_MARGIN, image.width)]
    for (let row = within(y - MASK_MARGIN, image.height); row < within(y + height + MASK_MARGIN, image.height); row++) {
      image.data.fill(MASK_GREY, (row * image.width + left) * 4, (row * image.width + right) * 4)
    }
  }
  return { ...picture, data: encode(image, QUALITY).data }
}

/** The viewport, with every secret that the page shows painted over. */
export async function takePicture(turn: Turn): Promise<Picture> {
  if (turn.workspace.redactor.isEmpty) return capture(turn)
  let before = await secretBoxes(turn)
  for (let attempt = 1; ; attempt++) {
    const picture = await capture(turn)
    const after = await secretBoxes(turn)
    if (JSON.stringify(before) === JSON.stringify(after)) return after.length > 0 ? mask(picture, after) : picture
    // A secret that will not hold still could be anywhere in the picture.
    if (attempt === MOST_ATTEMPTS) return mask(picture, [{ x: 0, y: 0, width: picture.width, height: picture.height }])
    before = after
  }
}

/** Stands in when the page cannot be drawn, as while a dialog stops it. */
export function blankPicture({ width, height }: Size): Picture {
  return { data: encode({ width, height, data: Buffer.alloc(width * height * 4, 255) }, QUALITY).data, width, height }
}
