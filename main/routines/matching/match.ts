/** Which saved routines do what a goal asks for, going by words and by site. A false offer is worse than none. */

import { siteOf } from '#main/accounts/sites'
import type { RoutineMatch, RoutineSummary } from '#shared/model/routines'
import { WebAddress } from '#shared/text/address'
import { hasPlaceholder } from '#shared/text/templates'
import { givenValues, type Wording } from './given-values.ts'
import { occurrence, type Token, tokensOf } from './tokens.ts'

const MOST_MATCHES = 3
const LONGEST_WORDING = 1000
/** The share of a name or an intent that a goal must have, when it says nothing besides. */
const ENOUGH_OF_THE_ROUTINE = 0.6
/** The share of a goal that the routine must account for, when the goal has its whole name or intent. */
const ENOUGH_OF_THE_GOAL = 0.75
/** Both, when each has words that the other lacks. In a short goal, one word for another makes another chore. */
const ENOUGH_OF_BOTH = 0.85

const NAMED_SITE = /\b(?:on|at|from|in) ((?:https?:\/\/)?(?:[a-z\d-]+\.)+[a-z]{2,}(?::\d+)?(?:\/\S*)?)(?![\w@])/i
/** One of these makes another chore, however much else agrees. */
const DECISIVE = new Set(
  tokensOf("no not never without except don't don’t dont this next last previous current").map(({ key }) => key),
)
const ASKS_FOR_ANYTHING = new Set(['get', 'run', 'do', 'go'])

function siteAt(address: string | undefined): string | undefined {
  const { data } = WebAddress.safeParse(address)
  return data && !hasPlaceholder(address ?? '') ? siteOf(data) : undefined
}

function wordingOf(whole: string): Wording {
  const text = whole.slice(0, LONGEST_WORDING).replace(NAMED_SITE, '')
  return { text, tokens: tokensOf(text) }
}

function keysOf(tokens: Token[], without: Token[]): string[] {
  return [...new Set(tokens.filter((token) => !token.isFiller && !without.includes(token)).map(({ key }) => key))]
}

/** From 0, for no match, to 2. */
function likeness(asked: string[], wordings: string[][], known: Set<string>): number {
  const [verb = ''] = asked
  const extra = asked.filter((key) => !known.has(key) && !(key === verb && ASKS_FOR_ANYTHING.has(key)))
  if (asked.length === 0 || extra.some((key) => key === verb || DECISIVE.has(key))) return 0
  const ofGoal = 1 - extra.length / asked.length
  const ofRoutine = Math.max(
    ...wordings.map((keys) => keys.filter((key) => asked.includes(key)).length / Math.max(1, keys.length)),
  )
  const isEnough =
    (ofGoal === 1 && ofRoutine >= ENOUGH_OF_THE_ROUTINE) ||
    (ofRoutine === 1 && ofGoal >= ENOUGH_OF_THE_GOAL) ||
    Math.min(ofGoal, ofRoutine) >= ENOUGH_OF_BOTH
  return isEnough ? ofGoal + ofRoutine : 0
}

function weigh(routine: RoutineSummary, goal: Wording, site: string | undefined): RoutineMatch & { score: number } {
  const { parameters } = routine
  const ownSite = siteAt(routine.url)
  if (site && ownSite && site !== ownSite) return { routine, values: {}, score: 0 }

  const wordings = [routine.intent, routine.name].map((text) => wordingOf(text).tokens)
  const given = givenValues(parameters, wordings, goal, site !== undefined && site === ownSite)
  const examplesIn = (tokens: Token[]): Token[] => parameters.flatMap((each) => occurrence(tokens, each.default ?? ''))
  const fixed = wordings.map((tokens) => keysOf(tokens, examplesIn(tokens)))
  const labels = [...parameters.map(({ name }) => name), ownSite?.split('.')[0]].join(' ').replace(/[_-]/g, ' ')
  const known = new Set([...fixed.flat(), ...keysOf(tokensOf(labels), [])])
  const asked = keysOf(
    goal.tokens,
    given.flatMap(({ tokens }) => tokens),
  )
  const values = Object.fromEntries(given.map(({ name, value }) => [name, value]))
  return { routine, values, score: likeness(asked, fixed, known) }
}

/** The best first. */
export function matchRoutines(routines: RoutineSummary[], goal: string, url: string | undefined): RoutineMatch[] {
  if (goal.length > LONGEST_WORDING) return []
  const site = siteAt(url) ?? siteAt(NAMED_SITE.exec(goal)?.[1])
  const wording = wordingOf(goal)
  return routines
    .map((routine) => weigh(routine, wording, site))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score)
    .slice(0, MOST_MATCHES)
    .map(({ routine, values }) => ({ routine, values }))
}
