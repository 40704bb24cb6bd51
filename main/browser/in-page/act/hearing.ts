import { elementOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { queryDeep } from '../dom/tree.ts'
import { VALUE_TYPES } from './fields.ts'

const EMBEDDED = 'iframe, frame, embed, object'

/** A frame that may run no scripts calls no listeners either. */
function callsListeners(): boolean {
  const target = document.createElement('div')
  target.addEventListener('probe', (event) => event.preventDefault())
  return !target.dispatchEvent(new Event('probe', { cancelable: true }))
}

/** Whether this document is sure to hear input to the element. An inner document or a native list may get it instead. */
export function wouldHear(id: number, input: 'click' | 'key', isExactSpot: boolean): boolean {
  const element = elementOf(id)
  const hasNativeList =
    matches(element, 'select, option, input[list]') ||
    (element instanceof HTMLInputElement && VALUE_TYPES.test(element.type))
  const goesElsewhere = input === 'key' ? hasNativeList : !isExactSpot && queryDeep(EMBEDDED, element).length > 0
  return !goesElsewhere && !matches(element, EMBEDDED) && callsListeners()
}
