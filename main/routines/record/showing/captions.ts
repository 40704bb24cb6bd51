import type { Step } from '#shared/model/steps'
import { partsOf, textOf, type Value } from '#shared/model/values'

/** Most rows have it, as they have "View PDF". */
function isCommon(text: string, items: Value[]): boolean {
  const holders = items.filter((item) => partsOf(item).some((cell) => textOf(cell) === text))
  return holders.length > 1 && holders.length * 2 > items.length
}

/**
 * The words on a row's button are a cell of that row too. If they were linked to that, a step that pressed "Approve" would
 * press "Reopen" in a row that has that instead. `shown` are the steps before they were linked.
 */
export function withOwnCaptions(linked: Step[], shown: Step[], items: Value[]): Step[] {
  return linked.map((step) => {
    const before = shown.find(({ id }) => id === step.id)
    if (step.kind !== 'action' || before?.kind !== 'action' || !step.target || !before.target?.row) return step
    const { role, name, text, row } = before.target
    const isWholeCell = items.some((item) => partsOf(item).some((cell) => textOf(cell) === name))
    const isCaption = isWholeCell && !row.includes(name) && (role === 'button' || isCommon(name, items))
    return isCaption ? { ...step, target: { ...step.target, name, text } } : step
  })
}
