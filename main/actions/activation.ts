/** Asks the page what an action would set off, for the action's `stakes`. */

import { createHash } from 'node:crypto'
import { intoFrame, type PageElement } from '#main/browser/element'
import type { Gesture } from '#main/browser/in-page/activation'
import type { ElementAddress } from '#main/browser/refs'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import type { Activation } from '#main/policy/activation'
import { consequenceOf } from '#main/policy/consequences'
import type { Point } from '#shared/geometry'

/** Carries a point of the tab's viewport into a document's own. */
async function pointIn(turn: Turn, { holder }: PageDocument, point: Point): Promise<Point> {
  return holder ? intoFrame(turn, holder, await pointIn(turn, holder.document, point)) : point
}

/** Some of these are what is in secret fields. */
function digested(values: Record<string, string>): Record<string, string> {
  const digest = (value: string): string => createHash('sha256').update(value).digest('hex')
  return Object.fromEntries(Object.entries(values).map(([field, value]) => [field, digest(value)]))
}

/** All that the gesture may set off, the likeliest first. */
export async function reachedBy(turn: Turn, { document, id }: ElementAddress, gesture: Gesture): Promise<Activation[]> {
  const { controls, frame } = await turn.ask(document, 'reachOf', id, gesture)
  const own = controls.map((each) => ({ ...each, unseen: digested(each.unseen) }))
  const inner = frame && (await turn.wait(turn.tab.documents.inside(document, frame.id)))
  if (!inner) return own
  const point = await intoFrame(turn, { document, id: frame.id }, frame.point)
  const found = await turn.ask(inner, 'at', point)
  if (!found) return own
  const kind = gesture.kind === 'drop' ? 'drop' : 'click'
  return [...(await reachedBy(turn, { document: inner, id: found.id }, { kind, point })), ...own]
}

export async function reachedByPointer(turn: Turn, target: PageElement, kind: 'click' | 'drop'): Promise<Activation[]> {
  return reachedBy(turn, target, { kind, point: target.point && (await pointIn(turn, target.document, target.point)) })
}

/** Where several controls may answer, one with a consequence stands for them all. */
export function gravest(activations: Activation[]): Activation | undefined {
  return activations.find((each) => consequenceOf(each) !== undefined) ?? activations[0]
}

export async function activatedByClick(turn: Turn, target: PageElement): Promise<Activation | undefined> {
  return gravest(await reachedByPointer(turn, target, 'click'))
}
