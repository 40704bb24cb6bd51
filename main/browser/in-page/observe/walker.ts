import type { Box } from '#shared/model/geometry'
import { describeScroll, isScroller, pageScroller } from '../act/scrolling.ts'
import { type Edges, edgesOf, EVERYWHERE, hasArea, intersection, overlaps, toBox, viewport } from '../dom/boxes.ts'
import { isDiagram } from '../dom/diagrams.ts'
import { matches } from '../dom/members.ts'
import { nameOf, textOf, tidy, UNRENDERED_TAGS } from '../dom/names.ts'
import { noteForProbing } from '../dom/probing.ts'
import { around, clipped, holdsPositioned, partWithin } from '../dom/reach.ts'
import {
  CONTROL_ROLES,
  FIELD_ROLES,
  GROUP_ROLES,
  isEditor,
  labelsOf,
  looksClickable,
  MEDIA_ROLES,
  roleOf,
} from '../dom/roles.ts'
import { CELL } from '../dom/table.ts'
import { focusedElement, holdsOnlyText, isFrame, parentOf } from '../dom/tree.ts'
import { reportEchoes } from '../secrets/echoes.ts'
import { type Line, lineOf } from './line.ts'
import { group, isOnlyControls, LineList, withoutLabels } from './line-list.ts'
import { childrenWithin, findLeads, type Leads } from './near-screen.ts'
import { noteShadowRoot } from './quiet.ts'
import { isRotating, noteLook } from './rotating.ts'

/** Bounds on a walk of a screen that is crowded or nested beyond reason. Floating content gets a second allowance. */
const MOST_ELEMENTS = 6000
const DEEPEST = 600
/** Something clickable that holds more than this is a card, whose parts are worth lines of their own. */
const SHORT_NAME = 120
const LONGEST_CELL = 400

export interface Walk {
  lines: Line[]
  /** Whether a bound ended the walk early. */
  cut: boolean
  /** Where the page keeps changing the text by itself. */
  rotating: Box[]
}

/** What an element inherits from the ones around it. */
interface Surroundings {
  /** The area whose content is wanted, narrowed by whatever clips it. */
  reach: Edges
  /** The same for absolutely positioned content, which escapes clipping up to its positioned ancestor. */
  positionedReach: Edges
  cursor: string
  depth: number
  /** The text here has been said already, in a control's name or a row's cells. */
  said: boolean
  inControl: boolean
  transparent: boolean
  floating: boolean
}

/** Lists are often made of plain blocks that share a class. Their boundaries say what belongs with what. */
function isOneOfMany(element: Element): boolean {
  const kind = element.localName === 'div' && element.childElementCount > 0 && element.getAttribute('class')
  const isAlike = (other: Element | null): boolean => other?.getAttribute('class') === kind
  return Boolean(kind) && (isAlike(element.previousElementSibling) || isAlike(element.nextElementSibling))
}

/** A checkbox or file input is often hidden and drawn by its label, which then stands in for it. */
function isStandIn(label: Element): label is HTMLLabelElement & { control: HTMLInputElement } {
  if (!(label instanceof HTMLLabelElement && label.control instanceof HTMLInputElement)) return false
  const edges = edgesOf(label.control)
  const { visibility, pointerEvents } = getComputedStyle(label.control)
  const isHidden = !hasArea(edges) || edges.right < -scrollX || visibility !== 'visible' || pointerEvents === 'none'
  return isHidden && /^(checkbox|radio|file)$/.test(label.control.type) && labelsOf(label.control)[0] === label
}

/** An input that a widget keeps for its value alone, or that its label stands in for. */
function isHiddenBacking(input: HTMLInputElement, isTransparent: boolean): boolean {
  return (
    (isTransparent && matches(input, '[aria-hidden=true][tabindex="-1"]')) ||
    (/^(checkbox|radio|file)$/.test(input.type) && labelsOf(input).some(isStandIn))
  )
}

class Walker {
  cut = false
  readonly rotating: Box[] = []
  readonly #reach: Edges
  readonly #leads: Leads
  readonly #focused = focusedElement()
  #visited = 0

  constructor(reach: Edges, leads: Leads) {
    this.#reach = reach
    this.#leads = leads
  }

  walk(root: Element): Walk {
    const reach = this.#reach
    const lines = new LineList()
    const outside = { cursor: 'auto', depth: 0, said: false, inControl: false, transparent: false, floating: false }
    this.#visit(root, { ...outside, reach, positionedReach: reach }, lines)
    return { lines: lines.done(), cut: this.cut, rotating: this.rotating }
  }

  #visit(element: Element, outer: Surroundings, lines: LineList): void {
    const tag = element.localName
    if (UNRENDERED_TAGS.has(tag)) return
    if (tag === 'br') return lines.addSpace()
    const style = getComputedStyle(element)
    const { display, position } = style
    if (display === 'none' || (display !== 'contents' && !element.checkVisibility())) return

