/** Takes a PDF apart with pdf.js. It runs only in `app/pdf-process.ts`. */

import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { z } from 'zod'
import { type Answer, LIMITS, type Piece } from './protocol.ts'

const FilledField = z.object({
  fieldType: z.enum(['Tx', 'Ch']),
  fieldValue: z.union([z.string(), z.array(z.string()).transform((values) => values.join(', '))]),
  rect: z.array(z.number()),
  hidden: z.literal(false).optional(),
})
const FIELD_TEXT_SIZE = 10

const OPTIONS = {
  isEvalSupported: false,
  // A damaged page must stop the reading, and not come back with a part of its text.
  stopAtErrors: true,
  // These are Node's defaults. pdf.js takes a process of Electron's for a browser.
  disableFontFace: true,
  useSystemFonts: false,
  isImageDecoderSupported: false,
  isOffscreenCanvasSupported: false,
}

async function loadPdfJs(): Promise<typeof import('pdfjs-dist/legacy/build/pdf.mjs')> {
  // pdf.js makes a DOMMatrix as it loads, which only drawing uses. Given its worker's module, it starts no thread.
  Object.assign(globalThis, { DOMMatrix: Object })
  Object.assign(globalThis, { pdfjsWorker: await import('pdfjs-dist/legacy/build/pdf.worker.mjs') })
  return import('pdfjs-dist/legacy/build/pdf.mjs')
}

async function piecesOf(page: PDFPageProxy): Promise<Piece[]> {
  const viewport = page.getViewport({ scale: 1 })
  const pointAt = (x: number, y: number): number[] => viewport.convertToViewportPoint(x, y)
  const drawn = (await page.getTextContent()).items.flatMap((item) => {
    if (!('str' in item)) return []
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0]: number[] = item.transform
    const [x = 0, y = 0] = pointAt(e, f)
    const [nextX = 0, nextY = 0] = pointAt(e + a, f + b)
    const isSlanted = Math.abs(nextY - y) > (nextX - x) / 10
    return { text: item.str, x, y, width: item.width, size: Math.hypot(c, d), font: item.fontName, isSlanted }
  })
  // What was filled into a form is no part of the page's own text.
  const filled = (await page.getAnnotations()).flatMap((annotation) => {
    const { data: field } = FilledField.safeParse(annotation)
    if (!field) return []
    const [x1 = 0, y1 = 0, x2 = 0, y2 = 0]: number[] = viewport.convertToViewportRectangle(field.rect)
    const size = FIELD_TEXT_SIZE
    const box = { x: Math.min(x1, x2), y: (y1 + y2) / 2 + size / 3, width: Math.abs(x2 - x1) }
    return { text: field.fieldValue.replace(/\s+/g, ' '), ...box, size, font: 'field', isSlanted: false }
  })
  return [...drawn, ...filled].filter(({ text, size }) => text.trim() !== '' && size > 0)
}

/** `cMapFolder` holds the tables without which many Chinese, Japanese and Korean texts cannot be read. */
export async function parsePdf(path: string, cMapFolder: string): Promise<Answer> {
  const { getDocument } = await loadPdfJs()
  const data = new Uint8Array(await readFile(path))
  if (!Buffer.from(data.subarray(0, 1024)).includes('%PDF-')) return { problem: 'is not a PDF.' }
  class BinaryDataFactory {
    async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
      return new Uint8Array(await readFile(join(cMapFolder, filename)))
    }
  }
  try {
    const document = await getDocument({ ...OPTIONS, data, BinaryDataFactory }).promise
    if (document.numPages > LIMITS.pages)
      return { problem: `has ${document.numPages} pages, and at most ${LIMITS.pages} can be read.` }
    const pages: Piece[][] = []
    let characters = 0
    for (let number = 1; number <= document.numPages; number++) {
      const pieces = await piecesOf(await document.getPage(number))
      characters += pieces.reduce((sum, { text }) => sum + text.length, 0)
      if (characters > LIMITS.characters)
        return { problem: `has more than the ${LIMITS.characters.toLocaleString('en')} characters that can be read.` }
      pages.push(pieces)
    }
    return { pages }
  } catch (error) {
    const isLocked = error instanceof Error && error.name === 'PasswordException'
    return {
      problem: isLocked ? 'is locked with a password, so it cannot be read.' : 'is damaged, so it cannot be read.',
    }
  }
}
