/** Pieces that common tokenizers seldom split further. Characters beyond Latin count one each, and emoji two. */
const TOKEN = / ?[A-Z]?[a-z]{1,5}| ?[A-Z]{1,2}|\d{1,3}| ?[!-/:-@[-`{-~]{1,2}|\s+|[^]/g

/** What tokenizers do split further: runs of letters that no word has, and scripts that they know less well. */
const EXTRA_TOKEN =
  /[b-df-hj-np-tv-z](?=[b-df-hj-np-tv-z]{3})|[jqxzJQXZKVW]|(?<=[a-z])[A-Z\d]|[\u0900-\u1fff\u3400-\ud7af]/g

/** An estimate that errs on the high side, without the start-up time and memory of a real tokenizer. */
function estimateTokens(text: string): number {
  return (text.match(TOKEN)?.length ?? 0) + (text.match(EXTRA_TOKEN)?.length ?? 0)
}

export interface Budget {
  tokens: number
  characters: number
}

export function costOf(text: string): Budget {
  return { tokens: estimateTokens(text) + 1, characters: text.length + 1 }
}

export function less(budget: Budget, cost: Budget): Budget {
  return { tokens: budget.tokens - cost.tokens, characters: budget.characters - cost.characters }
}

export function isOverdrawn({ tokens, characters }: Budget): boolean {
  return tokens < 0 || characters < 0
}

/** Splits text into pages within a budget, between lines where it can. */
export function paginate(text: string, budget: Budget): string[] {
  const pages: string[][] = [[]]
  let left = budget
  for (const piece of text.match(/[^\n]{1,1000}\n?|\n/gu) ?? []) {
    const cost = costOf(piece)
    if (isOverdrawn(less(left, cost))) {
      pages.push([])
      left = budget
    }
    pages.at(-1)?.push(piece)
    left = less(left, cost)
  }
  return pages.map((pieces) => pieces.join('').trim())
}
