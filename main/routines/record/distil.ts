/** From what was done, by the agent or by the person, to the steps that do it again. */

import { randomUUID } from 'node:crypto'
import { basename, extname, isAbsolute } from 'node:path'
import { fingerprintOf } from '#main/accounts/usernames'
import type { Category } from '#main/actions/definition'
import { isIn } from '#main/actions/traits'
import { Words } from '#main/policy/words'
import { isOfAccount, placeholdersIn } from '#main/secrets/placeholders'
import { isCommandAddress } from '#main/writes/addresses'
import { labelOf } from '#shared/model/descriptions'
import type { Move, RecordedMove } from '#shared/model/recordings'
import type { Parameter, Procedure } from '#shared/model/routines'
import { mapSteps, type Step } from '#shared/model/steps'
import type { ActionStep } from '#shared/model/steps/action'
import type { SignInStep } from '#shared/model/steps/sign-in'
import { withoutFragment, withoutQuery } from '#shared/text/address'
import { withChoices } from './choices.ts'
import { withoutCorrections } from './corrections.ts'
import { withEdits } from './edits.ts'
import { withLateReformats } from './late-reformats.ts'
import { readStepOf } from './read-steps.ts'
import { isSignInEntry, signInAround } from './sign-in-span.ts'

const HIDDEN = /\[(secret|username)\]/

export const newStepId = (): string => randomUUID().slice(0, 8)

const wordsOf = (move: Move | undefined): Words => new Words(move?.target?.name ?? '')
const is = (move: Move | undefined, ...categories: Category[]): boolean => isIn(move?.action, ...categories)

/** It goes somewhere or looks about, and leaves nothing behind. */
function onlyTravels(move: Move): boolean {
  const { target, expects, urlAfter } = move
  if (move.writes?.length || (expects.download ?? expects.tab ?? expects.dialog ?? isCommandAddress(urlAfter)))
    return false
  if (is(move, 'navigation', 'movement', 'wait')) return true
  const words = wordsOf(move)
  return is(move, 'click') && target?.role === 'link' && expects.leaves === true && !words.stake
}

/** Leaves out each trip that ended by going back to the page that it began on. */
function withoutDeadEnds(moves: Move[]): Move[] {
  const kept: Move[] = []
  for (const move of moves) {
    kept.push(move)
    if (!is(move, 'navigation') || !move.expects.leaves) continue
    const tripStart = kept.findLastIndex((each) => !onlyTravels(each)) + 1
    const page = withoutFragment(move.urlAfter)
    const departure = kept.findLastIndex(({ url, expects }) => expects.leaves && withoutFragment(url) === page)
    if (departure >= tripStart) kept.length = departure
  }
  return kept
}

/** What typing sends before a later step saves that page is a draft or a lookup, which may not come another time. */
function withOptionalDrafts(moves: Move[]): Move[] {
  return moves.map((move, index) => {
    const rest = moves.slice(index + 1)
    const leavesAt = rest.findIndex(({ url }) => url !== move.url)
    const onPage = leavesAt < 0 ? rest : rest.slice(0, leavesAt)
    const isDraft = is(move, 'typing') && onPage.some((later) => !is(later, 'typing') && later.writes?.length)
    return isDraft ? { ...move, writes: move.writes?.map((write) => ({ ...write, optional: true })) } : move
  })
}

function actionStep({ id = newStepId(), action: done, target, to, expects, writes }: Move): ActionStep {
  // A decider's flag stands in for a write that no request shows. One that was seen is taught with the step.
  const { consequential: _flag, ...unflagged } = done
  const action = writes?.length ? unflagged : done
  const isNotice = isIn(action, 'click') && !expects.leaves && new Words(JSON.stringify(target ?? '')).has('cookies')
  // What happens during a wait is not its doing, and may be over before it begins another time.
  const own = isIn(action, 'wait') ? {} : expects
  return { kind: 'action', id, action, target, to, expects: own, optional: isNotice || undefined, writes }
}

