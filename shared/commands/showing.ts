import { z } from 'zod'
import { Description } from '../model/descriptions.ts'
import { Box, Point } from '../model/geometry.ts'
import { Mark } from '../model/marks.ts'
import { PointedList, PointedValue } from '../model/readings.ts'
import { RecordedMove } from '../model/recordings.ts'
import { Procedure } from '../model/routines.ts'
import { Slot } from '../model/slots.ts'
import { Step } from '../model/steps.ts'
import { Value } from '../model/values.ts'
import { type Contract, done, run } from './contract.ts'

/** How far the person has got with what they are showing. */
export const ShowingView = z.object({
  /** The routine, with the steps that have been shown so far. */
  procedure: Procedure,
  /** Where the next step goes. */
  slot: Slot,
  /** The steps that they have begun and not ended, outermost first. */
  open: z.array(z.object({ step: Step, item: Value.optional() })),
  /** The moves after which nothing has been done on the page, with the last that was. */
  latest: z.array(RecordedMove),
})
export type ShowingView = z.infer<typeof ShowingView>

/** What the person is asked to point at. */
export const Sought = z.enum(['value', 'list', 'control'])
export type Sought = z.infer<typeof Sought>

const pointed = run.extend({ point: Point })

/** For a run whose person drives and is recorded: a recording, or a takeover that teaches. */
export const showingCommands = {
  /** These look at the page, and do not touch it. */
  'showing.outline': { input: pointed.extend({ sought: Sought }), output: Box.nullable() },
  'showing.value': { input: pointed, output: PointedValue },
  'showing.list': { input: pointed, output: PointedList },
  'showing.control': { input: pointed, output: Description },
  'showing.address': { input: run, output: z.string() },

  'showing.mark': { input: run.extend({ mark: Mark }), output: done },
  /** Takes back the last mark, unless something was done on the page after it. */
  'showing.unmark': { input: run, output: done },
  /** The items that this for each would take, among the `known` ones of its list. `problem` is why its filter cannot tell. */
  'showing.items': {
    input: run.extend({ step: Step }),
    output: z.object({ known: z.int(), matching: z.array(Value), count: z.int(), problem: z.string().optional() }),
  },
} as const satisfies Record<string, Contract>

export const showingStreams = {
  'showing.watch': { input: run, output: ShowingView },
} as const satisfies Record<string, Contract>
