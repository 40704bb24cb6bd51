import type { ParsedAction } from '#main/actions/parse'
import type { Result } from '#main/actions/pilot'
import type { Observation } from '#main/browser/observation/observer'
import { withoutFragment } from '#shared/text/address'

/** These come up over the page, or say that something is wrong. */
const INTERRUPTION = /^\s*- (?:alert|alertdialog|dialog)\b.*\[new\]/m
const NEW_LIST = /^\s*- (?:listbox|menu|option|menuitem)\b.*\[new\]/m

/** A fragment is a place or a state within the page, unless it is a path, as in `#/orders`, and what was shown has gone. */
function isOtherPage(before: Observation, after: Observation): boolean {
  if (after.tab !== before.tab || after.isNewDocument) return true
  if (withoutFragment(after.url) !== withoutFragment(before.url)) return true
  const routeOf = ({ url }: Observation): string | undefined => /#([^?]*\/[^?]*)/.exec(url)?.[1]
  return routeOf(after) !== routeOf(before) && after.vanished.length > 0
}

/** The role and name by which the agent knew an element. */
function identityOf(ref: string, { text }: Observation): string | undefined {
  const line = text.split('\n').find((each) => each.includes(`[ref=${ref}]`))
  return /^\s*- (\S+(?: "(?:[^"\\]|\\.)*")?)/.exec(line ?? '')?.[1]
}

/** The further actions of one decision. They are taken only while the page is as the agent saw it. */
export class Sequence {
  readonly #decidedOn: Observation
  readonly #left: ParsedAction[]
  #taken: ParsedAction

  constructor(first: ParsedAction, further: ParsedAction[], decidedOn: Observation) {
    this.#taken = first
    this.#left = [...further]
    this.#decidedOn = decidedOn
  }

  get length(): number {
    return this.#left.length
  }

  take(): ParsedAction | undefined {
    const next = this.#left.shift()
    this.#taken = next ?? this.#taken
    return next
  }

  /** Why the next action must not follow this result, if it must not. */
  objectionAfter(result: Result): string | undefined {
    const [next] = this.#left
    if (!next) return undefined
    if (result.status !== 'done') return 'that step did not go through'
    const { before, after, effect } = result
    // A verdict would rest on a page that the agent has not seen yet.
    if (next.definition.category === 'verdict' || effect.lookup || effect.showPicture) return 'you have to look first'
    if (after.tab.prompts.declined) return 'the page asked the browser for something'
    if (after.prompt?.kind === 'dialog') return next.definition.despiteDialog ? undefined : 'a dialog opened'
    // It is for a page that is still to come. With nothing after it, nothing rests on the old one.
    if (this.#left.length === 1 && next.definition.category === 'wait') return undefined
    if (isOtherPage(before, after)) return 'another page came'
    // A choice may leave its own list open, and rename its own dropdown.
    const hasChosen = this.#taken.definition.category === 'choice'
    if (INTERRUPTION.test(after.text) || (!hasChosen && NEW_LIST.test(after.text)))
      return 'something came up on the page'
    const { ref } = next.target
    if (hasChosen && ref === this.#taken.target.ref) return undefined
    const [was, is] = ref ? [identityOf(ref, this.#decidedOn), identityOf(ref, after)] : []
    return was && is && was !== is ? `${ref} has changed` : undefined
  }
}
