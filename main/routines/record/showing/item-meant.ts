import type { RecordedMove } from '#shared/model/recordings'
import { partsOf, textOf, type Value } from '#shared/model/values'
import { holdsWords } from '../../inputs/occurrences.ts'
import { isDistinctive } from '../meaning/sources.ts'

const textsOf = (item: Value): string[] => [item, ...partsOf(item)].flatMap((each) => textOf(each)?.trim() || [])

/** What a move has entered, opened or picked a row by, or what a mark looks for. */
function wordsOf({ action, target, mark }: RecordedMove): unknown[] {
  const step = mark?.step
  const own = step && 'target' in step ? step.target : target
  const sought = step?.kind === 'if' ? step.condition.tests.map(({ value }) => value) : []
  return [action.text, action.option, action.url, ...(own?.row ?? []), ...sought]
}

/**
 * The item of a list that these moves were made for. The person may have taken another than the one that they were
 * offered, and the steps would then do that one's work for every item.
 */
export function itemMeant(moves: RecordedMove[], items: Value[], offered: Value | undefined): Value | undefined {
  const words = moves
    .flatMap(wordsOf)
    .filter((each) => typeof each === 'string')
    .join('\n')
  const weightOf = (item: Value): number =>
    textsOf(item)
      .filter((text) => (isDistinctive(text) ? holdsWords(words, text) : words.split('\n').includes(text)))
      .join('').length
  let best = { item: offered, weight: offered === undefined ? 0 : weightOf(offered) }
  for (const item of items) {
    const weight = weightOf(item)
    if (weight > best.weight) best = { item, weight }
  }
  return best.item
}
