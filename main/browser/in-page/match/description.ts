/** Describes an element by the signals that find it again. */

import type { Description, FrameDescription } from '#shared/model/descriptions'
import type { Point } from '#shared/model/geometry'
import { areaOfBox, edgesOf } from '../dom/boxes.ts'
import { nodeAround } from '../dom/diagrams.ts'
import { elementOf } from '../dom/ids.ts'
import { childElementsOf, enclosing, matches } from '../dom/members.ts'
import { isEditor } from '../dom/roles.ts'
import { closest, contains, isSmall, queryDeep, shadowRootOf } from '../dom/tree.ts'
import { textsIn } from './blocks.ts'
import { type Candidate, inPlace, isInForm, namesakes, selectorFor } from './candidates.ts'
import { addressOf, marksOf } from './description-marks.ts'
import { kindOf, namingOf } from './description-name.ts'
import { areaOf, besideOf, sectionOf, textBefore } from './description-setting.ts'
import { cellsOf, columnOf, keysOf } from './row-keys.ts'
import { type Row, rowOf } from './rows.ts'
import { isVolatile, loose, textMatcher } from './wording.ts'

/** Namesakes are not sought in a list longer than this, other than in the rows that resemble the target's. */
const LONG_LIST = 100
const MOST_VISITED = 4000
const SMALLEST_SURFACE = 80
/** As a share of its node. */
const LARGEST_PORT = 0.1
const SURFACE = 'canvas, svg, img, video, embed, object, [role=application], [role=slider], [type=range]'
const DISTINGUISHING_SIGNALS = ['name', 'testId', 'field', 'drawing', 'hint', 'type', 'href'] as const

/** A label stands for its field, a line for its editor, and an icon for its button. */
function subjectOf(element: Element): Element {
  if (matches(element, 'input, select, textarea')) return element
  const editor = closest(element, (each) => isEditor(each) || matches(each, '[role=code]'))
  if (editor && !matches(element, 'a[href], button')) return editor
  const node = nodeAround(element)
  if (node) return node
  const outer = enclosing(element, 'svg') ?? element
  if (!/^(text|img)$/.test(kindOf(outer)) && outer.localName !== 'label') return outer
  const control = closest(outer, (each) =>
    matches(each, 'a[href], button, summary, label, [role=button], [role=option], [role=tab]'),
  )
  return control instanceof HTMLLabelElement ? (control.control ?? outer) : (control ?? outer)
}

/** In the order of `queryDeep`, so that a position means the same when the target is sought. */
function nearbyMatches(selector: string, rows: Element[]): Element[] {
  if (isSmall(document.documentElement, MOST_VISITED)) return queryDeep(selector)
  const found: Element[] = []
  const scopes: (Document | ShadowRoot)[] = [document]
  let visited = 0
  const visit = (parent: Element | Document | ShadowRoot): void => {
    const all = childElementsOf(parent)
    const isLong = visited > MOST_VISITED || all.item(LONG_LIST) !== null
    const children = isLong ? new Set(rows.map((row) => closest(row, (each) => each.parentNode === parent))) : all
    for (const child of children) {
      if (!child) continue
      visited++
      if (matches(child, selector)) found.push(child)
      const root = shadowRootOf(child)
      if (root) scopes.push(root)
      if (child.firstElementChild) visit(child)
    }
  }
  for (const scope of scopes) visit(scope)
  return found
}

function amongTwins(element: Element, twins: Candidate[]): Partial<Description> {
  const index = twins.findIndex(
    (twin) => twin.element === element || contains(element, twin.element) || contains(twin.element, element),
  )
  if (twins.length < 2 || index < 0) return {}
  const signals = twins.map(({ element: twin, naming }) => ({ ...naming, ...marksOf(twin, naming.name !== '') }))
  const own = signals[index]
  const toldBy = DISTINGUISHING_SIGNALS.find(
    (signal) => own?.[signal] && signals.every((other) => other === own || other[signal] !== own[signal]),
  )
  if (toldBy) return { toldBy }
  const after = textBefore(element)
  const isOwn =
    after !== undefined &&
    twins.filter((twin) => textMatcher(after, {}, { isKey: true })(textBefore(twin.element))).length === 1
  return { position: { index, of: twins.length, ...(isOwn && { after }) } }
}

