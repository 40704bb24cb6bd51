import { decode, encode } from 'jpeg-js'
import { PNG } from 'pngjs'
import type { Box, Size } from '#shared/model/geometry'

export const JPEG_QUALITY = 70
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

/** Painted onto the image and not the page, which thus never knows. */
export function paintOver(data: Buffer, format: PictureFormat, boxes: Box[]): Buffer {
  if (format === 'png') {
    const image = PNG.sync.read(data)
    paint(image, boxes)
    return PNG.sync.write(image, { filterType: 2 })
  }
  const image = decode(data)
  paint(image, boxes)
  return encode(image, JPEG_QUALITY).data
}
