/** What the markup says of an element that is read, where no label or heading does. */

import { matches } from '../dom/members.ts'
import { childrenOf, holdsOnlyText, lineage } from '../dom/tree.ts'
import { isVolatile } from '../match/wording.ts'

const PATH_STEPS = 4
/** Words in a class that tell how a record stands, and so differ from one record to the next. */
const STATE =
  /^(is|has|odd|even|first|last|selected|current|hover|focus|highlight\w*|loading|empty|danger|warning|info|primary|secondary|positive|negative|low|high|red|green|blue|yellow|orange|gr[ae]y)$/

/** A name with a digit is made for one record, or by one build of the site. */
const isLasting = (name: string): boolean =>
  /^[a-z][a-z_-]*$/i.test(name) &&
  !/^(css|sc|ng|jsx)-/.test(name) &&
  !name.split(/[_-]+/).some((word) => word !== '' && (STATE.test(word) || isVolatile(word)))

const lasting = new Map<string, string>()

/** Its first class that other records, and other days, will have too. */
export function classOf(element: Element): string {
  const written = element.getAttribute('class') ?? ''
  const name = lasting.get(written) ?? written.split(/\s+/).find(isLasting) ?? ''
  lasting.set(written, name)
  return name
}

/** As a CSS selector: `li.invoice`. */
export function sortOf(element: Element): string {
  const name = classOf(element)
  return CSS.escape(element.localName) + (name && `.${name}`)
}

/** Like `sortOf`, but by its id if it has a lasting one. */
export function stepOf(element: Element): string {
  const id = element.getAttribute('id') ?? ''
  return isLasting(id) ? `${CSS.escape(element.localName)}#${id}` : sortOf(element)
}

export function pathOf(element: Element): string {
  const steps: string[] = []
  for (const outer of lineage(element)) {
    if (matches(outer, 'html') || steps.unshift(stepOf(outer)) >= PATH_STEPS || steps[0]?.includes('#')) break
  }
  return steps.join(' ')
}

export const lastStepOf = (path = ''): string => path.split(' ').at(-1) ?? ''

export function renderedChildrenOf(element: Element): Element[] {
  return [...childrenOf(element)].filter((child) => child instanceof Element)
}

/** The outermost matches below an element, through shadow roots and slots. What matches `barrier` is not entered. */
export function outermost(root: Element, selector: string, barrier = 'svg'): Element[] {
  const found: Element[] = []
  const visit = (parent: Element): void => {
    for (const child of childrenOf(parent)) {
      if (!(child instanceof Element)) continue
      if (matches(child, selector)) found.push(child)
      else if (!holdsOnlyText(child) && !matches(child, barrier)) visit(child)
    }
  }
  visit(root)
  return found
}

/** Quicker than `isDisplayed`, which counts when it is asked of every row. */
export function isDrawn(element: Element): boolean {
  return (
    element.checkVisibility({ checkVisibilityCSS: true }) ||
    (getComputedStyle(element).display === 'contents' && renderedChildrenOf(element).some(isDrawn))
  )
}

/** A row that is laid out as `display: contents` has no box of its own. */
export function rectOf(element: Element): DOMRect {
  const rect = element.getBoundingClientRect()
  return rect.width + rect.height === 0 && element.firstElementChild ? rectOf(element.firstElementChild) : rect
}
