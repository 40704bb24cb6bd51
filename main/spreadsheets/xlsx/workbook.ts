import { WheelhouseError } from '#shared/errors'
import { type Cell, cellOf, type Grid, type GridRow, isFilled } from '../grid.ts'
import { Archive, isTrue } from './archive.ts'
import { hidesDecimals, readFormats, textOfNumber } from './number-formats.ts'
import { readSheet, type StoredCell, type StoredRow } from './sheet.ts'

/** Workbooks from old Macs count their days from 1904. */
export const DAYS_UNTIL_1904 = 1462
const UNWORKED: Cell = {
  text: '',
  problem: 'holds a formula that was never worked out. Open the file in a spreadsheet, recalculate it, and save it',
}

interface Outline {
  sheets: { name: string; linkId?: string; isHidden: boolean }[]
  epochDays: number
  /** The program that wrote the workbook cannot calculate formulas, and leaves that to whichever opens it next. */
  awaitsCalculation: boolean
}

interface Workbook extends Outline {
  texts: Map<number, string>
  formats: string[]
}

/** XML cannot hold a control character, so a workbook writes it as `_x000D_`. */
export const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))

async function readOutline(archive: Archive, path: string): Promise<Outline> {
  const outline: Outline = { sheets: [], epochDays: 0, awaitsCalculation: false }
  await archive.read(path, {
    open(element, { name = '', state = 'visible', date1904, fullCalcOnLoad, calcOnSave = '1', ...others }) {
      const linkId = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1]
      if (element === 'sheet') outline.sheets.push({ name: unescaped(name), linkId, isHidden: state !== 'visible' })
      if (element === 'workbookPr' && isTrue(date1904)) outline.epochDays = DAYS_UNTIL_1904
      if (element === 'calcPr') outline.awaitsCalculation = isTrue(fullCalcOnLoad) || !isTrue(calcOnSave)
    },
  })
  return outline
}

/** Reads the wanted shared texts of the workbook, by their numbers. */
async function readTexts(archive: Archive, path: string, wanted: Set<number>): Promise<Map<number, string>> {
  const texts = new Map<number, string>()
  let [number, whole, isPhonetic] = [0, '', false]
  await archive.read(path, {
    open(name) {
      // Japanese Excel keeps each name's pronunciation beside it.
      if (name === 'rPh') isPhonetic = true
    },
    close(name, text) {
      if (name === 't' && !isPhonetic) whole += text
      else if (name === 'rPh') isPhonetic = false
      else if (name === 'si') {
        if (wanted.has(number)) texts.set(number, whole)
        number++
        whole = ''
      }
    },
    isDone: () => texts.size === wanted.size,
  })
  return texts
}

function readCell({ type, style, value, isFormula }: StoredCell, workbook: Workbook): Cell {
  // Where the result belongs, some programs write nothing, and others write 0.
  if (!value || (isFormula && workbook.awaitsCalculation && Number(value) === 0)) return UNWORKED
  if (type === 'b') return cellOf(isTrue(value) ? 'TRUE' : 'FALSE')
  if (type === 'e') return { text: value, problem: `holds the error ${value}` }
  if (type === 'd') return cellOf(value.replace(/T00:00:00[.0Z]*$/, ''))
  if (type === 'n') {
    if (!Number.isFinite(Number(value))) return { text: value, problem: `holds ${value}, which is no number` }
    const pattern = workbook.formats[style] ?? 'General'
    const text = textOfNumber(Number(value), pattern, workbook.epochDays)
    return {
      ...cellOf(text),
      isNumber: true,
      ...(text.includes('.') && hidesDecimals(text, pattern) && { looksRounded: true }),
    }
  }
  const text = type === 's' ? workbook.texts.get(Number(value)) : value
  if (text === undefined) throw new Error('A shared text is missing.')
  return cellOf(unescaped(text))
}

function readRow({ number, cells: stored, isHidden, isTotals }: StoredRow, workbook: Workbook): GridRow[] {
  const cells: (Cell | undefined)[] = []
  for (const each of stored) {
    const cell = readCell(each, workbook)
    if (isFilled(cell)) cells[each.column] = cell
  }
  const leftOut = isTotals ? 'totals' : isHidden ? 'hidden' : undefined
  return cells.length > 0 ? [{ number, cells: Array.from(cells, (cell) => cell ?? cellOf('')), leftOut }] : []
}

async function readGrids(archive: Archive): Promise<Grid[]> {
  const { path = '' } = (await archive.linksOf('')).find(({ type }) => type === 'officeDocument') ?? {}
  const [outline, links] = [await readOutline(archive, path), await archive.linksOf(path)]
  const sheets = []
  for (const { name, linkId, isHidden } of outline.sheets) {
    const part = links.find(({ id }) => id === linkId)?.path ?? ''
    sheets.push({ name, isHidden, ...(isHidden ? { rows: [], hiddenColumns: [] } : await readSheet(archive, part)) })
  }
  const cells = sheets.flatMap(({ rows }) => rows.flatMap((row) => row.cells))
  const wanted = new Set(cells.filter(({ type }) => type === 's').map(({ value }) => Number(value)))
  const [textsPart, stylesPart] = ['sharedStrings', 'styles'].map((type) => links.find((link) => link.type === type))
  const workbook = {
    ...outline,
    texts: textsPart ? await readTexts(archive, textsPart.path, wanted) : new Map<number, string>(),
    formats: stylesPart ? await readFormats(archive, stylesPart.path) : [],
  }
  return sheets.map((sheet) => ({ ...sheet, rows: sheet.rows.flatMap((row) => readRow(row, workbook)) }))
}

/** Every sheet. One that is hidden is not read, and has no rows. */
export async function readXlsx(bytes: Buffer): Promise<Grid[]> {
  try {
    return await readGrids(await Archive.open(bytes))
  } catch (cause) {
    if (cause instanceof WheelhouseError) throw cause
    throw new WheelhouseError('usage', 'This file is damaged, or not an Excel workbook. Save it as .xlsx or CSV.', {
      cause,
    })
  }
}
