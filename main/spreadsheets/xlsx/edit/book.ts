import { foldName } from '#shared/text/names'
import { isTrue, type Link } from '../archive.ts'
import { DAYS_UNTIL_1904, unescaped } from '../workbook.ts'
import { MAIN, Parts, RELATIONSHIPS } from './parts.ts'
import { PLAIN_STYLES, Styles } from './styles.ts'
import { escaped, textIn, Worksheet } from './worksheet.ts'
import { type Element, parseXml } from './xml.ts'

const EMPTY_BOOK = `<workbook xmlns="${MAIN}"><bookViews><workbookView/></bookViews><sheets/></workbook>`
const EMPTY_SHEET = `<worksheet xmlns="${MAIN}"><dimension ref="A1"/><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><sheetData/></worksheet>`
const AFTER_CALCULATION =
  'oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes webPublishing fileRecoveryPr webPublishObjects extLst'

export interface Tab {
  name: string
  path: string
  isHidden: boolean
  /** It has cells, which a tab that is only a chart has not. */
  isWorksheet: boolean
}

/** A workbook that is being edited. Without bytes, a new one. */
export class Book {
  readonly styles: Styles
  readonly #parts: Parts
  readonly #path: string
  readonly #root: Element
  readonly #sharedTexts: string[]

  constructor(bytes: Buffer | undefined) {
    const parts = (this.#parts = new Parts(bytes))
    if (!bytes) parts.add('', { type: 'officeDocument', content: 'sheet.main', path: 'xl/workbook.xml' }, EMPTY_BOOK)
    this.#path = parts.linksOf('').find(({ type }) => type === 'officeDocument')?.path ?? ''
    this.#root = parts.open(this.#path)
    if (this.#root.name !== 'workbook') throw new Error('It is a document of another kind.')
    const styles =
      this.#link('styles') ??
      parts.add(this.#path, { type: 'styles', content: 'styles', path: 'xl/styles.xml' }, PLAIN_STYLES)
    this.styles = new Styles(parts.open(styles.path))
    const texts = parts.text(this.#link('sharedStrings')?.path ?? '')
    this.#sharedTexts = texts ? parseXml(texts).all('si').map(textIn) : []
  }

  /** How much smaller the number of a day is in this workbook than in others. */
  get epochDays(): number {
    return isTrue(this.#root.first('workbookPr')?.attributes.date1904) ? DAYS_UNTIL_1904 : 0
  }

  get tabs(): Tab[] {
    const links = this.#parts.linksOf(this.#path)
    return this.#sheets.map(({ attributes: { name = '', state = 'visible', ...others } }) => {
      const linkId = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1]
      const { path = '', type } = links.find(({ id }) => id === linkId) ?? {}
      return { name: unescaped(name), path, isHidden: state !== 'visible', isWorksheet: type === 'worksheet' }
    })
  }

  addTab(name: string): Tab {
    const part = { type: 'worksheet', content: 'worksheet', path: 'xl/worksheets/sheet1.xml' }
    const { id, path } = this.#parts.add(this.#path, part, EMPTY_SHEET)
    const sheetId = Math.max(0, ...this.#sheets.map(({ attributes }) => Number(attributes.sheetId))) + 1
    const list = this.#root.ensure('sheets')
    list.children.push(list.create('sheet', { name: escaped(name), sheetId, 'xmlns:r': RELATIONSHIPS, 'r:id': id }))
    return { name, path, isHidden: false, isWorksheet: true }
  }

  /** To look at. Its part stays as it is. */
  peek({ path }: Tab): Worksheet {
    return new Worksheet(parseXml(this.#parts.text(path) ?? ''), this.#sharedTexts)
  }

  open({ path }: Tab): Worksheet {
    return new Worksheet(this.#parts.open(path), this.#sharedTexts)
  }

  /** The ranges that have been formatted as tables. */
  tablesOf({ path }: Tab): Element[] {
    return this.#parts.linksOf(path).flatMap((link) => (link.type === 'table' ? this.#parts.open(link.path) : []))
  }

  /**
   * Has the formulas that may rest on this sheet worked out afresh. Their stored results go, since only Excel heeds the
   * request, and other programs would show a total that lacks the new rows.
   */
  recalculate(changed: Tab): void {
    const chain = this.#link('calcChain')
    if (chain) this.#parts.remove(this.#path, chain)
    const hasFormulas = ({ path }: Tab): boolean => /<(?:\w+:)?f[ >]/.test(this.#parts.text(path) ?? '')
    const calculating = this.tabs.filter((tab) => tab.isWorksheet && hasFormulas(tab))
    if (calculating.length === 0) return
    this.#root.ensure('calcPr', AFTER_CALCULATION.split(' ')).set({ fullCalcOnLoad: 1 })

    const formulasOf = ({ root }: Worksheet): Element[] =>
      (root.first('sheetData')?.all('row') ?? []).flatMap((row) => row.all('c').filter((cell) => cell.first('f')))
    const ranges = this.#root.first('definedNames')?.all('definedName') ?? []
    const stale = [changed]
    for (const tab of stale) {
      for (const cell of formulasOf(this.open(tab))) cell.set({ t: undefined }).remove(({ name }) => name === 'v')
      const own = foldName(tab.name.replaceAll("'", "''"))
      const holders = [...this.tablesOf(tab), ...ranges.filter(({ text }) => foldName(text).includes(own))]
      const names = [
        own,
        ...holders.map(({ attributes }) => foldName(attributes.displayName ?? attributes.name ?? own)),
      ]
      const restsOnIt = (other: Tab): boolean =>
        formulasOf(this.peek(other)).some(({ text }) => names.some((name) => foldName(text).includes(name)))
      stale.push(...calculating.filter((other) => !stale.some(({ path }) => path === other.path) && restsOnIt(other)))
    }
  }

  pack(): Buffer {
    return this.#parts.pack()
  }

  get #sheets(): Element[] {
    return this.#root.first('sheets')?.all('sheet') ?? []
  }

  #link(wanted: string): Link | undefined {
    return this.#parts.linksOf(this.#path).find(({ type }) => type === wanted)
  }
}
