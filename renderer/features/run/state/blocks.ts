import type { Place } from '#shared/model/places'

/** An if, a for each or a called routine that the run is inside. What happens in it is indented in the timeline. */
export interface Block {
  stepId: string
  /** The labels of a for each's items, and the index of the one that it has reached. */
  items?: string[]
  item?: number
}

/** By their depth in the routine. A step that the timeline does not show, such as a sign-in, leaves a gap. */
export type Blocks = (Block | undefined)[]

export interface ItemReached {
  kind: 'item'
  /** From 1. */
  number: number
  count: number
  label: string
  depth: number
}

export const depthOf = (blocks: Blocks): number => blocks.filter(Boolean).length

/** The blocks around a place, and the items at which the run arrives by going there. */
export function arriveAt(before: Blocks, { within = [] }: Place): { blocks: Blocks; reached: ItemReached[] } {
  const blocks: Blocks = []
  const reached: ItemReached[] = []
  for (const [level, { stepId, item }] of within.entries()) {
    const block = before[level]?.stepId === stepId ? before[level] : undefined
    if (block?.items && item !== undefined && item !== block.item) {
      const { items } = block
      reached.push({
        kind: 'item',
        number: item + 1,
        count: items.length,
        label: items[item] ?? '',
        depth: depthOf(blocks),
      })
    }
    blocks.push(block && { ...block, item })
  }
  return { blocks, reached }
}
