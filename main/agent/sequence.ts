import type { ParsedAction } from '#main/actions/parse'
import type { Result } from '#main/actions/pilot'
import type { Observation } from '#main/browser/observation/observer'

/** These come up over the page, or say that something is wrong. */
const INTERRUPTION = /^\s*- (?:alert|alertdialog|dialog|listbox|menu|option|menuitem)\b.*\[new\]/m

/** The role and name by which the agent knew an element. */
function identityOf(ref: string, { text }: Observation): string | undefined {
  const line = text.split('\n').find((each) => each.includes(`[ref=${ref}]`))
  return /^\s*- (\S+(?: "(?:[^"\\]|\\.)*")?)/.exec(line ?? '')?.[1]
}

/** The further actions of one decision. They are taken only while the page is as the agent saw it. */
export class Sequence {
  readonly #decidedOn: Observation
  readonly #left: ParsedAction[]

  constructor(actions: ParsedAction[], decidedOn: Observation) {
    this.#left = [...actions]
    this.#decidedOn = decidedOn
  }

  get length(): number {
    return this.#left.length
  }

  take(): ParsedAction | undefined {
    return this.#left.shift()
  }

  /** Why the next action must not follow this result, if it must not. */
  objectionAfter(result: Result): string | undefined {
    const [next] = this.#left
    if (!next) return undefined
    if (result.status !== 'done') return 'that step did not go through'
    const { before, after, effect } = result
    // A verdict would rest on a page that the agent has not seen yet.
    if (next.definition.category === 'verdict' || effect.lookup || effect.showPicture) return 'you have to look first'
    if (after.prompt?.kind === 'dialog') return next.definition.despiteDialog ? undefined : 'a dialog opened'
    // It is for a page that is still to come. With nothing after it, nothing rests on the old one.
    if (this.#left.length === 1 && next.definition.category === 'wait') return undefined
    if (after.tab !== before.tab || after.isNewDocument || after.url !== before.url) return 'another page came'
    if (INTERRUPTION.test(after.text)) return 'something came up on the page'
    const { ref } = next.target
    const [was, is] = ref ? [identityOf(ref, this.#decidedOn), identityOf(ref, after)] : []
    return was && is && was !== is ? `${ref} has changed` : undefined
  }
}
