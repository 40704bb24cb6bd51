/** Up to version 2 of the journal, a place was a step and the number of a row, and an extract had none. */

import { z } from 'zod'
import type { Place } from '#shared/model/places'

const OldPlace = z.object({ stepId: z.string(), row: z.int().optional() })
const Line = z.looseObject({ type: z.string() })
const Rows = z.object({ stepId: z.string(), rows: z.array(z.string()) })
const Lesson = z.looseObject({ kind: z.literal('lesson'), values: z.undefined().optional() })
const Current = z.object({ type: z.literal('created'), version: z.int().min(3) })

/** A run that was resumed since has lines of both forms, so each goes by its own. One that is not JSON is undefined. */
export function upgradedLines(lines: unknown[]): unknown[] {
  if (Current.safeParse(lines[0]).success) return lines
  /** Repeats did not nest, so a row is one of the list that was noted last. */
  let repeat: z.infer<typeof Rows> | undefined
  let reached: Place | undefined
  const placeOf = ({ stepId, row }: z.infer<typeof OldPlace>): Partial<Place> =>
    row === undefined || !repeat ? {} : { stepId, within: [{ stepId: repeat.stepId, item: row }] }

  return lines.map((given) => {
    const { data: line } = Line.safeParse(given)
    if (!line) return given
    if (line.type === 'rows') repeat = Rows.safeParse(line).data
    if (line.type === 'extract') return 'stepId' in line ? line : { ...line, ...reached }
    const { data: lesson } = Lesson.safeParse(line.fix)
    const row = repeat?.rows[reached?.within?.[0]?.item ?? -1]
    if (lesson && row !== undefined) return { ...line, fix: { ...lesson, values: { row } } }

    const { data: inner } = OldPlace.loose().safeParse(line.place)
    if (inner) return { ...line, place: { ...inner, ...placeOf(inner) } }
    const { data: own } = OldPlace.safeParse(line)
    if (own && line.type === 'reached') reached = { stepId: own.stepId, ...placeOf(own) }
    return own ? { ...line, ...placeOf(own) } : line
  })
}
