/** How far the page bears out that a control only turns the pages of a list. */

import type { Scene } from '../../network/scene.ts'
import { enclosing } from '../dom/members.ts'
import { nameOf } from '../dom/names.ts'
import { cardsAt } from '../read/cards.ts'
import { isAmongSteps } from '../read/form-steps.ts'
import type { List } from '../read/list.ts'
import { tablesIn } from '../read/lists.ts'
import { namesNeighbour, namesOnlyRows, PAGER } from '../read/pager.ts'
import { glanceAt } from '../read/view.ts'

function countsMoreRows(list: List | undefined): boolean {
  return list !== undefined && (glanceAt(list, 0).extent.total ?? 0) > list.rows().length
}

export function pagingOf(control: Element): Scene['paging'] {
  const name = nameOf(control, 'button')
  if (!namesOnlyRows(name)) return 'no'
  if (name === '' && !enclosing(control, 'form')) return 'yes'
  const isInPager = !namesNeighbour(name) || enclosing(control, `${PAGER}, table:has(th + th)`) !== null
  const isStep = isAmongSteps(control)
  if (isInPager && !isStep) return 'yes'
  const main = document.querySelector('main, [role=main]') ?? document.body
  if (tablesIn().some(countsMoreRows) || countsMoreRows(cardsAt(main))) return 'yes'
  return isStep ? 'no' : 'perhaps'
}
