/** From captures to the moves that may be shown and stored. */

import type { Workspace } from '#main/browser/workspace'
import type { Redactor } from '#main/secrets/redactor'
import type { Action } from '#shared/model/actions'
import type { Description } from '#shared/model/descriptions'
import { MAX_MOVES, type RecordedMove, type SecretField } from '#shared/model/recordings'
import { sentenceOf } from '#shared/model/steps'
import type { Expectation } from '#shared/model/steps/action'
import { withoutFragment } from '#shared/text/address'
import { withChoices } from '../choices.ts'
import { asEdit } from '../edits.ts'
import { BLANK, isSecret, type TabSnapshot } from './capture.ts'
import { entryAt } from './entries.ts'
import type { Done } from './fold.ts'
import type { WriteWatch } from './write-watch.ts'

/** As much as one `type` takes. */
const LONGEST_TEXT = 100_000
/** These name only the bank that issued a card. */
const MOST_HARMLESS_DIGITS = 6
const FULL = `The recording is full at ${MAX_MOVES} steps. Nothing after this one was recorded.`

function expectationOf({ before, on, reformats, action }: Done, after: TabSnapshot): Expectation {
  const staysInTab = after.tab === before.tab
  return {
    ...(staysInTab && withoutFragment(after.url) !== withoutFragment(before.url) && { leaves: true }),
    ...(!staysInTab && action.type !== 'tab' && action.type !== 'navigate' && { tab: true }),
    ...(after.hasDialog && { dialog: true }),
    ...(after.downloads > before.downloads && { download: true }),
    ...(on !== undefined && { on }),
    ...(reformats && { reformats }),
  }
}

/** The person may go to another tab before the page has come to rest, which is then no doing of the move's. */
function withoutOwnSwitch({ before, action }: Done, after: TabSnapshot): TabSnapshot {
  const url = after.urls.get(before.tab)
  const hasOpenedTab = !before.urls.has(after.tab) && !BLANK.test(after.url)
  return url === undefined || hasOpenedTab || action.type === 'tab' ? after : { ...after, tab: before.tab, url }
}

const withoutPassword = (url: string): string => url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1')

/** A known secret may also be typed or pasted into a field that does not look like a secret one. */
function safeAction(
  given: Action,
  entry: SecretField | undefined,
  redactor: Redactor,
): Pick<RecordedMove, 'action' | 'entry' | 'warning'> {
  const typed = typeof given.url === 'string' ? { ...given, url: withoutPassword(given.url) } : given
  const action = redactor.json(typed)
  if (isSecret({ entry }) || (!entry && action.text !== typed.text))
    return {
      action: action.type === 'type' ? { type: 'type', text: '' } : { ...action, text: '' },
      entry: entry ?? 'secret',
    }
  if (action.url !== typed.url) return { action, warning: 'This address holds a secret, which was not recorded.' }
  if (typeof action.text === 'string' && action.text.length > LONGEST_TEXT) {
    const warning = `A replay types at most ${LONGEST_TEXT.toLocaleString('en')} characters, so the rest is cut off.`
    return { action: { ...action, text: action.text.slice(0, LONGEST_TEXT) }, entry, warning }
  }
  return { action, entry }
}

function recorded(move: Done, entry: SecretField | undefined, after: TabSnapshot, redactor: Redactor): RecordedMove {
  const { id, at, frames } = move
  const placed = (local?: Description): Description | undefined =>
    local && redactor.json(frames ? { ...local, frames } : local)
  // Digits are known for a card's number only when they are complete.
  const mayBeSecret = move.isDelicate && move.isUnderWay && String(move.action.text).length > MOST_HARMLESS_DIGITS
  const isTyped = move.action.type === 'type'
  const safe = safeAction(move.action, entry ?? (isTyped && mayBeSecret ? 'secret' : undefined), redactor)
  const step = {
    id,
    action: safe.action,
    target: placed(move.target),
    to: placed(move.to),
    expects: expectationOf(move, after),
  }
  const isHidden = isSecret(safe)
  const edited = move.edited && !safe.entry ? redactor.text(move.edited) : undefined
  const shown = isHidden ? { ...safe.action, text: `{{${safe.entry}}}` } : (asEdit({ ...safe, edited }) ?? safe.action)
  return {
    ...step,
    entry: safe.entry,
    serial: move.serial,
    meant: move.meant && !move.to ? redactor.json(move.meant) : undefined,
    held: move.held && !safe.entry && redactor.text(move.held) === move.held ? move.held : undefined,
    edited,
    warning: move.warning ?? safe.warning,
    url: redactor.text(withoutPassword(move.before.url)),
    urlAfter: redactor.text(withoutPassword(after.url)),
    at,
    sentence: sentenceOf({ ...step, kind: 'action', action: shown }).replace('"{{secret}}"', 'a secret'),
    keyframe: move.keyframe ?? null,
    box: move.boxInKeyframe ?? null,
    raw: move.raw.map((event) => ({ ...event, detail: redactor.text(event.detail) })),
  }
}

/** A page's script goes on from the move that opened a dialog, but what it then sends is the doing of the answer. */
function causeTimeOf(moves: Done[], index: number): number {
  const move = moves[index]
  return move?.action.type === 'dialog' && index > 0 ? causeTimeOf(moves, index - 1) : (move?.at ?? Infinity)
}

/** A move is answered when the page comes to rest or the next one begins. Until then, it has caused nothing. */
export function recordedMoves(moves: Done[], watch: WriteWatch, { redactor, downloads }: Workspace): RecordedMove[] {
  const made = moves.slice(0, MAX_MOVES).flatMap((move, index) => {
    const [next, rest] = [moves[index + 1]?.before, move.after]
    const after = (next && (!rest || next.at < rest.at) ? next : rest) ?? { ...move.before, hasDialog: false }
    const { writes, wasMended } = watch.between(causeTimeOf(moves, index), causeTimeOf(moves, index + 1))
    // A replay has the corrected values from the start, and would be stopped by the same refusal or save twice.
    if (wasMended) return []
    const own = { ...recorded(move, entryAt(moves, index), withoutOwnSwitch(move, after), redactor), writes }
    // A slow download may come after the page has come to rest.
    const names = downloads.namesBetween(move.before.downloads, next?.downloads)
    const result: RecordedMove =
      names.length > 0 ? { ...own, downloads: names, expects: { ...own.expects, download: true } } : own
    return index === MAX_MOVES - 1 && next ? { ...result, warning: FULL } : result
  })
  return withChoices(made).map((move) =>
    made.includes(move) ? move : { ...move, sentence: sentenceOf({ ...move, kind: 'action' }) },
  )
}
