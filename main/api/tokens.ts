import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto'

/** What a token opens: everything, or the live view of one run. */
export interface Access {
  onlyRunId: string | null
}

export const FULL_ACCESS: Access = { onlyRunId: null }

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

/** Takes the same time wherever the two differ, and whatever their lengths. */
const isSame = (a: string, b: string): boolean => timingSafeEqual(digest(a), digest(b))

/** One engine's tokens. They die with it. */
export class Tokens {
  readonly engine = randomBytes(32).toString('base64url')

  /** The run's id, signed, so that nothing has to be kept for each run. */
  forRun(runId: string): string {
    return `${runId}_${createHmac('sha256', this.engine).update(runId).digest('hex').slice(0, 32)}`
  }

  accessOf(token: string): Access | null {
    if (isSame(token, this.engine)) return FULL_ACCESS
    const [runId = ''] = token.split('_')
    return isSame(token, this.forRun(runId)) ? { onlyRunId: runId } : null
  }
}
