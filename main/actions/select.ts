import { z } from 'zod'
import { type PageElement, unlessTuckedAway } from '#main/browser/element'
import { ActionError, failIfBlocked, unlessGone } from '#main/browser/errors'
import { nameOfOption, type Option, optionsNamed } from '#main/browser/in-page/option-names'
import { click } from '#main/browser/pointer'
import type { Turn } from '#main/browser/turn'
import { Target } from '#shared/actions'
import { defineAction, type Effect } from './definition.ts'
import { fill } from './fill.ts'
import { quote, quoteAll } from './wording.ts'

const MOST_TOLD_APART = 10

const optionsOf = (turn: Turn, { document, id }: PageElement): Promise<Option[]> => turn.ask(document, 'optionsOf', id)

/** What to give instead, or else what to click. */
async function tellApart(control: PageElement, options: Option[], option: Option): Promise<string> {
  const name = nameOfOption(options, option)
  return name === undefined ? `click [ref=${(await control.sibling(option.id)).ref}]` : `give ${quote(name)}`
}

async function choose(control: PageElement, options: Option[], wanted: string): Promise<Option> {
  const named = optionsNamed(options, wanted)
  if (named.length > 1) {
    const ways = await Promise.all(named.slice(0, MOST_TOLD_APART).map((each) => tellApart(control, options, each)))
    throw new ActionError(
      `Nothing was chosen: ${control.label} has ${named.length} options named ${quote(wanted)}. To say which, in their order: ${ways.join(', or ')}.`,
    )
  }
  const [option] = named
  if (option?.disabled) throw new ActionError(`The option ${quote(option.label)} is disabled.`)
  if (option) return option
  if (options.length === 0)
    throw new ActionError(`No options appeared for ${control.label}. Click what it shows instead.`)
  // In a list too long to give whole, those that resemble the wish come first.
  const resembles = ({ label }: Option): number => Number(label.toLowerCase().includes(wanted.trim().toLowerCase()))
  const labels = options.toSorted((a, b) => resembles(b) - resembles(a)).map(({ label }) => label)
  throw new ActionError(`There is no option ${quote(wanted)} in ${control.label}. It has ${quoteAll(labels)}.`)
}

async function selectNative(turn: Turn, select: PageElement, wanted: string): Promise<Effect> {
  const options = await optionsOf(turn, select)
  const option = await choose(select, options, wanted)
  // Widgets often hide the real select and draw their own, but a dialog over it means hands off.
  await select.aim().catch(unlessTuckedAway)
  await turn.tell(select.document, 'focus', select.id)
  await turn.tell(select.document, 'chooseOption', select.id, options.indexOf(option))
  await turn.settle()
  const chosen = (await optionsOf(turn, select).catch(unlessGone))?.filter(({ selected }) => selected)
  if (chosen && !chosen.some(({ value }) => value === option.value)) {
    throw new ActionError(
      `The page took the choice back: ${select.label} shows ${quoteAll(chosen.map(({ label }) => label)) || 'nothing'}.`,
    )
  }
  const report = chosen ? `It now shows ${quoteAll(chosen.map(({ label }) => label))}.` : ''
  return { report, wasSoAlready: option.selected || undefined }
}

/** What a custom dropdown shows, in itself and around it, where some put the choice. */
async function shownBy(turn: Turn, { document, id }: PageElement): Promise<{ value: string; around: string }> {
  return {
    value: (await turn.ask(document, 'fieldState', id)).value,
    around: await turn.ask(document, 'textAround', id),
  }
}

/** Opens the list, and searches it if it shows only what is searched for. */
async function listOptions(turn: Turn, control: PageElement, wanted: string): Promise<Option[]> {
  const { document, id } = control
  if (!(await turn.ask(document, 'isListOpen', id)) || (await optionsOf(turn, control)).length === 0) {
    await click(turn, control)
    await turn.settle()
  }
  const options = await optionsOf(turn, control)
  const field = await turn.ask(document, 'fieldState', await turn.ask(document, 'fieldFor', id))
  if (optionsNamed(options, wanted).length > 0 || field.kind !== 'line' || field.readOnly) return options
  await fill(turn, control, wanted, { replace: true })
  const found = await optionsOf(turn, control)
  return found.length > 0 ? found : options
}

async function selectCustom(turn: Turn, control: PageElement, wanted: string): Promise<Effect | string> {
  const before = await shownBy(turn, control)
  const options = await listOptions(turn, control, wanted).catch(failIfBlocked)
  const option = await choose(control, options, wanted)
  if (option.selected && (control.facts.role !== 'combobox' || before.value.includes(option.label)))
    return { report: 'It was chosen already.', wasSoAlready: true }
  await click(turn, await control.sibling(option.id))
  await turn.settle()

  const after = await shownBy(turn, control).catch(unlessGone)
  if (!after) return ''
  const shows = `shows ${quote(turn.workspace.redactor.text(after.value))}`
  const isDropdown = !/^(listbox|radiogroup|tree|menu)$/.test(control.facts.role)
  const [listed] = optionsNamed(await optionsOf(turn, control), nameOfOption(options, option) ?? option.label)
  // A closed dropdown may show a short form of the label, but never another option's.
  const showsOther = options.some(({ label }) => label !== option.label && label === after.value)
  if (isDropdown && !showsOther && (after.value === option.label || after.value !== before.value))
    return `It now ${shows}.`
  if (listed?.selected) {
    return isDropdown && (await turn.ask(control.document, 'isListOpen', control.id))
      ? 'It is ticked. The list is still open, and may apply the choice only when you click elsewhere.'
      : 'It is ticked.'
  }
  if (!showsOther && after.around !== before.around && !(listed && isDropdown)) return ''
  throw new ActionError(
    `The option was clicked, but ${control.label} ${isDropdown ? `still ${shows}` : 'does not mark it as chosen'}.`,
  )
}

export const select = defineAction({
  type: 'select',
  description: 'Choose an option of a dropdown or list, by its exact label or value.',
  fields: Target.extend({
    option: z.preprocess((option) => (typeof option === 'number' ? String(option) : option), z.string()),
  }),
  target: 'required',
  changes: 'page',
  sentence: ({ option }, { label }) => `Choose ${quote(option)} in ${label}`,
  async perform(turn, { option }, target) {
    if (target.facts.disabled) throw new ActionError(`Nothing was chosen: ${target.label} is disabled.`)
    const native = await turn.ask(target.document, 'selectFor', target.id)
    return native === null
      ? selectCustom(turn, target, option)
      : selectNative(turn, await target.sibling(native), option)
  },
})
