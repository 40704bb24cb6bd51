/** The nodes of a diagram that is drawn in SVG. Unlike the strokes of an icon, each is a thing of its own. */

import { areaOfBox, type Edges, edgesOf, toBox } from './boxes.ts'
import { enclosing, matches } from './members.ts'
import { closest, contains, lineage } from './tree.ts'

const SMALLEST_DIAGRAM = 80
const LABEL = 'text, foreignObject'
const SHAPE = 'rect, circle, ellipse, polygon, path, image, use'

export function isDiagram(element: Element): boolean {
  if (!(element instanceof SVGSVGElement) || element.ownerSVGElement) return false
  const { width, height } = edgesOf(element)
  return Math.max(width, height) >= SMALLEST_DIAGRAM && !enclosing(element, 'a[href], button, [role=button]')
}

const diagramAround = (element: Element): Element | null => closest(element.parentElement, isDiagram)

/** A `foreignObject` may be as large as the whole diagram, with its text placed inside it. */
function edgesOfLabel(label: Element): Edges {
  const text = label instanceof SVGForeignObjectElement && document.createNodeIterator(label, NodeFilter.SHOW_TEXT)
  let first = text ? text.nextNode() : null
  while (text && first?.textContent?.trim() === '') first = text.nextNode()
  return edgesOf(first instanceof Text ? first : label)
}

function liesOn(label: Element, shape: Element): boolean {
  const [{ x, y, width, height }, { left, top, right, bottom }] = [toBox(edgesOfLabel(label)), edgesOf(shape)]
  return x + width / 2 > left && x + width / 2 < right && y + height / 2 > top && y + height / 2 < bottom
}

/** The label that is drawn on a shape, which no markup need tie to it. */
export function labelOnShape(shape: Element): Element | undefined {
  const diagram = matches(shape, SHAPE) && diagramAround(shape)
  const [label, another] = diagram ? [...diagram.querySelectorAll(LABEL)].filter((each) => liesOn(each, shape)) : []
  // The backdrop has every node's text on it.
  return !another && diagram && areaOfBox(shape) < areaOfBox(diagram) / 2 ? label : undefined
}

/** The label of a node's body: a shape, or a group of shapes with no text of its own. */
export function labelOfBody(body: Element): Element | undefined {
  if (!matches(body, `g, ${SHAPE}`) || body.querySelector(LABEL)) return undefined
  const shape = matches(body, SHAPE) ? body : body.querySelector(SHAPE)
  const node = shape && nodeAround(shape)
  return node ? (node.querySelector(LABEL) ?? labelOnShape(shape)) : undefined
}

/** A layer holds several nodes, and so more text than lies on any one of its shapes. */
function isOneNode(group: Element): boolean {
  const labels = [...group.querySelectorAll(LABEL)]
  const shapes = [...group.querySelectorAll(SHAPE)]
  const carries = (shape: Element): boolean => labels.every((label) => liesOn(label, shape))
  return labels.length > 0 && (labels.length === 1 || shapes.some(carries))
}

/** The named thing that an element of a diagram is part of. Undefined for the backdrop, and for what has no name. */
export function nodeAround(element: Element): Element | undefined {
  const diagram =
    element instanceof SVGElement || enclosing(element, 'foreignObject') ? diagramAround(element) : undefined
  if (!diagram || enclosing(element, 'foreignObject :is(a, button, input, textarea, select, [contenteditable])'))
    return undefined
  const around = [...lineage(element)]
  const parts = around
    .slice(0, around.indexOf(diagram))
    .filter((each) => each instanceof SVGElement && areaOfBox(each) < areaOfBox(diagram) / 2)
  const isNode = (each: Element): boolean =>
    matches(each, 'a, [role=button], [aria-label], :has(> title)') ||
    (matches(each, 'g') && each.querySelector(SHAPE) !== null && isOneNode(each))
  return parts.find(isNode) ?? parts.find((each) => matches(each, LABEL) || labelOnShape(each) !== undefined)
}

/** Whether a click on `hit` is one on the element's node: on its body under a label, or on a shape laid over that. */
export function areOneNode(element: Element, hit: Element): boolean {
  if (!(hit instanceof SVGElement || element instanceof SVGElement)) return false
  const node = nodeAround(hit)
  if (node && contains(node, element)) return true
  const [label, labelHit] = [element, hit].map((each) => enclosing(each, LABEL))
  if (labelHit) return labelOfBody(element) === labelHit
  if (!label || !matches(hit, SHAPE)) return false
  // A label that lets the pointer through means it for the shape beneath.
  const isBeneath = (hit.compareDocumentPosition(label) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0
  return (isBeneath && getComputedStyle(element).pointerEvents === 'none') || labelOnShape(hit) === label
}