/**
 * Replaces the changing part of a name by `[any]`. A cell's text or a figure is what a routine reads, so it cannot
 * identify the element.
 */
function stableName(element: Element, role: string, name: string): string {
  if (element instanceof SVGElement) return name
  if (role === 'cell' || (role === 'text' && (matches(element, 'dd') || (name !== '' && isVolatile(name)))))
    return '[any]'
  return role === 'text' ? name.replace(/(?<=: )\P{L}+$/u, '[any]') : name
}

function rowSignals(element: Element, row: Row): { signals: Partial<Description>; rivals: Element[] } {
  const cells = cellsOf(row)
  const { keys, others, rivals } = keysOf(row, cells)
  const signals = {
    row: keys.map(({ text }) => text),
    rowKind: row.kind,
    cells: [...keys, ...others].map(({ text, column }) => (column ? { text, column } : { text })),
    cardSize: row.kind === 'card' || row.kind === 'itself' ? textsIn(row.element).length : undefined,
    column: columnOf(element, row, cells),
  }
  return { signals, rivals }
}

function pointIn(element: Element, hit: Element, { name }: Description, point: Point | undefined): Point | undefined {
  const { left, top, width, height } = edgesOf(element)
  const isSurface =
    matches(element, SURFACE) || (name === '' && kindOf(element) === 'text' && !element.textContent.trim())
  // A line is drawn from a node's port, where its middle would move it.
  const isPort =
    element instanceof SVGGElement && !hit.textContent && areaOfBox(hit) < areaOfBox(element) * LARGEST_PORT
  if (!point || !(isPort || (isSurface && Math.max(width, height) >= SMALLEST_SURFACE))) return undefined
  return { x: Math.round(point.x - left), y: Math.round(point.y - top) }
}

function withoutBlanks({ role, name, ...signals }: Description): Description {
  const given = Object.entries(signals).filter(([, value]) => value && !(Array.isArray(value) && value.length === 0))
  return { role, name, ...Object.fromEntries(given) }
}

/** `point` is in this document's viewport. It is kept only where the element has no parts to aim at. */
export function describeElement(target: Element, point?: Point, { isPlace = false } = {}): Description {
  const element = subjectOf(target)
  const role = kindOf(element)
  const { name, nameFrom, text } = namingOf(element)
  const row = rowOf(element)
  const { signals, rivals } = row ? rowSignals(element, row) : { signals: {}, rivals: [] }
  const description = withoutBlanks({
    role,
    // A drop target may well be called "Done" or "12", so its name is kept as it is.
    name: isPlace ? name : stableName(element, role, name),
    nameFrom,
    text: text && loose(text) !== loose(name) ? text : undefined,
    ...marksOf(element, name !== ''),
    ...signals,
    section: sectionOf(element, row),
    area: areaOf(element),
    inForm: isInForm(element),
    inClosedRoot:
      closest(element, ({ parentNode }) => parentNode instanceof ShadowRoot && parentNode.mode === 'closed') !== null,
    beside: besideOf(element, row),
  })
  const rows = [element, ...rivals].sort((a, b) =>
    a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  )
  const alike = namesakes(nearbyMatches(selectorFor(description), rows), description, {})
  return withoutBlanks({
    ...description,
    hasNamesakes: alike.some((other) => !contains(element, other.element) && !contains(other.element, element)),
    ...amongTwins(element, inPlace(alike, description, {})),
    point: pointIn(element, target, description, point),
  })
}

export function descriptionOf(id: number, point?: Point): Description {
  return describeElement(elementOf(id), point)
}

export function isPartOf(id: number, wholeId: number): boolean {
  return contains(elementOf(wholeId), elementOf(id))
}

export function describeFrame(id: number): FrameDescription {
  const frame = elementOf(id)
  return {
    title: frame.getAttribute('title') || undefined,
    name: frame.getAttribute('name') || undefined,
    address: addressOf(frame.getAttribute('src')),
  }
}
