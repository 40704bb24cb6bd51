const MEGABYTE = 2 ** 20

export const MEMORY_BYTES = 128 * MEGABYTE
export const STACK_BYTES = MEGABYTE / 4
/** Of computing without a pause. It also ends a process whose engine has died. */
export const STRETCH_MS = 10_000
export const OUTPUT_CHARACTERS = 1_000_000
export const LOG_CHARACTERS = 200_000
export const LOG_LINES = 1000
/** Of all that a script asks at once, and of one answer to it. */
export const MESSAGE_CHARACTERS = 5_000_000
export const WAITING_CALLS = 1000

const count = (number: number): string => number.toLocaleString('en')

/** Why a script is stopped. Its process says so by its exit code, which needs no memory and cannot be lost. */
export const STOPS = {
  memory: { code: 70, reason: `It used more than its ${MEMORY_BYTES / MEGABYTE} MB of memory.` },
  stretch: { code: 71, reason: `It computed for ${STRETCH_MS / 1000} s without a pause, which is its time limit.` },
  log: {
    code: 72,
    reason: `It logged more than its limit of ${count(LOG_LINES)} lines or ${count(LOG_CHARACTERS)} characters.`,
  },
  message: { code: 73, reason: `It sent more than its limit of ${count(MESSAGE_CHARACTERS)} characters at once.` },
  stack: { code: 74, reason: 'Its calls or its data nest too deeply: the stack overflowed.' },
}
