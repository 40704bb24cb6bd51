/** Where on the screen the page shows a secret, so that a picture can leave it out. */

import { asksToScanKey } from '#main/secrets/shown-secrets'
import type { Box } from '#shared/model/geometry'
import { originOf } from '#shared/text/address'
import { throughFrame } from '../element.ts'
import type { PageDocument, ResultOf } from '../tabs/page-document.ts'
import type { Turn } from '../turn.ts'
import { intersects, readFrame, withProbing } from './outline.ts'

type Drawn = ResultOf<'drawnText'>

const SMALLEST_QR_CODE = 80

const couldBeQrCode = ({ width, height }: Box): boolean =>
  Math.min(width, height) >= Math.max(SMALLEST_QR_CODE, 0.8 * Math.max(width, height))

const read = (turn: Turn, document: PageDocument, fullPage = false): Promise<Drawn> =>
  withProbing(turn, document, () => turn.ask(document, 'drawnText', fullPage))

/**
 * The boxes to paint over, in the document's own viewport. What cannot be read cannot be checked, and so counts as
 * secret.
 */
async function boxesIn(turn: Turn, document: PageDocument, drawn: Drawn, depth: number): Promise<Box[]> {
  const { pieces, screen, cut } = drawn
  if (cut) return [screen]
  const { redactor, secrets } = turn.workspace
  const whole = pieces.map(({ text }) => text).join('')
  secrets.takeShown(whole, originOf(turn.tab.url))
  const hidesSquares = asksToScanKey(whole)
  for (const { text, isSecret } of pieces) if (isSecret) redactor.add(text)
  const redacted = redactor.pieces(pieces.map(({ text }) => text))

  const boxes = pieces.map(async ({ text, box, isSecret, isPicture, frame }, index) => {
    if (!box || !intersects(box, screen)) return []
    if (isPicture && hidesSquares && couldBeQrCode(box)) return [box]
    if (!frame) return isSecret || redacted[index] !== text ? [box] : []
    const inner = await readFrame(turn, { document, id: frame.id, depth }, (each) => read(turn, each))
    return inner ? (await boxesIn(turn, ...inner, depth + 1)).map((each) => throughFrame(each, frame.interior)) : [box]
  })
  return (await Promise.all(boxes)).flat()
}

/** The boxes are relative to the viewport, or with `fullPage` to the page. */
export async function secretBoxes(turn: Turn, { fullPage = false } = {}): Promise<Box[]> {
  const document = await turn.document()
  const drawn = await read(turn, document, fullPage)
  const { x, y } = drawn.screen
  return (await boxesIn(turn, document, drawn, 0)).map((box) => ({ ...box, x: box.x - x, y: box.y - y }))
}