function signInStep(all: Move[]): SignInStep {
  const firstTry = all.findIndex(({ entry }) => entry === 'password')
  const lastTry = all.findLastIndex(({ entry }) => entry === 'password')
  const moves = withoutCorrections(
    all.filter(({ entry }, index) => index < firstTry || index >= lastTry || entry === 'username'),
  )
  const [credential] = moves
    .flatMap(({ action }) => placeholdersIn(typeof action.text === 'string' ? action.text : ''))
    .filter(isOfAccount)
  const codeFrom = moves.findIndex(({ entry }) => entry === 'totp')
  // A username that was typed beside a stored password may be one that the account lacks.
  const entryOf = (move: Move): Move['entry'] =>
    move.entry ?? (!credential && is(move, 'typing') ? 'username' : undefined)
  const typed =
    moves.findLast(({ entry }) => entry === 'username') ?? moves.find((move) => entryOf(move) === 'username')
  const username = credential || typeof typed?.action.text !== 'string' ? '' : typed.action.text
  const steps = moves.map((move, index): ActionStep => {
    const entry = entryOf(move)
    const action = entry ? { type: 'type', text: `{{${entry}}}` } : move.action
    const writes = move.writes?.map((write) => ({ ...write, optional: true as const }))
    // Where signing in leads differs from day to day, and so does whether a code is asked for.
    return {
      ...actionStep({ ...move, action, expects: { on: move.expects.on }, writes }),
      optional: (codeFrom >= 0 && index >= codeFrom) || undefined,
    }
  })
  return {
    kind: 'sign_in',
    id: all[lastTry]?.id?.concat('-in') ?? newStepId(),
    credential: credential?.name ?? null,
    user: username && !HIDDEN.test(username) ? fingerprintOf(username) : undefined,
    steps,
    landsOn: pageToReturnTo(moves.at(-1)?.urlAfter),
  }
}

/** A site leads to the page that was asked for once a try succeeds. A replay has only one try, and must ask for it too. */
function askedForBetweenTries(moves: Move[]): Move[] {
  const landing = withoutQuery(moves.at(-1)?.urlAfter ?? '')
  return moves
    .slice(
      moves.findIndex(({ entry }) => entry === 'password') + 1,
      moves.findLastIndex(({ entry }) => entry === 'password'),
    )
    .filter(({ action }) => typeof action.url === 'string' && withoutQuery(action.url) === landing)
    .slice(-1)
}

/** Undefined for an address that cannot be opened again. */
export function pageToReturnTo(url = ''): string | undefined {
  return /^https?:/.test(url) && !HIDDEN.test(url) && !isCommandAddress(url) ? url : undefined
}

function stepOfMove(move: Move): Step {
  const { id = newStepId(), entry, action, target } = move
  const [placeholder] = placeholdersIn(String(action.text))
  // A code that the operator gave is no good another time.
  const isKept =
    !entry ||
    entry === 'username' ||
    (placeholder && !/^code(_\d+)?\.given$/.test(`${placeholder.name}.${placeholder.field}`))
  if (isKept) return readStepOf(move, id) ?? actionStep(move)
  return { kind: 'person', id, reason: `Fill in ${target ? labelOf(target) : 'the secret field'}.` }
}

export function stepsOf(done: Move[]): Step[] {
  const moves = withOptionalDrafts(withEdits(withoutCorrections(withoutDeadEnds(withChoices(withLateReformats(done))))))
  const first = moves.findIndex((move, index) => isSignInEntry(move) && signInAround(moves, index))
  const span = first >= 0 && signInAround(moves, first)
  if (!span) return moves.map(stepOfMove)
  const { from, to } = span
  return [
    ...moves.slice(0, from).map(stepOfMove),
    signInStep(moves.slice(from, to + 1)),
    ...askedForBetweenTries(moves.slice(from, to + 1)).map(stepOfMove),
    ...stepsOf(moves.slice(to + 1)),
  ]
}

/** A move that cannot be replayed is not dropped, since what follows may depend on it. The person is asked to do it. */
export function stepsOfRecorded(moves: RecordedMove[]): Step[] {
  const at = moves.findIndex(({ warning }) => warning)
  const unfit = moves[at]
  if (!unfit) return stepsOf(moves)
  const byHand: Step = { kind: 'person', id: unfit.id, reason: `Do this yourself: ${unfit.sentence}` }
  return [...stepsOf(moves.slice(0, at)), byHand, ...stepsOfRecorded(moves.slice(at + 1))]
}

/** A routine may upload only what it is given, so each file becomes a parameter. */
export function withFileParameters(procedure: Procedure): Procedure {
  const parameters = [...procedure.parameters]
  const names = new Map<string, string>()
  function templateFor(file: string): string {
    if (/^\{\{.+\}\}$/.test(file)) return file
    if (!names.has(file)) {
      const stem = basename(file, extname(file))
        .replace(/[^\p{L}\p{N}]+/gu, '_')
        .slice(0, 40)
      const name = ['file', `file_${stem}`, `file_${parameters.length + 1}`].find(
        (candidate) => !parameters.some((each) => each.name.toLowerCase() === candidate.toLowerCase()),
      )
      const parameter: Parameter = {
        name: name ?? `file_${newStepId()}`,
        type: 'file',
        default: isAbsolute(file) ? file : null,
      }
      parameters.push(parameter)
      names.set(file, parameter.name)
    }
    return `{{${names.get(file)}}}`
  }
  function changed(step: Step): Step {
    if (step.kind !== 'action' || !Array.isArray(step.action.files)) return step
    return { ...step, action: { ...step.action, files: step.action.files.map(String).map(templateFor) } }
  }
  return { ...procedure, steps: mapSteps(procedure.steps, changed), parameters }
}
