/** A PDF only says where each bit of text is drawn. This makes lines of those, and cells of what stands together. */

import type { Piece } from './protocol.ts'

/** These are in units of the font's size. */
const SAME_LINE = 0.45
const WORD_GAP = 0.15
const CELL_GAP = 0.9

export interface Cell {
  text: string
  left: number
  right: number
  y: number
  size: number
  font: string
}

export interface Page {
  /** From the top, each from the left. */
  lines: Cell[][]
  /** Stamps and the like, which stand in no line. */
  slanted: string[]
}

function cellsOf(line: Piece[]): Cell[] {
  const cells: Cell[] = []
  let previous: Piece | undefined
  for (const piece of line.toSorted((a, b) => a.x - b.x)) {
    const { text, x, y, width, size, font } = piece
    // Some programs make bold text by drawing it twice.
    if (previous?.text === text && x - previous.x < Math.min(size * WORD_GAP, width / 2)) continue
    previous = piece
    const cell = cells.at(-1)
    const gap = cell ? (x - cell.right) / Math.min(size, cell.size) : Infinity
    if (!cell || gap > CELL_GAP) cells.push({ text, left: x, right: x + width, y, size, font })
    else Object.assign(cell, { text: cell.text + (gap > WORD_GAP ? ' ' : '') + text, right: x + width })
  }
  // A row of dots leads the eye from a label to its value.
  return cells
    .map((cell) => ({
      ...cell,
      text: cell.text
        .replace(/(?:[._…] ?){4,}/g, ' ')
        .replace(/\s+/g, ' ')
        .trim(),
    }))
    .filter(({ text }) => text !== '')
}

export function layOut(pieces: Piece[]): Page {
  const lines: Piece[][] = []
  for (const piece of pieces.filter(({ isSlanted }) => !isSlanted).sort((a, b) => a.y - b.y)) {
    const line = lines.at(-1)
    const first = line?.[0]
    if (first && piece.y - first.y < SAME_LINE * Math.min(piece.size, first.size)) line.push(piece)
    else lines.push([piece])
  }
  return {
    lines: lines.map(cellsOf).filter((cells) => cells.length > 0),
    slanted: pieces.filter(({ isSlanted }) => isSlanted).map(({ text }) => text),
  }
}

/** A tab stands between the cells of a line. */
export function textOfPages(pages: Page[]): string {
  const texts = pages.map(({ lines, slanted }, index) => {
    const text = [...lines.map((cells) => cells.map((cell) => cell.text).join('\t')), ...slanted].join('\n')
    return text || `(Page ${index + 1} has no text. It may be a scan.)`
  })
  return texts.join('\n\n')
}
