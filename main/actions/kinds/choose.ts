import { z } from 'zod'
import type { PageElement } from '#main/browser/element'
import { ActionError, failIfBlocked, unlessGone } from '#main/browser/errors'
import type { Suggestion, Suggestions } from '#main/browser/in-page/widgets/suggestions'
import { press } from '#main/browser/input/keyboard'
import { click } from '#main/browser/input/pointer'
import type { Turn } from '#main/browser/turn'
import { Target } from '#shared/model/actions'
import { quote, quoteAll } from '#shared/text/quote'
import { LINE_BREAK, sourceOfShape, suggestionsNamed } from '#shared/text/suggestions'
import { defineAction, type Effect } from '../definition.ts'
import { findSuggestions, suggestionsFor } from '../fields/suggestion-lists.ts'

/** A hidden select stands for the dropdown that the page draws in its place. */
async function fieldOf(turn: Turn, target: PageElement): Promise<PageElement> {
  if (target.facts.tag !== 'select') return target
  const widget = await turn.ask(target.document, 'widgetFor', target.id)
  if (widget === null) throw new ActionError(`Nothing was chosen: ${target.label} suggests nothing. Use select.`)
  return target.sibling(widget)
}

function onlyOne(named: Suggestion[], { listed }: Suggestions, wanted: string, field: string): Suggestion {
  const [suggestion, another] = named
  const labels = (some: Suggestion[]): string =>
    quoteAll(
      some.map(({ label }) => label),
      10,
    )
  if (!suggestion) {
    const offer = listed.length > 0 ? ` It shows ${labels(listed)}.` : ''
    throw new ActionError(`Nothing was chosen: ${field} does not suggest ${quote(wanted)}.${offer}`)
  }
  if (another)
    throw new ActionError(
      `Nothing was chosen: ${field} has ${named.length} suggestions for ${quote(wanted)}: ${labels(named)}.`,
    )
  if (suggestion.disabled) throw new ActionError(`Nothing was chosen: ${quote(suggestion.label)} is disabled.`)
  return suggestion
}

async function take(turn: Turn, field: PageElement, { id, label }: Suggestion, before: Suggestions): Promise<Effect> {
  await click(turn, await field.sibling(id))
  await turn.settle()
  const after = await suggestionsFor(turn, field).catch(unlessGone)
  const news = after?.shown.filter((text) => !before.shown.includes(text)) ?? []
  const other = before.listed.find(
    (each) => each.label !== label && !label.includes(each.label) && news.includes(each.label),
  )
  if (other) throw new ActionError(`${quote(label)} was clicked, but the page took ${quote(other.label)}.`)
  const listed = after?.listed.find((each) => each.label === label)
  if (listed && !listed.isChosen && news.length === 0)
    throw new ActionError(`${quote(label)} was clicked, but the page did not take it.`)
  return { report: `It took ${quote(turn.workspace.redactor.text(label))}.` }
}

export const choose = defineAction({
  type: 'choose',
  description: 'Like select, in a field that suggests as you type.',
  fields: Target.extend({
    option: z.string().max(1000),
    /** What to type, if not the option. */
    search: z.string().max(1000).optional(),
    /** The shape of a suggestion that shows more than its name. */
    shownAs: z.string().max(200).optional(),
  }),
  target: 'required',
  changes: 'page',
  category: 'choice',
  textFields: { option: 'text', search: 'text' },
  sentence: ({ option }, { label }) => `Choose ${quote(option)} in ${label}`,
  async perform(turn, { option, search, shownAs }, target) {
    if (target.facts.disabled) throw new ActionError(`Nothing was chosen: ${target.label} is disabled.`)
    if (option.trim() === '') throw new ActionError(`Nothing was chosen in ${target.label}: the value is empty.`)
    const field = await fieldOf(turn, target)
    const named = ({ listed }: Suggestions): Suggestion[] => suggestionsNamed(listed, option, shownAs)
    const isFound = (list: Suggestions): boolean => named(list).length > 0
    const list = await findSuggestions(turn, field, { option, search, isFound }).catch(failIfBlocked)
    const suggestion = onlyOne(named(list), list, option, target.label)
    if (!suggestion.isChosen) return take(turn, field, suggestion, list)
    await press(turn, 'Escape')
    return { report: 'It was chosen already.', wasSoAlready: true }
  },
  replay: { isIdempotent: true },
  stepProblem: ({ action: { shownAs } }) =>
    typeof shownAs === 'string' && !shownAs.includes('[option]')
      ? 'How a suggestion is shown must hold [option].'
      : undefined,
  playwright({ action: { option, search = option, shownAs = '[option]' } }, code) {
    const pattern = sourceOfShape(String(shownAs), '\0').replaceAll(LINE_BREAK, ' ?').split('\0')
    const texts = [option, search].map((text) => code.text(String(text))).join(', ')
    return [`await chooseSuggestion(${code.target}, ${texts}, ${JSON.stringify(pattern)})`]
  },
})
