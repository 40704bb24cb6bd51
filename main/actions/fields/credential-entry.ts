/** Fills `{{secret:NAME.password}}` and its like in, at the last moment. */

import { siteOf } from '#main/accounts/sites'
import type { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import type { FieldState } from '#main/browser/in-page/act/fields'
import { charactersOf, press, typeText } from '#main/browser/input/keyboard'
import { focusedElement } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import type { Stakes } from '#main/policy/policy'
import { isOfAccount, type Placeholder, placeholdersIn } from '#main/secrets/placeholders'
import type { HeldSecret } from '#main/secrets/run-secrets'
import { kindOf, messageOf } from '#shared/errors'
import { VAULT_MS } from '../account-changes.ts'

/** Text, and the way in which it gets into the field that has the focus. */
export interface TextInput {
  text: string
  isSecret: boolean
  write(text: string): Promise<void>
}

const uses = (text: string, field: string): boolean => placeholdersIn(text).some((each) => each.field === field)

export function heldSecret({ workspace }: Turn, placeholder: Placeholder): HeldSecret {
  const secret = workspace.secrets.find(placeholder)
  if (secret) return secret
  const ways = { shown: 'No page has shown it', given: 'This run was not given it' }
  const why =
    placeholder.field === 'shown' || placeholder.field === 'given' ? ways[placeholder.field] : 'Use make_password first'
  throw new ActionError(`Nothing was done: ${placeholder.text} is not known. ${why}.`)
}

/** A page could talk a decider into putting one where others can read it. */
function riskOf({ source, origin }: HeldSecret, { facts }: PageElement): string | undefined {
  const subject = source === 'shown' ? `a secret that ${origin} showed` : 'a secret'
  if (siteOf(origin) !== siteOf(facts.origin)) return `It puts ${subject} into a field of ${facts.origin}.`
  return facts.secret ? undefined : `It puts ${subject} into a field that is not for one.`
}

/** Null when the text holds no placeholder. Throws when it holds one that may not go into this target. */
export function stakesOfCredential(turn: Turn, text: string, target: PageElement): Stakes | null {
  const placeholders = placeholdersIn(text)
  if (placeholders.length === 0) return null
  const ofAccounts = placeholders.filter(isOfAccount)
  const risks = placeholders.flatMap((each) =>
    isOfAccount(each) ? [] : (riskOf(heldSecret(turn, each), target) ?? []),
  )
  for (const placeholder of ofAccounts) {
    const refusal = turn.workspace.credentialBroker.refusal(placeholder, target.facts.origin)
    if (refusal) throw new ActionError(`Nothing was typed: ${refusal}`)
  }
  const isExposed = uses(text, 'password') && !target.facts.isPassword
  const consequence = isExposed ? 'It puts a password into a field that is not for one.' : risks[0]
  return { signsIn: ofAccounts.length > 0 || undefined, consequence }
}

/** `field` has the focus, and may be another than the action's target, so its origin is checked again. */
export async function credentialEntry(
  turn: Turn,
  given: string,
  field: PageElement,
  { kind, isBox }: FieldState,
): Promise<TextInput> {
  const { document, id, facts, label } = field
  const placeholders = placeholdersIn(given)
  const held = new Map(
    placeholders.filter((each) => !isOfAccount(each)).map((each) => [each.text, heldSecret(turn, each)]),
  )
  if (placeholders.some(isOfAccount) && (kind !== 'line' || facts.tag !== 'input'))
    throw new ActionError(
      `Nothing was typed: a username, a password or a code goes only into a field of one line, and ${label} is not one.`,
    )
  const revealing = turn.workspace.credentialBroker
    .reveal(given, facts.origin, turn.signal, new Map(Array.from(held, ([text, { value }]) => [text, value])))
    .catch((error: unknown) => {
      // No other action of the agent's could open a locked vault.
      throw kindOf(error) === 'unavailable' ? error : new ActionError(`Nothing was typed: ${messageOf(error)}`)
    })
  const text = await turn.wait(revealing, VAULT_MS)
  for (const secret of held.values()) turn.workspace.secrets.noteUsed(secret)
  const isSecret = held.size > 0 || uses(given, 'password') || uses(given, 'totp')
  const focusLost = (): ActionError => new ActionError(`The typing was stopped: the page took the focus from ${label}.`)

  async function atOneStroke(part: string): Promise<void> {
    if (isSecret) await turn.tell(document, 'concealFocused')
    if (!(await turn.tell(document, 'insertInto', id, part))) throw focusLost()
    // Pages that check a field on `keyup` still get one.
    await press(turn, 'Shift')
  }

  /** Rows of boxes move on with each key. */
  async function keyByKey(part: string): Promise<void> {
    for (const character of charactersOf(part)) {
      const isHere = (await focusedElement(turn))?.document === document
      if (!isHere || !(await turn.tell(document, 'concealFocused'))) throw focusLost()
      await typeText(turn, character)
    }
  }

  const isCode = uses(given, 'totp') && !uses(given, 'password')
  return { text, isSecret, write: isCode || (isBox && isSecret) ? keyByKey : atOneStroke }
}
