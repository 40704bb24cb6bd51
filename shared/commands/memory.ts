import { z } from 'zod'
import { Remembered, Undone } from '../model/memory.ts'
import { RoutineKey } from '../model/routines.ts'
import { type Contract, done } from './contract.ts'

export const memoryCommands = {
  /** What a routine remembers, by step and environment. `limit` is for the entries of each, whose label holds `search`. */
  'memory.list': {
    input: z.object({ routine: RoutineKey, search: z.string().optional(), limit: z.int().min(1).optional() }),
    output: z.array(Remembered),
  },
  /** The items that its latest runs have left undone, in the order in which a run takes them. */
  'memory.listUndone': {
    input: z.object({ routine: RoutineKey, search: z.string().optional(), limit: z.int().min(1).optional() }),
    output: z.array(Undone),
  },
  /** Has runs leave out one of those items, as if its steps had succeeded. */
  'memory.markDone': {
    input: z.object({ routine: RoutineKey, topic: z.string(), entry: z.string() }),
    output: done,
  },
  /** All that a routine remembers, or one topic, or one entry of that. */
  'memory.forget': {
    input: z.object({ routine: RoutineKey, topic: z.string().optional(), entry: z.string().optional() }),
    output: z.object({ count: z.int() }),
  },
} satisfies Record<string, Contract>
