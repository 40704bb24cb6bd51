/** One try at one of a script's calls. This table is all that a script can reach. */

import { stripVTControlCharacters } from 'node:util'
import { parseAction } from '#main/actions/parse'
import { ActionError, Blocked, Closed, Gone, Unresponsive } from '#main/browser/errors'
import type { Tab } from '#main/browser/tabs/tab'
import { ANSWER_MS, type Turn } from '#main/browser/turn'
import { messageOf } from '#shared/errors'
import { originOf } from '#shared/text/address'
import { acts } from './acts.ts'
import { evaluations } from './evaluate.ts'
import { MESSAGE_CHARACTERS } from './limits.ts'
import { locatorOf } from './locators.ts'
import { type CallAction, NotYet, type CallResult, type Scene } from './method.ts'
import { reads } from './reads.ts'
import type { Call, Reply } from './sandbox.ts'
import { redacted } from './secrets.ts'

const METHODS = new Map(Object.entries({ ...reads, ...acts, ...evaluations }))
/** These work on a page that is closed to the agent, since they leave it. */
const LEAVING = /^(page\.(goto|goBack|close)|context\.newPage)$/
const LONGEST_ERROR = 2000

/** An action that is a `detour` only prepares the call, which is then tried again. */
export type Try = Reply | (CallAction & { isDetour?: true }) | { notYet: string }

export const isAct = ({ method }: Call): boolean => METHODS.get(method)?.sort === 'act'

export function answer({ workspace }: Turn, call: Call, value: unknown): Reply {
  // A picture has had its secrets painted over.
  if (Buffer.isBuffer(value)) return { id: call.id, value: value.toString('base64') }
  if ((JSON.stringify(value)?.length ?? 0) > MESSAGE_CHARACTERS)
    return {
      id: call.id,
      error: `${call.method}: The result is past ${MESSAGE_CHARACTERS.toLocaleString('en')} characters.`,
    }
  const origin = originOf(workspace.tabs.current.url)
  const usable = typeof value === 'string' ? workspace.secrets.withPlaceholders(value, origin) : value
  return { id: call.id, value: redacted(usable, workspace.redactor) }
}

export function refusal({ workspace }: Turn, { id, method }: Call, reason: string, name?: string): Reply {
  return { id, name, error: `${method}: ${workspace.redactor.text(reason).slice(0, LONGEST_ERROR)}` }
}

/** Playwright's own words, without the name of the call that we made for the script's. */
const wordsOf = (error: unknown): string =>
  stripVTControlCharacters(messageOf(error)).replace(/^\w+\.\w+: (Error: )?/, '')

async function resultOf(call: Call, scene: Scene): Promise<CallResult | Try> {
  const { turn, tab } = scene
  const method = METHODS.get(call.method)
  if (!method) throw new ActionError('It is not available in scripts.')
  const { tabs } = turn.workspace
  if (!tabs.all.includes(tab)) throw new ActionError('The page has been closed.')
  const closure = !LEAVING.test(call.method) && turn.workspace.whyBlocked(tab.url)
  if (closure) throw new Closed(closure)
  if (method.sort !== 'read' && tab !== turn.tab)
    return { parsed: parseAction({ type: 'tab', index: tabs.all.indexOf(tab) }), isRepeatable: true, isDetour: true }
  const attempt = method.attempt(scene, call.args)
  return attempt instanceof Promise ? turn.wait(attempt, Math.min(scene.timeout + ANSWER_MS, scene.scriptMs)) : attempt
}

export async function tryCall(
  turn: Turn,
  tab: Tab,
  call: Call,
  times: Pick<Scene, 'timeout' | 'callMs' | 'scriptMs'>,
): Promise<Try> {
  try {
    const outcome = await resultOf(call, { turn, tab, locator: () => locatorOf(tab.page, call.chain), ...times })
    return 'parsed' in outcome || !('value' in outcome) ? outcome : answer(turn, call, outcome.value)
  } catch (error) {
    turn.signal.throwIfAborted()
    const words = wordsOf(error)
    if (error instanceof Blocked) return { notYet: 'A dialog or a sign-in prompt is open.' }
    if (error instanceof Error && error.name === 'TimeoutError')
      return { notYet: /- (waiting for .*)/.exec(words)?.[1] ?? '' }
    const isPassing =
      error instanceof NotYet || error instanceof Gone || /context was destroyed|is navigating/.test(words)
    if (isPassing || (error instanceof Unresponsive && !tab.hasCrashed)) return { notYet: words }
    return refusal(turn, call, words.split('\nCall log:')[0]?.trim() ?? '')
  }
}
