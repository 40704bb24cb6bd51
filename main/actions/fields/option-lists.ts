/** Brings an option into a custom dropdown's list, which may hold only what is searched for, or one page of its options. */

import type { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import { type Option, optionsNamed } from '#main/browser/in-page/act/option-names'
import { click } from '#main/browser/input/pointer'
import type { Turn } from '#main/browser/turn'
import { fill } from './fill.ts'

const SEARCH_MS = 3000
const PAGING_MS = 60_000

export const optionsOf = (turn: Turn, { document, id }: PageElement): Promise<Option[]> =>
  turn.ask(document, 'optionsOf', id)

async function isSearchBox(turn: Turn, { document, facts }: PageElement): Promise<boolean> {
  const { kind, readOnly } = await turn.ask(document, 'fieldState', facts.fieldId)
  return kind === 'line' && !readOnly
}

/** The control itself, or a box that has come with its list. */
async function searchBoxOf(turn: Turn, control: PageElement): Promise<PageElement | undefined> {
  if (await isSearchBox(turn, control)) return control
  const id = await turn.ask(control.document, 'searchBoxOfList', control.id)
  return id === null ? undefined : control.sibling(id)
}

/** A search may wait for longer than an action is waited for. */
async function search(turn: Turn, box: PageElement, text: string): Promise<void> {
  await fill(turn, box, text, { replace: true })
  const isOver = async (): Promise<boolean> => !(await turn.ask(box.document, 'hasPostponedWork'))
  await turn.keepLooking(isOver, { forMs: SEARCH_MS })
  await turn.settle()
}

/** Scrolls from the top of the list until it has the option, and otherwise gives all that went by. */
export async function pageThrough(turn: Turn, control: PageElement, wanted?: string): Promise<Option[]> {
  const { clock } = turn.workspace
  const deadline = clock.now() + PAGING_MS
  const seen = new Map<string, Option>()
  for (let round = 0; ; round++) {
    const options = await optionsOf(turn, control)
    if (wanted !== undefined && optionsNamed(options, wanted).length > 0) return options
    for (const option of options) seen.set(`${option.group} ${option.label}`, option)
    if (clock.now() > deadline)
      throw new ActionError(
        `Nothing was chosen: the list of ${control.label} goes on past ${seen.size} options. Narrow it down first.`,
      )
    // Each page is a request of its own to wait for.
    await turn.tell(control.document, 'beginAction')
    const hasMoved = await turn.tell(control.document, 'scrollOptions', control.id, round === 0 ? 'top' : 'on')
    if (hasMoved) await turn.ask(control.document, 'nextFrame').then(() => turn.settle())
    else if (round > 0) return [...seen.values()]
  }
}

/** False if it was open already. */
export async function openList(turn: Turn, control: PageElement): Promise<boolean> {
  if ((await turn.ask(control.document, 'isListOpen', control.id)) && (await optionsOf(turn, control)).length > 0)
    return false
  await click(turn, control)
  await turn.settle()
  return true
}

/** Opens the list. What it gives holds the wanted option, if the list has one. */
export async function optionsWith(turn: Turn, control: PageElement, wanted: string): Promise<Option[]> {
  await openList(turn, control)
  const isFound = (options: Option[]): boolean => optionsNamed(options, wanted).length > 0
  const first = await optionsOf(turn, control)
  if (isFound(first)) return first
  const box = await searchBoxOf(turn, control)
  if (!box) return pageThrough(turn, control, wanted)
  await search(turn, box, wanted)
  const found = await pageThrough(turn, control, wanted)
  if (isFound(found) || first.length === 0) return found
  // A search may not look at all of a label, or at a value.
  await search(turn, box, '')
  const all = await pageThrough(turn, control, wanted)
  return isFound(all) ? all : ([found, all].find(({ length }) => length > 1) ?? first)
}
