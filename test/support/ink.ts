import { decode } from 'jpeg-js'

/** A style for text that nothing else on a page is drawn in, large enough to keep its colour in a JPEG. */
export const INK = 'color: #f0f; font: bold 24px sans-serif'

/** How many pixels of a JPEG, which may be in base64, have that colour. */
export function inkIn(jpeg: Buffer | string): number {
  const { data } = decode(typeof jpeg === 'string' ? Buffer.from(jpeg, 'base64') : jpeg, { useTArray: true })
  let count = 0
  for (let at = 0; at < data.length; at += 4) if (Math.min(data[at]!, data[at + 2]!) - data[at + 1]! > 80) count++
  return count
}
