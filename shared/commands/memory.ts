import { z } from 'zod'
import { Remembered } from '../model/memory.ts'
import { RoutineKey } from '../model/routines.ts'
import type { Contract } from './contract.ts'

export const memoryCommands = {
  /** What a routine remembers, by step and environment. `limit` is for the entries of each, whose label holds `search`. */
  'memory.list': {
    input: z.object({ routine: RoutineKey, search: z.string().optional(), limit: z.int().min(1).optional() }),
    output: z.array(Remembered),
  },
  /** All that a routine remembers, or one topic, or one entry of that. */
  'memory.forget': {
    input: z.object({ routine: RoutineKey, topic: z.string().optional(), entry: z.string().optional() }),
    output: z.object({ count: z.int() }),
  },
} satisfies Record<string, Contract>
