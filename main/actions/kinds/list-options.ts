import type { PageElement } from '#main/browser/element'
import { ActionError, failIfBlocked, unlessGone, unlessPageFails } from '#main/browser/errors'
import type { Option } from '#main/browser/in-page/act/option-names'
import { press } from '#main/browser/input/keyboard'
import { click } from '#main/browser/input/pointer'
import { asLookup } from '#main/browser/observation/lookups'
import type { Turn } from '#main/browser/turn'
import { Target } from '#shared/model/actions'
import { amount } from '#shared/text/format'
import { stakesOfControl } from '../control.ts'
import { defineAction } from '../definition.ts'
import { openList, optionsOf, pageThrough } from '../fields/option-lists.ts'

/** The list that a step opens is closed again, since a saved routine leaves the step out. */
async function closeList(turn: Turn, control: PageElement): Promise<void> {
  const isOpen = async (): Promise<boolean> => {
    await turn.settle()
    return ((await optionsOf(turn, control).catch(unlessGone)) ?? []).length > 0
  }
  // Escape comes second, as it may also close a dialog around the list.
  await click(turn, control).catch(unlessPageFails)
  if (await isOpen()) await press(turn, 'Escape')
}

async function allOptions(turn: Turn, target: PageElement): Promise<Option[]> {
  const { document } = target
  const native = await turn.ask(document, 'selectFor', target.id)
  const custom = native === null ? target.id : await turn.ask(document, 'widgetFor', native)
  const control = await target.sibling(custom ?? native ?? target.id)
  if (custom === null) return optionsOf(turn, control)
  const wasClosed = await openList(turn, control).catch(failIfBlocked)
  const options = await pageThrough(turn, control)
  if (wasClosed && options.length > 0) await closeList(turn, control)
  return options
}

function lineOf({ group, label, selected, disabled }: Option): string {
  return `- ${group && `${group} > `}${label}${selected ? ' [selected]' : ''}${disabled ? ' [disabled]' : ''}`
}

export const listOptions = defineAction({
  type: 'list_options',
  description: 'Get all the options of the target dropdown in the next observation, and choose none.',
  fields: Target,
  target: 'required',
  changes: 'page',
  category: 'lookup',
  sentence: (_, { label }) => `List the options of ${label}`,
  stakes: (_, target) => stakesOfControl(target),
  async perform(turn, _, target) {
    const options = await allOptions(turn, target)
    if (options.length === 0)
      throw new ActionError(`No options appeared for ${target.label}. If it suggests as you type, use choose.`)
    const list = turn.workspace.redactor.text(options.map(lineOf).join('\n'))
    return {
      report: `It has ${amount(options.length, 'option')}.`,
      lookup: asLookup(`Options of ${target.label}`, list),
    }
  },
})
