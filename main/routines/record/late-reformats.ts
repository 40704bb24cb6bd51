import type { Move } from '#shared/model/recordings'

/** What a field did as it was left is seen during a later move, and belongs to the move that typed into it. */
export function withLateReformats(moves: Move[]): Move[] {
  const result: Move[] = []
  for (const { reformatsOnLeaving, ...move } of moves) {
    const typing = reformatsOnLeaving && result.findLast(({ expects }) => expects.reformats)
    if (typing) {
      const reformats = [...new Set([...(typing.expects.reformats ?? []), ...reformatsOnLeaving])]
      typing.expects = { ...typing.expects, reformats }
    }
    result.push(move)
  }
  return result
}
