/** Notes of each step what a routine would need in order to do it again. */

import type { Effect } from '#main/actions/definition'
import type { Plan } from '#main/actions/perform'
import { isIn } from '#main/actions/traits'
import { PageElement } from '#main/browser/element'
import { unlessPageFails } from '#main/browser/errors'
import type { Understanding } from '#main/browser/in-page/widgets/meanings'
import { locate } from '#main/browser/locate'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import { describeTarget } from '#main/routines/targets/describe'
import { isOfAccount, placeholdersIn } from '#main/secrets/placeholders'
import { type Action, Target } from '#shared/model/actions'
import type { Description } from '#shared/model/descriptions'
import { type Move, SecretField } from '#shared/model/recordings'
import type { Expectation } from '#shared/model/steps/action'
import { withoutFragment } from '#shared/text/address'

/** What can be known of a move only before it is made. */
export type MoveStart = Pick<Move, 'action' | 'target' | 'to' | 'entry' | 'serial' | 'meant' | 'held'> & {
  downloads: number
}

function actionOf({ workspace }: Turn, { definition, action, target, stakes, element }: Plan): Action {
  const { ref: _ref, selector: _selector, coordinates: _coordinates, to: _to, ...rest } = action
  // A routine gets an input for it, which it shares with the field that asks for the same password again.
  if (stakes.secret && element?.facts.isPassword)
    rest.text = workspace.secrets.nameTyped(stakes.secret, element.facts.origin)
  return definition.recorded?.(rest, { stakes, hadTarget: Object.keys(target).length > 0 }) ?? rest
}

async function entryOf(turn: Turn, { action, element, stakes }: Plan): Promise<Move['entry']> {
  const [placeholder] = placeholdersIn(String(action.text))
  if (!element || !(placeholder ?? stakes.secret)) return undefined
  const isSignIn = await turn.ask(element.document, 'asksToSignIn')
  if (placeholder && !isOfAccount(placeholder) && placeholder.field !== 'given') return undefined
  if (!placeholder || !isOfAccount(placeholder)) return isSignIn && element.facts.isPassword ? 'password' : 'secret'
  const isWhole = placeholder.text === action.text
  return isWhole && (isSignIn || placeholder.field !== 'password') ? SecretField.parse(placeholder.field) : undefined
}

async function understand(turn: Turn, { action, element }: Plan): Promise<Understanding> {
  if (!element || element.isWholePage) return {}
  // A typed text may be a secret, and says nothing of what is meant.
  const { type, key, button } = action
  return turn.ask(element.document, 'understandMove', element.id, { type, key, button })
}

export async function openMove(turn: Turn, plan: Plan, known?: Description): Promise<MoveStart> {
  const describe = (element: PageElement | null): ReturnType<typeof describeTarget> | undefined =>
    element && !element.isWholePage ? describeTarget(turn, element) : undefined
  const [target, to, entry, understood] = await Promise.all([
    known ?? describe(plan.element)?.catch(unlessPageFails),
    locate(turn, Target.safeParse(plan.action.to).data ?? {})
      .then(describe)
      .catch(unlessPageFails),
    entryOf(turn, plan).catch(unlessPageFails),
    understand(turn, plan).catch(unlessPageFails),
  ])
  // What only the decider knew to have consequences is marked to ask in a replay too.
  const action = plan.isFlagged ? { ...actionOf(turn, plan), consequential: true } : actionOf(turn, plan)
  return { action, target, to, entry, ...understood, downloads: turn.workspace.downloads.all.length }
}

/** Of a step that wrote, and did not get as far as being read back. */
export function cutMove({ tab }: Turn, { downloads: _downloads, ...opening }: MoveStart, before: Observation): Move {
  return { ...opening, url: before.url, urlAfter: tab.url, expects: {} }
}

/** An action describes its targets within their document, so the frames around that are added here. */
function asDescribed(opening: Omit<MoveStart, 'downloads'>, { described }: Effect): Omit<MoveStart, 'downloads'> {
  if (!described) return opening
  const frames = opening.target?.frames
  const framed = (each: Description): Description => ({ ...each, ...(frames && { frames }) })
  const [target, to] = [described.target, described.to].map((each) => each && framed(each))
  const inside = described.inside?.map((value) => ({ ...value, target: framed(value.target) }))
  return { ...opening, action: { ...opening.action, ...described.fields }, target, to, ...(inside && { inside }) }
}

export async function closeMove(
  turn: Turn,
  { downloads, ...opening }: MoveStart,
  { element, action }: Plan,
  { before, after, effect }: { before: Observation; after: Observation; effect: Effect },
): Promise<Move> {
  const isToggle = isIn(action, 'click') && element && element.facts.on !== null && !after.prompt
  const on = isToggle ? (await PageElement.at(turn, element).catch(unlessPageFails))?.facts.on : undefined
  const keyed =
    action.type === 'press' && element && !after.prompt
      ? await turn.ask(element.document, 'keyMeant').catch(unlessPageFails)
      : undefined
  if (keyed !== undefined) opening.meant = keyed ?? undefined
  const isOtherTab = after.tab !== before.tab
  const expects: Expectation = {
    leaves: (!isOtherTab && withoutFragment(after.url) !== withoutFragment(before.url)) || undefined,
    tab: isOtherTab || undefined,
    dialog: after.prompt?.kind === 'dialog' || undefined,
    download: turn.workspace.downloads.all.length > downloads || undefined,
    on: on ?? undefined,
    reformats: effect.reformats,
  }
  const { reformatsOnLeaving, read } = effect
  return { ...asDescribed(opening, effect), url: before.url, urlAfter: after.url, expects, reformatsOnLeaving, read }
}
