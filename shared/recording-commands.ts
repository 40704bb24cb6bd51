import type { Contract } from './contract.ts'

export const recordingCommands = {} as const satisfies Record<string, Contract>

export const recordingStreams = {} as const satisfies Record<string, Contract>
