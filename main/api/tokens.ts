import { createHmac } from 'node:crypto'
import { isSameToken, newToken } from '#main/base/loopback/guard'

/** What a token opens: everything, or the live view of one run. */
export interface Access {
  onlyRunId: string | null
  /** It can look at that run, and neither drive nor answer it. */
  onlyWatches?: true
}

export const FULL_ACCESS: Access = { onlyRunId: null }

/** One engine's tokens. They die with it. */
export class Tokens {
  readonly engine = newToken()

  /** The run's id, signed, so that nothing has to be kept for each run. */
  forRun(runId: string, right: 'drive' | 'watch' = 'drive'): string {
    return `${runId}_${createHmac('sha256', this.engine).update(`${right} ${runId}`).digest('hex').slice(0, 32)}`
  }

  accessOf(token: string): Access | null {
    if (isSameToken(token, this.engine)) return FULL_ACCESS
    const [runId = ''] = token.split('_')
    if (isSameToken(token, this.forRun(runId, 'watch'))) return { onlyRunId: runId, onlyWatches: true }
    return isSameToken(token, this.forRun(runId)) ? { onlyRunId: runId } : null
  }
}
