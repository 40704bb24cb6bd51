import { z } from 'zod'
import { type PageElement, unlessHidden } from '#main/browser/element'
import { ActionError, failIfBlocked, unlessGone, unlessPageFails } from '#main/browser/errors'
import { nameOfOption, type Option, optionsNamed } from '#main/browser/in-page/act/option-names'
import { click, hover } from '#main/browser/input/pointer'
import type { Turn } from '#main/browser/turn'
import { Target } from '#shared/model/actions'
import { quote, quoteAll } from '#shared/text/quote'
import { defineAction, type Effect } from '../definition.ts'
import { optionsOf, optionsWith } from '../fields/option-lists.ts'

const MOST_TOLD_APART = 10
const CHOSEN_ALREADY: Effect = { report: 'It was chosen already.', wasSoAlready: true }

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

async function selectNative(turn: Turn, select: PageElement, wanted: string): Promise<Effect | string> {
  const options = await optionsOf(turn, select)
  const widget =
    optionsNamed(options, wanted).length > 0 ? null : await turn.ask(select.document, 'widgetFor', select.id)
  if (widget !== null) return selectCustom(turn, await select.sibling(widget), wanted)
  const option = await choose(select, options, wanted)
  // Widgets often hide the real select and draw their own, but a dialog over it means hands off.
  await select.aim().catch(unlessHidden)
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
  const { value, around } = await turn.ask(document, 'fieldReading', id)
  return { value, around }
}

/** A mark that was there before the click says nothing, and neither does one that follows the pointer. */
async function isTicked(turn: Turn, control: PageElement, name: string, before: Option): Promise<boolean> {
  const options = await optionsOf(turn, control)
  const [listed] = optionsNamed(options, name)
  if (!listed || listed.selected || !listed.isMarked || before.isMarked) return listed?.selected ?? false
  const place = options.indexOf(listed)
  const neighbour = options[place + 1] ?? options[place - 1]
  if (neighbour) await hover(turn, await control.sibling(neighbour.id)).catch(unlessPageFails)
  await turn.settle()
  return optionsNamed(await optionsOf(turn, control), name)[0]?.isMarked ?? false
}

async function selectCustom(turn: Turn, control: PageElement, wanted: string): Promise<Effect | string> {
  const before = await shownBy(turn, control)
  const options = await optionsWith(turn, control, wanted).catch(failIfBlocked)
  const option = await choose(control, options, wanted)
  const name = nameOfOption(options, option) ?? option.label
  const isShown = (): Promise<boolean> => turn.ask(control.document, 'showsChoice', control.id, option.label)
  if (option.selected || (option.isMarked && (await isShown()))) return CHOSEN_ALREADY
  async function clickOption({ id }: Option): Promise<Option | undefined> {
    await click(turn, await control.sibling(id))
    await turn.settle()
    return optionsNamed((await optionsOf(turn, control).catch(unlessGone)) ?? [], name)[0]
  }
  let listed = await clickOption(option)
  // The mark was a tick after all, which the click has taken off.
  const wasUnticked =
    option.isMarked && listed !== undefined && !listed.isMarked && !listed.selected && !(await isShown())
  if (listed && wasUnticked) listed = await clickOption(listed)

  const after = await shownBy(turn, control).catch(unlessGone)
  if (!after) return ''
  const shows = `shows ${quote(turn.workspace.redactor.text(after.value))}`
  const isDropdown = !/^(listbox|radiogroup|tree|menu)$/.test(control.facts.role)
  // A closed dropdown may show a short form of the label, but never another option's.
  const showsOther = options.some(({ label }) => label !== option.label && label === after.value)
  if (isDropdown && !showsOther && (after.value === option.label || after.value !== before.value))
    return `It now ${shows}.`
  if (listed && (await isTicked(turn, control, name, { ...option, isMarked: option.isMarked && !wasUnticked }))) {
    return isDropdown && (await turn.ask(control.document, 'isListOpen', control.id))
      ? 'It is ticked. The list is still open, and may apply the choice only when you click elsewhere.'
      : 'It is ticked.'
  }
  if (!showsOther && after.around !== before.around && !(listed && isDropdown)) return ''
  // It has taken the click, and its mark was the choice.
  if (option.isMarked && !showsOther && (isDropdown ? !listed : listed?.isMarked))
    return isDropdown ? { ...CHOSEN_ALREADY, report: `It still ${shows}.` } : CHOSEN_ALREADY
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
  category: 'choice',
  textFields: { option: 'text' },
  sentence: ({ option }, { label }) => `Choose ${quote(option)} in ${label}`,
  async perform(turn, { option }, target) {
    await target.refuseIfDisabled('Nothing was chosen')
    const native = await turn.ask(target.document, 'selectFor', target.id)
    return native === null
      ? selectCustom(turn, target, option)
      : selectNative(turn, await target.sibling(native), option)
  },
  replay: { isIdempotent: true },
  playwright({ action, target }, code) {
    const option = String(action.option)
    if ((target?.tag ?? 'select') === 'select') return [`await choose(${code.target}, ${code.text(option)})`]
    return [`await ${code.target}.click()`, `await ${code.option(option)}.click()`]
  },
})