    const floating = outer.floating || position === 'fixed'
    const leadsToScreen = this.#leads.has(element)
    if (outer.depth > DEEPEST || (++this.#visited > MOST_ELEMENTS * (floating ? 2 : 1) && !leadsToScreen)) {
      this.cut = true
      return
    }
    const edges = edgesOf(element)
    const reach = position === 'fixed' ? viewport() : position === 'absolute' ? outer.positionedReach : outer.reach
    // An element with no area tells nothing about where its children are.
    const isNear = hasArea(edges) && overlaps(edges, reach)
    if (hasArea(edges) && !isNear && !leadsToScreen && !this.#overflowsInto(element, edges, reach, style)) return
    if (element.getAttribute('aria-hidden') === 'true' && hasArea(edges) && !overlaps(edges, viewport())) return
    noteForProbing(element, edges)
    noteShadowRoot(element)
    if (isRotating(element)) this.rotating.push(toBox(edges))

    const mayClip = style.overflow !== 'visible'
    const scrolls = mayClip && isScroller(element, style)
    const innerReach = scrolls
      ? this.#reachInScroller(edges, reach)
      : mayClip
        ? clipped(element, style, edges, reach)
        : reach
    const inner: Surroundings = {
      reach: innerReach,
      positionedReach:
        innerReach === outer.positionedReach || holdsPositioned(style) ? innerReach : outer.positionedReach,
      cursor: style.cursor,
      depth: outer.depth + 1,
      said: outer.said,
      inControl: outer.inControl,
      transparent: outer.transparent || (style.opacity === '0' && element.getAnimations().length === 0),
      floating,
    }
    // Controls that appear on hover are transparent until then, and can still be used.
    const isUsable = style.visibility === 'visible' && !(inner.transparent && style.pointerEvents === 'none')
    const isBlock = !/^(inline|contents)$/.test(display)
    if (isBlock) lines.endText()

    // Code editors take their keys through a text area too small to see.
    const isThere =
      isNear ||
      element === this.#focused ||
      display === 'contents' ||
      element.childElementCount > 0 ||
      tag === 'textarea'
    const role = isUsable && isThere ? this.#roleOf(element, inner, outer, edges, scrolls) : ''
    if (role === '') {
      const isLabel =
        element instanceof HTMLLabelElement && element.control !== null && hasArea(edgesOf(element.control))
      this.#visitChildren(element, isLabel ? { ...inner, said: true } : inner, lines, style)
    } else {
      const made = this.#linesFor(element, role, inner, style, scrolls)
      for (const line of made) line.floating ||= floating
      if (made.length > 0) lines.add(...made)
    }
    if (!inner.said && isNear && element.hasAttribute('datetime')) lines.addExactTime(element)
    if (isBlock) lines.endText()
  }

  /** Whether content spills from a box that is itself out of reach, as it does from `body { height: 100% }`. */
  #overflowsInto(element: Element, edges: Edges, reach: Edges, style: CSSStyleDeclaration): boolean {
    if (element === document.body || element === document.documentElement) return true
    if (style.overflow !== 'visible') return false
    const { left, top } = edges
    return overlaps({ left, top, right: left + element.scrollWidth, bottom: top + element.scrollHeight }, reach)
  }

