import { z } from 'zod'
import { type Contract, done, nothing } from '../commands/contract.ts'
import { WebAddress } from '../text/address.ts'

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

export const fleetCommands = {
  /** Tries the server with this token, and keeps both in the vault. */
  'fleet.connect': {
    input: z.object({ url: WebAddress, token: z.string().trim().min(1, 'Enter the token that the server printed') }),
    output: done,
  },
  /** The server's jobs go on. */
  'fleet.disconnect': { input: nothing, output: done },
} as const satisfies Record<string, Contract>

export const fleetStreams = {
  'fleet.status': { input: nothing, output: FleetStatus, unredacted: true },
} as const satisfies Record<string, Contract>
