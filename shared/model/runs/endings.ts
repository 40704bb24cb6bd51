import type { ErrorKind } from '../../errors.ts'
import type { Ending, RunState } from '../runs.ts'

export type Finished = Extract<RunState, { phase: 'finished' }>

export const ENGINE_GONE = 'Wheelhouse closed before this run had ended.'

function ending(status: Ending['status'], details: Partial<Ending> = {}): Finished {
  return { phase: 'finished', status, verified: false, result: null, error: null, errorKind: null, ...details }
}

export const succeeded = (result: string | null): Finished => ending('succeeded', { result })
export const failed = (error: string, errorKind: ErrorKind = 'failed'): Finished =>
  ending('failed', { error, errorKind })
export const stopped = (): Finished => ending('stopped')
export const interrupted = (error: string, errorKind: ErrorKind = 'failed'): Finished =>
  ending('interrupted', { error, errorKind })
