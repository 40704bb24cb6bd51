/** Sees that typed text stays what was meant: when it is typed, when a later action leaves its field, and after that. */

import type { PageElement } from '#main/browser/element'
import { ActionError, unlessPageFails } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import type { Workspace } from '#main/browser/workspace'
import { type Alteration, isReformat, type Reformat, unacceptable } from '#shared/text/alterations'
import { quote } from '#shared/text/quote'
import type { Effect, Typed } from '../definition.ts'

const CHANGES_IN_WORDS: Record<Alteration, string> = {
  meaning: 'changed the value',
  cut: 'cut the text',
  format: 'reformatted the text',
  punctuation: 'took punctuation out of the text',
  case: 'changed the case of the text',
  rewrite: 'rewrote the text',
  emptied: 'took the text out',
}

function account({ workspace: { redactor } }: Turn, typed: Typed, alteration: Alteration): string {
  const deed = `The page ${CHANGES_IN_WORDS[alteration]} in ${typed.field.label}`
  return typed.isSecret
    ? `${deed}.`
    : `${deed}: ${quote(redactor.text(typed.text))} became ${quote(redactor.text(typed.value))}.`
}

export class ValueAltered extends ActionError {
  readonly #typed: Typed

  constructor(message: string, typed: Typed) {
    super(message)
    this.#typed = typed
  }

  async isStillSo(turn: Turn): Promise<boolean> {
    const { field, value } = this.#typed
    return (await turn.ask(field.document, 'fieldState', field.id).catch(unlessPageFails))?.value === value
  }
}

function objection(turn: Turn, typed: Typed, taught: Reformat[] | undefined): string | undefined {
  const [alteration] = unacceptable(typed.alterations, taught)
  if (!alteration) return undefined
  return `${account(turn, typed, alteration)}${isReformat(alteration) ? ' It did not do that when the step was taught.' : ''}`
}

/** What was typed last in each run, until its field is left. */
const unleft = new WeakMap<Workspace, Typed & { taught: Reformat[] | undefined }>()

/** Takes an action under the page's guard, and returns what leaving the field did to it, if the action left it. */
async function guarded<Result>(turn: Turn, act: () => Promise<Result>): Promise<{ result: Result; left?: Typed }> {
  const last = unleft.get(turn.workspace)
  if (!last || turn.tab.prompts.isBlocking) return { result: await act() }
  const { field, value, taught } = last
  const { document } = field
  if (!(await turn.ask(document, 'guardValue', field.id, value, taught ?? null).catch(unlessPageFails))) {
    unleft.delete(turn.workspace)
    return { result: await act() }
  }
  let left: Typed | undefined
  const leaving = document.call('valueOnLeaving').then(
    (seen) => void (left = seen ? { ...last, ...seen, text: value } : undefined),
    () => {},
  )
  const [outcome] = await Promise.allSettled([act()])
  // The guard must be gone before a person clicks, so this does not go through the turn, which may have been aborted.
  document.call('endValueGuard').catch(() => {})
  await turn.wait(leaving).catch(unlessPageFails)
  const reason = left && objection(turn, left, taught)
  if (left && reason) throw new ValueAltered(`The step was stopped as it left a field. ${reason}`, left)
  if (outcome.status === 'rejected') throw outcome.reason
  return { result: outcome.value, left }
}

/** All that each run has typed into fields that their pages still watch. */
const watched = new WeakMap<Workspace, Typed[]>()

/** A field that its page has rewritten by itself since the last look. */
async function takeLateChange(turn: Turn): Promise<Typed | undefined> {
  const { tab, workspace } = turn
  if (tab.prompts.isBlocking || tab.traffic.destination !== undefined) return undefined
  let all = (watched.get(workspace) ?? []).filter(({ field }) => field.document.isAlive)
  let changed: Typed | undefined
  for (const document of tab.documents.all.filter((each) => all.some(({ field }) => field.document === each))) {
    const { change, isWatching } = (await turn.ask(document, 'takeLateChange').catch(unlessPageFails)) ?? {}
    const typed = all.findLast(({ field }) => field.document === document && field.id === change?.id)
    if (typed && change)
      changed = { ...typed, text: change.before, value: change.value, alterations: [change.alteration] }
    if (isWatching === false) all = all.filter(({ field }) => field.document !== document)
  }
  watched.set(workspace, all)
  return changed
}

function failFor(turn: Turn, late: Typed, lead: string): never {
  throw new ValueAltered(`${lead} ${late.alterations.map((each) => account(turn, late, each)).join(' ')}`, late)
}

/** Takes an action, and fails it if a value has changed its meaning, or was reformatted in a way that was not taught. */
export async function keepingValues(
  turn: Turn,
  { taughtReformats: taught, element }: { taughtReformats?: Reformat[]; element: PageElement | null },
  act: () => Promise<Effect | string | void>,
): Promise<Effect> {
  const earlier = await takeLateChange(turn)
  if (earlier && earlier.field.ref !== element?.ref) failFor(turn, earlier, 'Nothing was done.')
  const { result, left } = await guarded(turn, act).catch(async (error: unknown) => {
    // It is told of once.
    if (error instanceof ValueAltered) await takeLateChange(turn)
    throw error
  })
  const { typed, ...effect } = typeof result === 'string' ? { report: result } : (result ?? {})
  const late = await takeLateChange(turn)
  if (typed) {
    const reason = objection(turn, typed, taught)
    if (reason) throw new ActionError(reason)
    unleft.set(turn.workspace, { ...typed, taught })
    if (!typed.isSecret) typed.field.document.call('watchValue', typed.field.id, null).catch(() => {})
    watched.set(turn.workspace, [...(watched.get(turn.workspace) ?? []), typed])
  }
  const isKnown = [typed, left].some((each) => each?.field.ref === late?.field.ref && each?.value === late?.value)
  if (late && !isKnown) failFor(turn, late, 'The step was done, but a field no longer holds what was typed.')
  const [alteration] = left?.alterations ?? []
  return {
    ...effect,
    report: [left && alteration && account(turn, left, alteration), effect.report].filter(Boolean).join(' '),
    reformats: typed?.alterations.filter(isReformat),
    reformatsOnLeaving: alteration && left?.alterations.filter(isReformat),
  }
}
