/** Descriptions as Playwright's locators, which are strict: one that fits two elements fails. */

import { ANY, type Description, type FrameDescription } from '#shared/model/descriptions'
import { type Expressions, literal } from './expressions.ts'

const WILDCARD = /\[(?:any|username|secret)\]/
const ROW_SELECTORS = { table: 'tr, [role=row]', item: 'li, [role=listitem]', term: 'dt' }
/** Wheelhouse's own, or given to elements that Playwright leaves without a role. */
const NO_ROLE = /^(?:clickable|text|iframe|canvas|video|audio|generic)$/
const CARRIES_A_COUNT = /^(?:link|tab|menuitem|treeitem)$/

const hasName = ({ name }: Description): boolean => name !== '' && name !== ANY
const hasRole = ({ role, tag, type }: Description): boolean =>
  !NO_ROLE.test(role) && tag !== 'summary' && type !== 'file'

export class Locators {
  readonly #write: Expressions

  constructor(write: Expressions) {
    this.#write = write
  }

  of(description: Description): string {
    const { position, toldBy, tag, frames } = description
    const scope = this.frame(frames)
    if (tag === 'body' || tag === 'html') return `${scope}.locator("body")`
    const placed = this.#inRow(scope, description) ?? this.#inSection(scope, description)
    const telling = toldBy && this.#selectorBy(toldBy, description)
    if (telling) return `${placed}.and(page.locator(${telling}))`
    return position && position.of > 1 && toldBy !== 'name'
      ? `(await twin(${placed}, ${position.index}, ${position.of}))`
      : placed
  }

  /** What a dropdown of the page's own making lists. */
  option({ frames }: Description, option: string): string {
    return `${this.frame(frames)}.getByRole("option", { name: ${this.#write.text(option)}, exact: true })`
  }

