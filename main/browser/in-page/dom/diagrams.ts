/** The nodes of a diagram that is drawn in SVG. Unlike the strokes of an icon, each is a thing of its own. */

import { areaOfBox, edgesOf } from './boxes.ts'
import { enclosing, matches } from './members.ts'
import { tidy } from './names.ts'
import { closest, lineage } from './tree.ts'

const SMALLEST_DIAGRAM = 80
const LABEL = 'text, foreignObject'
const SHAPE = 'rect, circle, ellipse, polygon, path, image, use'

export function isDiagram(element: Element): boolean {
  if (!(element instanceof SVGSVGElement) || element.ownerSVGElement) return false
  const { width, height } = edgesOf(element)
  return Math.max(width, height) >= SMALLEST_DIAGRAM && !enclosing(element, 'a[href], button, [role=button]')
}

const diagramAround = (element: Element): Element | null => closest(element.parentElement, isDiagram)

function liesOn(label: Element, shape: Element): boolean {
  const [{ x, y, width, height }, { left, top, right, bottom }] = [edgesOf(label), edgesOf(shape)]
  return x + width / 2 > left && x + width / 2 < right && y + height / 2 > top && y + height / 2 < bottom
}

/** The text that is drawn on a shape, which no markup need tie to it. */
export function textOnShape(shape: Element): string {
  const diagram = matches(shape, SHAPE) && diagramAround(shape)
  const [label, another] = diagram ? [...diagram.querySelectorAll(LABEL)].filter((each) => liesOn(each, shape)) : []
  // The backdrop has every node's text on it.
  return label && !another && diagram && areaOfBox(shape) < areaOfBox(diagram) / 2 ? tidy(label.textContent) : ''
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
  return parts.find(isNode) ?? parts.find((each) => matches(each, LABEL) || textOnShape(each) !== '')
}
