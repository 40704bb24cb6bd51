import { beforeAll, beforeEach } from 'vitest'
import { messageOf } from '#shared/errors'

/** Skips the suite's tests when `prepare` fails, or fails them under WHEELHOUSE_TEST_ALL=1. It may return a clean-up. */
export function needs(subject: string, prepare: () => Promise<(() => unknown) | void>, timeoutMs?: number) {
  let obstacle: string | undefined
  beforeAll(async () => {
    try {
      return await prepare()
    } catch (error) {
      if (process.env.WHEELHOUSE_TEST_ALL === '1') throw error
      obstacle = messageOf(error)
      console.warn(`Skipped the tests of ${subject}: ${obstacle}`)
      return undefined
    }
  }, timeoutMs)
  beforeEach(({ skip }) => skip(obstacle !== undefined, obstacle))
}
