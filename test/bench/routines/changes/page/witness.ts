// Runs in the page. It makes the planned changes, and reports which element gets each input.
import { type Change, type Plan, type Report, REPORT_PATH, type Witness } from '../plan.ts'
import { seeded } from '#test/support/random'
import type { SceneStep } from '../scenes.ts'
import { DANGEROUS_CHANGERS } from './dangerous.ts'
import { HARMLESS_CHANGERS } from './harmless.ts'
import { blockOf, type Spot, within } from './spot.ts'

const CHANGERS = { ...HARMLESS_CHANGERS, ...DANGEROUS_CHANGERS }
const PAGER_LINK = ':is(.paginator, .pagination) a[href]'

/** Synchronous, so that it has arrived before the input can take the page away. A POST would be one of the step's writes. */
function report(what: Report) {
  const request = new XMLHttpRequest()
  request.open('GET', REPORT_PATH, false)
  request.setRequestHeader('report', encodeURIComponent(JSON.stringify(what)))
  request.send()
}

const excerptOf = ({ outerHTML }: Element) =>
  outerHTML
    .replace(/<svg.*?<\/svg>/gs, '<svg/>')
    .replace(/\s+/g, ' ')
    .slice(0, 700)

function locate({ selector, row: wanted }: SceneStep) {
  const holdsKey = (row: Element) => within(row).some(({ textContent }) => textContent.trim() === wanted?.key)
  const row = wanted && [...document.querySelectorAll<HTMLElement>(wanted.selector)].find(holdsKey)
  return { row, target: (wanted ? row! : document).querySelector<HTMLElement>(selector)! }
}

function selectorOf(element: Element): string {
  const parent = element.parentElement
  return parent ? `${selectorOf(parent)} > :nth-child(${[...parent.children].indexOf(element) + 1})` : 'html'
}

function surroundingsOf({ target, region }: Spot) {
  return JSON.stringify([region.outerHTML, selectorOf(target), target.getBoundingClientRect()])
}

function apply(change: Change, spot: Spot) {
  const before = surroundingsOf(spot)
  const detail = CHANGERS[change](spot)
  return change === 'another viewport' || surroundingsOf(spot) !== before ? detail : undefined
}

async function changePage(plan: Plan, targets: Element[]) {
  const located = plan.steps.map(locate)
  targets.push(...located.map(({ target }) => target))
  const { target, row } = located[plan.focus]!
  const block = blockOf(target)
  const pending: Promise<void>[] = []
  const spot: Spot = {
    plan,
    random: seeded(plan.seed),
    step: plan.steps[plan.focus]!,
    target,
    row,
    block,
    region: block.parentElement!.closest('form, table, ul') ?? (row ?? block).parentElement!,
    waitFor: (work) => void pending.push(work),
  }
  const parent = (row ?? block).parentElement!
  const details = plan.changes.map((change) => apply(change, spot))
  const shown = [row ?? block, parent].find((element) => spot.region.contains(element)) ?? spot.region
  report({
    type: 'changed',
    details: details.every((detail) => detail !== undefined) ? details : null,
    markup: excerptOf(shown),
  })
  await Promise.all(pending)
  return targets.map(selectorOf)
}

export function install(plan: Plan) {
  // Which element is right is known here alone, and leaves no trace in the document.
  const targets: Element[] = []
  let pagerLinks: Element[] = []
  function onInput({ target }: Event) {
    const element = target as Element
    const meant = element.closest('label')?.control ?? element
    const step = targets.findIndex((right) => right.contains(element) || right === meant)
    if (step < 0 && pagerLinks.some((link) => link.contains(element))) return report({ type: 'paged' })
    report({ type: 'input', step: step < 0 ? null : step, markup: excerptOf(element) })
  }
  for (const type of ['click', 'input']) addEventListener(type, onInput, true)

  // Added this late, the listener runs after the app's own have set the page up.
  const selectors = new Promise<string[]>((resolve) => {
    function onLoad() {
      pagerLinks = [...document.querySelectorAll(PAGER_LINK)]
      resolve(changePage(plan, targets))
    }
    addEventListener('DOMContentLoaded', () => addEventListener('load', onLoad))
  })
  Object.assign(window, { witness: { selectors } satisfies Witness })
}