  #reachInScroller(edges: Edges, reach: Edges): Edges {
    return this.#reach === EVERYWHERE ? EVERYWHERE : intersection(around(edges), around(reach))
  }

  #roleOf(element: Element, inner: Surroundings, outer: Surroundings, edges: Edges, scrolls: boolean): string {
    if (isStandIn(element)) return roleOf(element.control)
    if (element instanceof HTMLInputElement && isHiddenBacking(element, inner.transparent)) return ''
    const role = roleOf(element)
    if (CONTROL_ROLES.has(role)) return role
    const isLabel = element instanceof HTMLLabelElement && element.control !== null
    // A diagram listens for its nodes, which have lines of their own.
    const hasNodes = isDiagram(element) && element.querySelectorAll('text, foreignObject').length > 1
    const mayBeClickable = !hasNodes && (role === '' || role === 'listitem' || role === 'cell' || role === 'img')
    if (
      mayBeClickable &&
      !isLabel &&
      !scrolls &&
      hasArea(edges) &&
      looksClickable(element, inner.cursor, outer.cursor)
    ) {
      return 'clickable'
    }
    if (role === '' && element instanceof SVGSVGElement && edges.right - edges.left > 200) return 'img'
    if (role !== '' && role !== 'cell') return role
    if (scrolls) return 'region'
    return role === '' && !inner.said && isOneOfMany(element) ? 'listitem' : ''
  }

  #visitChildren(element: Element, inner: Surroundings, lines: LineList, style: CSSStyleDeclaration): void {
    const isFolded = (element instanceof HTMLDetailsElement && !element.open) || style.contentVisibility === 'hidden'
    const showsText =
      !inner.said && !inner.transparent && !isFolded && style.visibility === 'visible' && hasArea(inner.reach)
    for (const child of childrenWithin(element, inner.reach, this.#leads)) {
      if (child instanceof Element) this.#visit(child, inner, lines)
      if (!showsText || !(child instanceof Text)) continue
      if (child.data.trim() === '') {
        lines.addSpace()
        continue
      }
      const edges = edgesOf(child)
      if (!hasArea(edges) || !overlaps(edges, inner.reach)) continue
      lines.addText(partWithin(child.data, edges, inner.reach), edges, element, inner.floating)
    }
  }

  #linesInside(element: Element, inner: Surroundings, style: CSSStyleDeclaration): Line[] {
    const lines = new LineList()
    this.#visitChildren(element, inner, lines, style)
    return lines.done()
  }

  #linesFor(element: Element, role: string, inner: Surroundings, style: CSSStyleDeclaration, scrolls: boolean): Line[] {
    if (isStandIn(element)) return [{ ...lineOf(element.control, role), box: toBox(edgesOf(element)) }]
    if (GROUP_ROLES.has(role)) return group(element, role, this.#linesInside(element, inner, style), scrolls)
    if (role === 'row') return this.#row(element, inner, style)
    if (MEDIA_ROLES.has(role)) {
      const line = lineOf(element, role, element instanceof SVGElement ? nameOf(element, 'group') : undefined)
      if (element instanceof SVGElement)
        line.children = withoutLabels(
          this.#linesInside(element, { ...inner, said: inner.said && !isDiagram(element) }, style),
        )
      const isLarge = line.box.width > 200 && line.box.height > 150
      const isWorthALine =
        (role !== 'img' && role !== 'canvas') ||
        (role === 'canvas' && Math.min(line.box.width, line.box.height) > 40) ||
        isLarge ||
        line.children.length > 0 ||
        (line.name !== '' && !inner.said && !inner.inControl)
      return isWorthALine && !inner.transparent && hasArea(edgesOf(element)) ? [line] : []
    }

    const line = lineOf(element, role)
    if (matches(element, 'input, textarea, select') || isEditor(element)) return [line]
    // By far the commonest control: a link or a button that holds its name and nothing else.
    const isPlain =
      role !== 'heading' &&
      line.name.length <= SHORT_NAME &&
      holdsOnlyText(element) &&
      element.textContent === line.name
    if (isPlain && line.box.width > 1 && line.box.height > 1) return [line]
    // What merely listens for clicks, and holds several things, is there for those things.
    const isListener =
      role === 'clickable' && style.cursor !== 'pointer' && !matches(element, '[onclick], [draggable=true]')
    if (isListener) {
      const parts = this.#linesInside(element, inner, style)
      return parts.length > 1 || parts.some((part) => part.role !== 'text' && part.role !== 'img') ? parts : [line]
    }
    const isCard = role !== 'heading' && line.name.length > SHORT_NAME
    const saysItsText = FIELD_ROLES.has(role) || line.name.includes(textOf(element))
    line.children = this.#linesInside(
      element,
      { ...inner, said: inner.said || (saysItsText && !isCard), inControl: !isCard },
      style,
    )
    const [only] = line.children
    if (role === 'clickable' && isOnlyControls(line)) return line.children
    if (only && only.name === line.name && only.role === 'clickable') line.children = only.children
    if (role === 'heading' && (inner.transparent || !hasArea(inner.reach) || line.name === '')) return line.children
    if (isCard && line.children.length > 0) line.name = line.children[0]?.name || (line.children[0]?.value ?? '')
    return hasArea(edgesOf(element)) || line.children.length > 0 || style.display === 'contents' ? [line] : []
  }

  /** A row of data reads as one line with its controls under it. A row that only lays out a page does not. */
  #row(row: Element, inner: Surroundings, style: CSSStyleDeclaration): Line[] {
    const isLayout = row.querySelector('table, iframe') !== null || row.clientHeight > innerHeight / 2
    const cells = isLayout
      ? []
      : [...row.querySelectorAll(CELL)].filter((cell) => cell.checkVisibility()).map((cell) => textOf(cell))
    if (cells.length === 0 || inner.transparent || cells.some((text) => text.length > LONGEST_CELL)) {
      return this.#linesInside(row, inner, style)
    }
    const children = this.#linesInside(row, { ...inner, said: true }, style)
    return [{ ...lineOf(row, 'row', ''), value: cells.join(' | ').trim(), children }]
  }
}

/** What is on the screen or near it. */
export function walkScreen(): Walk & { title: string; scroll: string; screen: Box } {
  reportEchoes()
  noteLook()
  const walk = new Walker(around(viewport()), findLeads()).walk(document.documentElement)
  return { ...walk, title: tidy(document.title), scroll: describeScroll(pageScroller()), screen: toBox(viewport()) }
}

/** All of one element, wherever on the page it is. */
export function walkWhole(root: Element): Line[] {
  for (let outer = parentOf(root); outer; outer = parentOf(outer)) {
    const { opacity, overflow } = getComputedStyle(outer)
    const edges = edgesOf(outer)
    const isHiddenAway = outer.getAttribute('aria-hidden') === 'true' && !overlaps(edges, viewport())
    if (
      isHiddenAway ||
      opacity === '0' ||
      (overflow === 'hidden' && outer !== document.body && outer.parentElement && !hasArea(edges))
    )
      return []
  }
  return isFrame(root) ? [] : new Walker(EVERYWHERE, new Map()).walk(root).lines
}