  /** The keys of all the rows that are like the sample's. */
  keysOfRows(sample: Description, containing: string | undefined): string {
    const { rowKind, row: [key] = [], cells, name } = sample
    const scope = this.frame(sample.frames)
    const rows = rowKind && rowKind !== 'card' && rowKind !== 'itself' ? ROW_SELECTORS[rowKind] : undefined
    const anyName = key ? name.replaceAll(key, ANY) : name
    const controls = this.#control(scope, {
      ...sample,
      name: anyName,
      text: undefined,
      href: undefined,
      field: undefined,
    })
    const column = rowKind === 'table' ? cells?.find(({ text }) => text === key)?.column : undefined
    const options = [
      rows && `rows: ${literal(rows)}`,
      column && `column: ${this.#write.text(column)}`,
      containing && `containing: ${this.#write.text(containing)}`,
    ]
    return `await keysOfRows(${sample.area ? controls : `inContent(${controls})`}, { ${options.filter(Boolean).join(', ')} })`
  }

  frame(frames: FrameDescription[] = []): string {
    const enter = ({ title, name, address }: FrameDescription): string => {
      if (title) return `.getByTitle(${this.#write.text(title)}, { exact: true })`
      const path = address?.split(/[?#[]/)[0]?.split('/').at(-1)
      if (name) return `.locator(${this.#attribute(':is(iframe, frame)[name=', name)})`
      return `.locator(${path ? this.#attribute(':is(iframe, frame)[src*=', path) : '"iframe, frame"'})`
    }
    return `page${frames.map((frame) => `${enter(frame)}.contentFrame()`).join('')}`
  }

  #attribute(opening: string, value: string): string {
    if (/^[\w ./[\]-]*$/.test(value)) return literal(`${opening}"${value}"]`)
    return `${literal(opening)} + css(${this.#write.text(value)}) + "]"`
  }

  #pattern(text: string, helper = 'named'): string {
    const parts = text.split(WILDCARD).map((part) => this.#write.text(part))
    return `${helper}(${parts.join(', ')})`
  }

  #selectorBy(signal: Description['toldBy'], { testId, field, href }: Description): string | undefined {
    if (signal === 'testId' && testId) return `testId(${this.#write.text(testId)})`
    if (signal === 'field' && field) return this.#attribute('[name=', field)
    // The page may have written it relative to itself.
    const end = href?.replace(/^[^?#{]*\/(?=[^/?#]+\/?(?:[?#]|$))/, '')
    return signal === 'href' && end && !WILDCARD.test(end)
      ? `"[href$=" + css(${this.#write.address(end)}) + "]"`
      : undefined
  }

  #byName(scope: string, description: Description): string {
    const { role, name, nameFrom, tag } = description
    const isCounted = CARRIES_A_COUNT.test(role) && !/\d|\{\{/.test(name) && !description.row
    const pattern = this.#pattern(name, isCounted ? 'namedWithCount' : 'named')
    if (nameFrom === 'placeholder') return `${scope}.getByPlaceholder(${pattern})`
    if (nameFrom === 'tooltip')
      return `${scope}.getByTitle(${this.#pattern(name, 'namedWithKey')}).filter({ visible: true })`
    if (nameFrom === 'nearby') {
      const axis = /^(?:checkbox|radio)$/.test(role) ? 'parent::*/descendant' : 'following'
      return `${scope}.getByText(${pattern}).locator(${literal(`xpath=${axis}::${tag?.replace(/[^\w-]/g, '') || 'input'}[1]`)})`
    }
    const isEditable = role === 'textbox' && tag !== undefined && tag !== 'input' && tag !== 'textarea'
    if (hasRole(description) && !isEditable) return `${scope}.getByRole(${literal(role)}, { name: ${pattern} })`
    if (isEditable || nameFrom === 'label' || description.type === 'file') return `${scope}.getByLabel(${pattern})`
    return `${scope}.getByText(${pattern}).or(${scope}.getByLabel(${pattern})).filter({ visible: true })`
  }

  /** By its name where the markup gives it one, as Playwright recommends, and otherwise by the best that is left. */
  #control(scope: string, description: Description): string {
    const { role, nameFrom, tag = '*', type, hint } = description
    const isNameSound = hasName(description) && nameFrom !== 'nearby' && type !== 'file'
    const signals = isNameSound ? [] : (['testId', 'field', 'href'] as const)
    const selector = signals.map((signal) => this.#selectorBy(signal, description)).find(Boolean)
    if (selector) return `${scope}.locator(${selector})${type === 'file' ? '' : '.filter({ visible: true })'}`
    if (type === 'file' && nameFrom !== 'label') return `${scope}.locator("input[type=file]")`
    if (hasName(description)) return this.#byName(scope, description)
    // A dropdown takes no name from what it shows.
    if (type === 'dropdown' && hint)
      return `${scope}.locator("[role=combobox], [aria-haspopup]").filter({ hasText: ${this.#write.text(hint)}, visible: true })`
    if (!hasRole(description)) return `${scope}.locator(${literal(tag.replace(/[^\w*-]/g, ''))})`
    if (role === 'textbox' && !/^(?:input|textarea|\*)$/.test(tag)) return `${scope}.locator("[contenteditable]")`
    return `${scope}.getByRole(${literal(role)}${description.name === '' ? ', { name: named("") }' : ''})`
  }

  #inRow(scope: string, description: Description): string | undefined {
    const { row: keys, rowKind = 'table', inFirstRow, column, role, nameFrom } = description
    if (inFirstRow) return `inContent(${this.#control(scope, description)}).first()`
    if (!keys?.length) return undefined
    const texts = keys.map((key) => (WILDCARD.test(key) ? this.#pattern(key) : this.#write.text(key))).join(', ')
    if (rowKind === 'itself') return `${scope}.getByText(${this.#pattern(keys[0] ?? '')}).filter({ visible: true })`
    if (rowKind === 'card') {
      const cards = `page.locator("*").filter({ has: ${this.#control('page', description)} })`
      return this.#control(`rowWith(${scope}, ${cards}, ${texts})`, description)
    }
    if (rowKind === 'term') {
      const definition = `${scope}.locator("dt").filter({ hasText: ${this.#pattern(keys[0] ?? '')} }).locator("xpath=following-sibling::dd[1]")`
      return /^(?:text|definition)$/.test(role) ? definition : this.#control(definition, description)
    }
    const row = `rowWith(${scope}, page.locator(${literal(ROW_SELECTORS[rowKind])}), ${texts})`
    const isCell = /^(?:text|cell|gridcell)$/.test(role)
    const isNameless = !hasName(description) || nameFrom === 'nearby'
    if (rowKind !== 'table' || !column || !(isCell || isNameless)) return this.#control(row, description)
    const cell = `(await cellOf(${row}, ${this.#write.text(column)}))`
    return isCell
      ? cell
      : this.#control(cell, { ...description, name: ANY, testId: undefined, field: undefined, href: undefined })
  }

  #inSection(scope: string, description: Description): string {
    const { hasNamesakes, area, section: [title] = [] } = description
    if (!hasNamesakes) return this.#control(scope, description)
    if (area) return this.#control(`${scope}.getByRole(${literal(area)})`, description)
    const controls = this.#control(scope, description)
    return title && !WILDCARD.test(title) ? `under(${this.#write.text(title)}, ${controls})` : `inContent(${controls})`
  }
}
