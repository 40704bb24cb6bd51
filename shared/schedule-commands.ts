import type { Contract } from './contract.ts'

export const scheduleCommands = {} as const satisfies Record<string, Contract>

export const scheduleStreams = {} as const satisfies Record<string, Contract>
