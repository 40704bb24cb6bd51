/** Mulberry32. The same seed gives the same draws, in Node and in the page. */
export function seeded(seed: number) {
  function next() {
    seed = (seed + 0x6d2b79f5) | 0
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
  const between = (least: number, most: number) => least + Math.floor(next() * (most - least + 1))
  return {
    between,
    coin: () => next() < 0.5,
    seed: () => between(0, 2 ** 31 - 1),
    word: () => `x${between(36 ** 4, 36 ** 6).toString(36)}`,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)]!,
    shuffle: <Item>(items: readonly Item[]) =>
      items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  }
}

export type Random = ReturnType<typeof seeded>
