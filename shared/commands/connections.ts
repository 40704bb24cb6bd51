import { z } from 'zod'
import { FleetStatus } from '../model/fleet.ts'
import { LocalModelStatus } from '../model/local-model.ts'
import { McpSetup } from '../model/mcp.ts'
import { WebAddress } from '../text/address.ts'
import { type Contract, done, nothing } from './contract.ts'

/** The commands that connect Wheelhouse to a fleet, to coding agents and to the embedded model. */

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

export const mcpCommands = {
  'mcp.setup': { input: nothing, output: McpSetup, unredacted: true },
  /** Locks out every client that has the old one. */
  'mcp.renewToken': { input: nothing, output: done },
} as const satisfies Record<string, Contract>

/** `default`, a Hugging Face model, or the whole path of a GGUF file. */
const named = z.object({ name: z.string().trim().min(1, 'Name the model').max(1000) })

export const localModelCommands = {
  /** Asks Hugging Face for the size of a model that is not here yet, and downloads nothing. */
  'localModel.status': { input: named, output: LocalModelStatus, unredacted: true },
} as const satisfies Record<string, Contract>

export const localModelStreams = {
  /** Downloads the model for as long as the stream is followed, resuming an earlier download if there is one. */
  'localModel.download': { input: named, output: LocalModelStatus, unredacted: true },
} as const satisfies Record<string, Contract>
