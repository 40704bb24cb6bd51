/** A form of several steps has a Next too, which may well send a page's number, and stores what its step holds. */

import { DIALOG } from '../dom/forms.ts'
import { enclosing } from '../dom/members.ts'
import { queryDeep } from '../dom/tree.ts'
import { isDrawn, outermost } from './markup.ts'
import { wordsAndControlsIn } from './surroundings.ts'

const STEP =
  /(?<!\p{L})(step|stage|schritt|[ée]tape|paso|passo|stap|krok|шаг) \d+(\s*(of|von|sur|de|di|van|z|из|\/)\s*\d|\s*[:.–—-]|$)/iu

/** Whether the page around a control shows that it is one of several steps. */
export function isAmongSteps(control: Element): boolean {
  if (enclosing(control, ':is([class*=wizard i], [id*=wizard i]):not(body)')) return true
  if (queryDeep('[aria-current=step]').some(isDrawn)) return true
  const scope = enclosing(control, `${DIALOG}, main, [role=main]`) ?? document.body
  const { lines } = wordsAndControlsIn([scope], new Set(outermost(scope, 'table:has(th + th), [role=grid]')))
  return lines.some(({ text }) => STEP.test(text))
}
