/** An agent also reads by looking. Where on the page its words came from is noted, so that a saved routine can read them afresh. */

import { PageElement } from '#main/browser/element'
import { unlessPageFails } from '#main/browser/errors'
import { shownDocuments } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { Evidence } from '#main/routines/record/meaning/evidence'
import { wishesIn } from '#main/routines/record/meaning/wishes'
import { matchRows } from '#main/routines/record/saving/reported-columns'
import { pointedAt } from '#main/routines/targets/pointed'
import { type Pointed, SeenList, SeenValue } from '#shared/model/readings'
import type { RunHappening } from '#shared/model/runs/events'
import type { Copy } from './seen-texts.ts'

const MOST_ELEMENTS = 8
const LONGEST_QUOTING = 5000

/** What there is to read where the page has these words. With `orPage`, the page as a whole comes last. */
async function* quotedIn(turn: Turn, words: string, { orPage = false } = {}): AsyncGenerator<Pointed> {
  if (turn.tab.prompts.isBlocking) return
  for (const document of (await shownDocuments(turn).catch(unlessPageFails)) ?? []) {
    const quoted = await turn.ask(document, 'quotedIn', words, MOST_ELEMENTS, orPage).catch(unlessPageFails)
    for (const id of quoted ?? []) {
      const pointing = PageElement.at(turn, { document, id }).then((element) => pointedAt(turn, element))
      yield (await pointing.catch(unlessPageFails)) ?? {}
    }
  }
}

/** Rows that the agent reports get the list that has them. */
async function withList(turn: Turn, happening: RunHappening): Promise<RunHappening> {
  if (happening.type !== 'collected') return happening
  const { rows } = happening
  const words = rows.slice(0, MOST_ELEMENTS).flatMap((row) => Object.values(row).map((value) => JSON.stringify(value)))
  for await (const { list } of quotedIn(turn, words.join(' '), { orPage: true })) {
    const seen = list && SeenList.parse({ ...list, url: turn.tab.url })
    if (seen && matchRows(rows, seen)) return { ...happening, list: seen }
  }
  return { ...happening, list: null }
}

/** What a note or an answer quotes from the page. A whole list is kept only for a goal that goes through one. */
async function sightingOf(turn: Turn, words: string, goal: string): Promise<RunHappening | undefined> {
  const { url } = turn.tab
  const { each, all } = wishesIn(goal)
  const values: SeenValue[] = []
  let list: SeenList | undefined
  for await (const pointed of quotedIn(turn, words)) {
    if (pointed.value?.label) values.push(SeenValue.parse(pointed.value))
    const cells = pointed.list?.columns.length ?? 0
    if ((each ?? all) && cells > (list?.columns.length ?? 0)) list = SeenList.parse({ ...pointed.list, url })
  }
  return values.length > 0 || list ? { type: 'sighted', url, values, list } : undefined
}

/** A value in a row is read afresh only if the operator named that row. Why the agent took any other is not known. */
async function sightingOfCopies(turn: Turn, copies: Copy[], goal: string): Promise<RunHappening> {
  const evidence = new Evidence([], goal)
  const values: SeenValue[] = []
  for await (const { value } of quotedIn(turn, copies.map(({ source }) => source).join('\n'))) {
    const { row = [], inFirstRow, position } = value?.target ?? {}
    const isOfNamedRow = !inFirstRow && !position && row.every((key) => evidence.wasSaid(key))
    if (value?.label && isOfNamedRow) values.push(SeenValue.parse(value))
  }
  return { type: 'sighted', url: turn.tab.url, values, copied: copies.map(({ text }) => text) }
}

/** What a decision adds to the journal, with the places on the page that it was taken from. */
export async function withSources(
  turn: Turn,
  happenings: RunHappening[],
  { answer, copies }: { answer: string | undefined; copies: Copy[] },
  goal: string,
): Promise<RunHappening[]> {
  const sourced = await Promise.all(happenings.map((happening) => withList(turn, happening)))
  const notes = happenings.flatMap((happening) => (happening.type === 'note' ? happening.text : []))
  const words = [...notes, answer ?? ''].join('\n').trim().slice(0, LONGEST_QUOTING)
  const sighting = words && (await sightingOf(turn, words, goal))
  const ofCopies = copies.length > 0 ? [await sightingOfCopies(turn, copies, goal)] : []
  return [...sourced, ...(sighting ? [sighting] : []), ...ofCopies]
}
