import { OutOfReach, PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import type { Sighting } from '#main/browser/in-page/match/sightings'
import { textMatcher } from '#main/browser/in-page/match/wording'
import { locate } from '#main/browser/locate'
import type { ElementAddress } from '#main/browser/refs'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import type { Target } from '#shared/model/actions'
import { type Description, labelOf, nounOf, rowInLabelOf } from '#shared/model/descriptions'
import type { Point } from '#shared/model/geometry'
import { holdsWords } from '../inputs/occurrences.ts'
import { fillText, type Values } from '../templates.ts'
import { bind, type Bound } from './bind.ts'
import { choose } from './choose.ts'
import { documentsFor } from './frames.ts'

/** `isAbsent`: nothing on the page has the target's role and name. `isInDoubt`: something there may be the target. */
export type Finding = { target: Target } | { problem: string; isAbsent: boolean; isInDoubt?: true }

interface Survey {
  found: (Sighting & ElementAddress)[]
  elsewhere: number
}

async function survey(turn: Turn, documents: PageDocument[], { wanted, values }: Bound): Promise<Survey> {
  const all: Survey = { found: [], elsewhere: 0 }
  for (const document of documents) {
    const { found, elsewhere } = await turn.ask(document, 'sightings', wanted, values)
    all.found.push(...found.map((each) => ({ ...each, document })))
    all.elsewhere += elsewhere
  }
  return all
}

/**
 * Narrows the candidates to those that show a credential which the description hides. Until the redactor knows it
 * again, it matches any text, which is too loose to pick a row by.
 */
function withCredential<Seen extends Description>(turn: Turn, { name, row = [] }: Description, all: Seen[]): Seen[] {
  const hidden = [name, ...row].flatMap((text) => /\[(?:username|secret)\]/.exec(text) ?? [])
  if (hidden.length === 0) return all
  const known = all.filter((seen) => {
    const texts = [seen.name, ...(seen.cells ?? []).map(({ text }) => text)]
    return hidden.every((mark) => texts.some((text) => turn.workspace.redactor.text(text).includes(mark)))
  })
  return known.length > 0 || row.some((key) => hidden.includes(key)) ? known : all
}

/** Where a point of the element is in the tab, if a press there would reach it. */
async function reachable(turn: Turn, address: ElementAddress, point: Point): Promise<Point | undefined> {
  const element = await PageElement.at(turn, address)
  const box = await element.box()
  const scale = box.width / element.facts.box.width
  const coordinates = { x: box.x + point.x * scale, y: box.y + point.y * scale }
  if (!(point.x * scale <= box.width && point.y * scale <= box.height)) return undefined
  const hit = await locate(turn, { coordinates }).catch((error: unknown) => {
    if (error instanceof ActionError) return null
    throw error
  })
  const isOnIt = hit?.document === address.document && (await turn.ask(hit.document, 'isPartOf', hit.id, address.id))
  return isOnIt ? coordinates : undefined
}

async function pointOn(turn: Turn, address: ElementAddress, point: Point): Promise<Point | undefined> {
  const asItLies = await reachable(turn, address, point)
  if (asItLies) return asItLies
  await (await PageElement.at(turn, address)).aim().catch((error: unknown) => {
    if (!(error instanceof OutOfReach)) throw error
  })
  return reachable(turn, address, point)
}

function absence(description: Description, label: string, isAbsent: boolean): string {
  const { section, frames, row, rowKind } = description
  const key = rowInLabelOf(description)
  // It follows the step's sentence, which has the whole label already.
  if (key) return `There is no row for ${key}${rowKind === 'itself' ? '' : ` with that ${nounOf(description)}`}.`
  const title = row ? undefined : (section?.[0] ?? frames?.at(-1)?.title)
  const missing = `The page does not have ${label}${title ? ` under "${title}"` : ''}.`
  return isAbsent ? missing : `${missing} Those like it are ${row ? 'in other rows' : 'in other places'}.`
}

/** The one element on which a description's signals agree. */
export async function findTarget(turn: Turn, description: Description, given: Values): Promise<Finding> {
  const bound = bind(description, given)
  let seen = await survey(turn, await documentsFor(turn, bound), bound)
  // Opening closed shadow roots costs more than all the rest. A description written by hand has no tag, and does not say.
  if (seen.found.length === 0 && (description.inClosedRoot || description.frames || !description.tag))
    seen = await survey(turn, await documentsFor(turn, bound, { probes: true }), bound)

  const label = labelOf(description)
  const refusal = (problem: string, isAbsent = false): Extract<Finding, { problem: string }> => ({
    problem: fillText(problem, given),
    isAbsent,
  })
  const choice = choose(bound, withCredential(turn, description, seen.found))
  if ('doubt' in choice) {
    if (choice.doubt)
      return {
        ...refusal(`There is doubt about ${label}: ${turn.workspace.redactor.text(choice.doubt)}.`),
        isInDoubt: true,
      }
    const isAbsent = seen.found.length + seen.elsewhere === 0
    return refusal(absence(description, label, isAbsent), isAbsent)
  }
  const other = otherItem(bound, choice.chosen, given)
  if (other)
    return refusal(`There is doubt about ${label}: it is now in the row for ${turn.workspace.redactor.text(other)}.`)
  const { document, id } = choice.chosen
  if (!description.point) return { target: { ref: turn.workspace.refs.of({ document, id }) } }
  const coordinates = await pointOn(turn, { document, id }, description.point)
  return coordinates ? { target: { coordinates } } : refusal(`The spot on ${label} is covered, or beyond its edge.`)
}

/**
 * A target that was described without a row may have been in a list of one. What was beside it then shows whether it is
 * now in another item, whose key this returns. An item that an input names is the one that is meant.
 */
export function otherItem(
  { wanted, values }: Bound,
  { item, beside: now = [] }: Sighting,
  given: Values,
): string | undefined {
  // A description written by hand has no tag, and is held only to what it says.
  if (!item || !wanted.tag) return undefined
  const { key, peerControls } = item
  const { beside = [], section = [], position } = wanted
  const known = [...beside, ...section, ...(position?.after ? [position.after] : [])]
  const isKnown = (text: string): boolean => known.some((each) => textMatcher(each, values)(text))
  const isGiven = Object.values(given).some(
    (value) => value !== '' && holdsWords(key.toLowerCase(), value.toLowerCase()),
  )
  if (isKnown(key) || isGiven) return undefined
  const isNew = (name: string): boolean => now.includes(name) && !isKnown(name)
  const hasLostOne = beside.some((name) => !now.some(textMatcher(name, values)))
  const isOther = peerControls ? [key, ...peerControls].some(isNew) : isNew(key) && hasLostOne
  return isOther ? key : undefined
}
