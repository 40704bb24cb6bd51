/** Finds again the value or the list that a step reads. */

import { saysLoading } from '#main/browser/in-page/match/wording'
import type { Value } from '#main/browser/in-page/read/values'
import type { Turn } from '#main/browser/turn'
import type { ListSource } from '#main/reading/open-list'
import { type Description, labelOf } from '#shared/model/descriptions'
import { fillText, type Values } from '../templates.ts'
import { bind } from './bind.ts'
import { documentsFor } from './frames.ts'

interface Problem {
  problem: string
  /** Some fit, but not as many as did. */
  isInDoubt?: boolean
}

function problemOf(description: Description, count: number, given: Values): Problem {
  const title = description.section?.[0]
  const label = `${labelOf(description)}${title && !description.row ? ` under "${title}"` : ''}`
  const problem =
    count === 0
      ? `The page does not have ${label}.`
      : `There is doubt about ${label}: ${count} fit, where ${description.position?.of ?? 1} did.`
  return { problem: fillText(problem, given), isInDoubt: count > 0 }
}

export async function findValue(turn: Turn, description: Description, given: Values): Promise<Value | Problem> {
  const bound = bind(description, given)
  const documents = await documentsFor(turn, bound, { probes: description.inClosedRoot })
  const all = await Promise.all(
    documents.map((document) => turn.ask(document, 'findValue', bound.wanted, bound.values)),
  )
  const count = all.reduce<number>((sum, each) => sum + (typeof each === 'number' ? each : 1), 0)
  const value = all.find((each) => typeof each !== 'number')
  if (!value || count > 1) return problemOf(description, count, given)
  return saysLoading(value.text) ? { problem: 'It is still loading.' } : value
}

/** A list that the page says is empty counts as found, though it may not be drawn. */
export async function findList(
  turn: Turn,
  description: Description,
  given: Values,
): Promise<Omit<ListSource, 'withLinks' | 'next'> | Problem> {
  const bound = bind(description, given)
  const { wanted: list, values } = bound
  const documents = await documentsFor(turn, bound, { probes: description.inClosedRoot })
  const counts = await Promise.all(documents.map((document) => turn.ask(document, 'hasList', list, values)))
  const total = counts.reduce<number>((sum, count) => sum + (typeof count === 'number' ? count : 1), 0)
  const document = documents[counts.findIndex((count) => typeof count !== 'number')]
  return document && total === 1 ? { document, list, values } : problemOf(description, total, given)
}
