/** The rows of a list that are on its other pages, or that a grid has not drawn. */

import type { Effect } from '#main/actions/definition'
import { LOOK_AGAIN } from '#main/actions/pilot'
import { unlessPageFails } from '#main/browser/errors'
import { shownDocuments } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { ListWalk } from '#main/reading/list-walk'
import type { ListSource } from '#main/reading/open-list'
import type { Description } from '#shared/model/descriptions'
import { quote } from '#shared/text/quote'
import { bind } from '../targets/bind.ts'
import { findTarget } from '../targets/find.ts'
import { documentsFor } from '../targets/frames.ts'
import { findValue } from '../targets/readings.ts'
import { anyRow, type PageRow, rowKeyOf, rowsLike } from '../targets/rows.ts'
import { fillText, type Values } from '../templates.ts'
import { GLANCE_MS, lookUntil, PATIENCE_MS, readingAction } from './looking.ts'
import { Lost, type Proposal, type Stage, type Task } from './task.ts'

/** The lists that may have more rows than they show: the sample's own, or any if no row is like it. */
async function listsThatGoOn(turn: Turn, sample: Description | undefined, given: Values): Promise<ListSource[]> {
  const bound = sample && bind(anyRow(sample), given)
  const sources: ListSource[] = []
  for (const document of await (bound ? documentsFor(turn, bound) : shownDocuments(turn))) {
    const lists = await turn
      .ask(document, 'listsThatGoOn', bound?.wanted ?? null, bound?.values ?? {})
      .catch(unlessPageFails)
    for (const list of lists ?? []) sources.push({ document, list, values: {}, next: null, withLinks: false })
  }
  return sources
}

/**
 * Calls `look` as each stretch of rows comes on show, with the texts of their cells. If that resolves to true, so does
 * this, and the list stays there. Throws if a list cannot be gone through to its end.
 */
export async function lookThroughLists(
  turn: Turn,
  sample: Description | undefined,
  values: Values,
  look: (texts: string[], page: number) => Promise<boolean>,
): Promise<boolean> {
  for (const source of await listsThatGoOn(turn, sample, values)) {
    const walk: ListWalk = new ListWalk(turn, source, (rows) =>
      look(
        rows.flatMap(({ texts }) => Object.values(texts)),
        walk.pages,
      ),
    )
    if (!(await walk.run())) return true
    if (!walk.tally.conclude().isConfirmed && walk.doubt) throw new Lost(`The list may have more rows. ${walk.doubt}`)
    await walk.putBack()
  }
  return false
}

/** The rows like a sample on all the pages of its list. `shown` are those that are on show now. */
export async function allRowsLike(
  turn: Turn,
  sample: Description,
  values: Values,
  shown: PageRow[],
): Promise<PageRow[]> {
  const all: PageRow[] = []
  const keys = new Set<string>()
  let last = { page: 0, keys: new Set<string>() }
  await lookThroughLists(turn, sample, values, async (_, page) => {
    const rows = await rowsLike(turn, sample, values)
    const fresh = rows.filter(({ key }) => page !== last.page || !last.keys.has(key))
    const twin = fresh.find(({ key }) => keys.has(key))
    if (twin) throw new Lost(`Two rows are for ${quote(twin.key)}, and cannot be told apart.`)
    for (const row of fresh) all.push(row)
    for (const { key } of fresh) keys.add(key)
    last = { page, keys: new Set(rows.map(({ key }) => key)) }
    return false
  })
  return last.page === 0 ? shown : all
}

/** Turning pages is an action of its own, so that the journal has it, and what the pager sends is known for that. */
function detour(sentence: string, work: (turn: Turn) => Promise<void>): Proposal {
  async function perform(turn: Turn): Promise<Effect> {
    await work(turn)
    return { wasSoAlready: true }
  }
  return { parsed: readingAction({ type: 'check', sentence, turnsPages: true }, {}, perform), isDetour: true }
}

/** Like `instantTask`, for work that may go through the lists that these samples are of. */
export function taskOverLists(
  samples: (Description | undefined)[],
  stage: Stage,
  work: (turn: Turn) => Promise<void>,
): Task {
  return {
    async next(turn) {
      for (const sample of samples)
        if ((await listsThatGoOn(turn, sample, stage.frame.scope.allTexts())).length > 0)
          return detour('Look through the whole list', work)
      await work(turn)
      return []
    },
    isStillToDo: () => true,
  }
}

/** Has the task begin on the page of its list that has the target's row, if any does. */
export function afterFindingRow(
  { target, optional }: { target?: Description; optional?: boolean },
  stage: Stage,
  task: Task,
): Task {
  const key = target && rowKeyOf(target)
  if (!target || !key) return task
  // A row that is in doubt is there, and one like it on another page is no better.
  async function isThere(turn: Turn, wanted: Description): Promise<boolean> {
    const finding = await (wanted.role === 'value' ? findValue : findTarget)(turn, wanted, stage.values).catch(
      unlessPageFails,
    )
    return finding !== undefined && (!('problem' in finding) || finding.isInDoubt === true)
  }
  const finding: Task = {
    needsNoObservation: task.needsNoObservation,
    async next(turn, { depth, obstacle }) {
      if (turn.tab.prompts.isBlocking || (await isThere(turn, target))) return []
      if (depth !== 'full') return LOOK_AGAIN
      // The list may be still to come, and until then another would be taken for it.
      if (!obstacle) {
        const hasCome = async (): Promise<boolean> =>
          target.role === 'value'
            ? isThere(turn, anyRow(target))
            : (await rowsLike(turn, target, stage.values)).length > 0
        await lookUntil(turn, optional ? GLANCE_MS : PATIENCE_MS, hasCome)
        if (await isThere(turn, target)) return []
      }
      if ((await listsThatGoOn(turn, target, stage.values)).length === 0) return []
      return detour(`Look through the list for ${quote(fillText(key, stage.values))}`, async (own) => {
        await lookThroughLists(own, target, stage.values, () => isThere(own, target))
      })
    },
    isStillToDo: () => true,
  }
  return { next: () => [finding, task], needsNoObservation: true, isStillToDo: () => true }
}
