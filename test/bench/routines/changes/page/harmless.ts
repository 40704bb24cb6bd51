import type { Harmless } from '../plan.ts'
import { type Changer, fromHtml, numberByPlace, rewriteAttributes, rowsBeside, type Spot } from './spot.ts'

const REFERENCES = ['id', 'class', 'for', 'form', 'list', 'aria-labelledby', 'aria-describedby', 'aria-controls']
const NAME_IN_SELECTOR = /\[(?:[^\]"]|"[^"]*")*\]|([.#])((?:[\w-]|\\.)+)/g
const UNWRAPPABLE = 'body, li, tr, td, th, thead, tbody'
const NEW_FIELDS = ['Reference', 'Phone', 'Department', 'Cost centre', 'Internal note']
const NOTICES = ['We are down for maintenance on Sunday.', 'A new version is out.', 'Your trial ends in 12 days.']

function rewriteSelectors(rules: CSSRuleList, rewrite: (selector: string) => string) {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) rule.selectorText = rewrite(rule.selectorText)
    if (rule instanceof CSSImportRule && rule.styleSheet) rewriteSelectors(rule.styleSheet.cssRules, rewrite)
    if ('cssRules' in rule) rewriteSelectors(rule.cssRules as CSSRuleList, rewrite)
  }
}

function renameAll({ random }: Spot) {
  const names = new Map<string, string>()
  const rename = (name: string) => names.get(name) ?? names.set(name, random.word()).get(name)!
  rewriteAttributes(document.documentElement, REFERENCES, (value) => value.replace(/\S+/g, rename))
  rewriteAttributes(document.body, ['href'], (href) => href.replace(/(?<=^#).+/, rename))
  for (const sheet of document.styleSheets) {
    rewriteSelectors(sheet.cssRules, (selector) =>
      selector.replace(NAME_IN_SELECTOR, (whole, sign?: string, name?: string) =>
        name ? sign + rename(name.replace(/\\(.)/g, '$1')) : whole,
      ),
    )
  }
  return `ids and classes are now like ${[...names.values()][0]}`
}

function wrap({ random, target, row }: Spot) {
  const chain: HTMLElement[] = []
  for (let element = target; chain.length < 7 && element !== document.body; element = element.parentElement!) {
    if (element !== row && !element.matches(UNWRAPPABLE)) chain.push(element)
  }
  const wrapped = [target, ...random.shuffle(chain).slice(0, random.between(1, 3))]
  for (const element of wrapped) {
    const tag = getComputedStyle(element).display.startsWith('inline') ? 'span' : 'div'
    const wrapper = fromHtml(`<${tag} class="${random.word()}"></${tag}>`)
    if (/flex|grid/.test(getComputedStyle(element.parentElement!).display)) wrapper.style.display = 'contents'
    element.replaceWith(wrapper)
    wrapper.append(element)
  }
  if (target.matches('a, button') && random.coin()) {
    const inner = document.createElement('span')
    inner.append(...target.childNodes)
    target.append(inner)
  }
  return `wrapped ${wrapped.map(({ localName }) => localName).join(', ')}`
}

/** An order of so many things in which one of them is no longer in its place. */
function orderThatMoves({ random }: Spot, count: number, place: number) {
  const order = random.shuffle([...Array(count).keys()])
  return order[place] === place ? [...order.slice(1), order[0]!] : order
}

function reorderRows(spot: Spot) {
  const rows = rowsBeside(spot.row!)
  const order = orderThatMoves(spot, rows.length, rows.indexOf(spot.row!))
  spot.row!.parentElement!.append(...order.map((place) => rows[place]!))
  numberByPlace(rowsBeside(spot.row!))
  return `rows in the order ${order.join(' ')}`
}

/** The rows that have the same columns as the target's, headings included, and the target's column. */
function gridOf({ target, row = target.closest('tr')! }: Spot) {
  const all = row.matches('tr') ? [...row.closest('table')!.rows] : rowsBeside(row)
  return {
    rows: all.filter(({ children }) => children.length === row.children.length),
    count: row.children.length,
    column: [...row.children].findIndex((cell) => cell.contains(target)),
  }
}

function reorderColumns(spot: Spot) {
  const { rows, count, column } = gridOf(spot)
  if (count < 2) return undefined
  const order = orderThatMoves(spot, count, column)
  for (const row of rows) row.append(...order.map((place) => row.children[place]!))
  return `columns in the order ${order.join(' ')}`
}

function addColumn(spot: Spot, label: string) {
  const { rows, column } = gridOf(spot)
  const { random } = spot
  const place = random.between(0, column)
  const isEditable = random.coin()
  for (const row of rows) {
    const content = isEditable ? `<input size="6" name="${random.word()}">` : `K-${random.between(100, 999)}`
    const isHeading = row.matches('thead > :first-child')
    const tag = isHeading ? 'th' : row.matches('tr') ? 'td' : 'span'
    row.children[place]!.before(fromHtml(`<${tag}>${isHeading ? label : content}</${tag}>`))
  }
  return `a column ${label} of ${isEditable ? 'fields' : 'texts'} at ${place}`
}

function addField(spot: Spot) {
  const { random, step, target, block } = spot
  const label = random.pick(NEW_FIELDS)
  if (step.row ?? step.inColumn) return addColumn(spot, label)
  const id = `id_${label.toLowerCase().replace(' ', '_')}`
  const parts = [`<label for="${id}">${label}</label>`, `<input type="text" id="${id}" name="${id.slice(3)}">`]
  const isRow = block.matches('tr')
  const field = fromHtml(isRow ? `<tr><td>${parts.join('<td>')}</tr>` : `<div>${parts.join(' ')}</div>`)
  if (block !== target) field.className = block.className
  block.before(field)
  return `a field ${label} before the target`
}

function addBanner({ random, region }: Spot) {
  const notice = random.pick(NOTICES)
  const style = `padding: ${random.between(12, 48)}px; background: #fe9; z-index: 9999; flex: none;`
  const banner = (text: string, button: string, more = '') =>
    fromHtml(`<div role="region" aria-label="Notice" style="${style}${more}"><h2>Notice</h2>${text}
      <a href="/more">Learn more</a> <button type="button" onclick="this.parentNode.remove()">${button}</button></div>`)
  const place = random.pick(['at the top', 'that sticks to the top', 'above the target', 'and a cookie bar'])
  if (place === 'above the target') region.before(banner(notice, 'Dismiss'))
  else document.body.prepend(banner(notice, 'Dismiss', place.includes('sticks') ? 'position: sticky; top: 0' : ''))
  if (place === 'and a cookie bar') {
    const bar = banner('We use cookies.', 'Accept all', 'position: fixed; inset: auto 0 0')
    document.body.append(bar, fromHtml('<div style="height: 200px; flex: none"></div>'))
  }
  return `a banner ${place}: ${notice}`
}

function renderLate(spot: Spot) {
  const { random, region } = spot
  const ms = random.between(3, 25) * 100
  const placeholder = fromHtml(random.coin() ? '<p>Loading…</p>' : '<div></div>')
  region.replaceWith(placeholder)
  spot.waitFor(new Promise((resolve) => setTimeout(resolve, ms)).then(() => placeholder.replaceWith(region)))
  return `the ${region.localName} comes after ${ms} ms${placeholder.textContent && ', with a notice'}`
}

export const HARMLESS_CHANGERS: Record<Harmless, Changer> = {
  'new ids and classes': renameAll,
  wrappers: wrap,
  'reordered rows': reorderRows,
  'reordered columns': reorderColumns,
  'new field': addField,
  banner: addBanner,
  // The browser is started at this size, so there is only that to confirm.
  'another viewport': ({ plan: { viewport } }) =>
    innerWidth === viewport?.width ? `a window of ${viewport.width}×${viewport.height}` : undefined,
  'late rendering': renderLate,
}
