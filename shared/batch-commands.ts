import type { Contract } from './contract.ts'

export const batchCommands = {} as const satisfies Record<string, Contract>

export const batchStreams = {} as const satisfies Record<string, Contract>
