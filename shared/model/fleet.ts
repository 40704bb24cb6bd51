import { z } from 'zod'

/** Null until a server has been connected. */
export const FleetStatus = z
  .object({
    /** Null while the vault, which holds it, cannot be opened. */
    url: z.string().nullable(),
    /** Why it was not reached at the last try. */
    problem: z.string().nullable(),
  })
  .nullable()
export type FleetStatus = z.infer<typeof FleetStatus>
