/** A script's code in the page. Nobody can say what that does, so it counts as an action that changes the page. */

import { z } from 'zod'
import { ActionError, Unresponsive } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import { excessOfJson } from '#shared/commands/json-limits'
import { MESSAGE_CHARACTERS } from './limits.ts'
import { type CallAction, type Method, method, options, type Scene } from './method.ts'
import { ownAction } from './own-actions.ts'
import { learnSecrets } from './secrets.ts'

const Code = z.object({ code: z.string(), argument: z.unknown().optional() })
type Job = z.infer<typeof Code> & { most: number; hasSubject: boolean }

const ANSWER_MS = 500

/** Runs in the page, and is the only place where the code is evaluated. Null: the result is too long. */
async function inPage(subject: unknown, given?: unknown): Promise<string | null> {
  const { code, argument, most, hasSubject } = (given ?? subject) as Job
  // oxlint-disable-next-line no-eval -- this is what was asked for
  const made: unknown = globalThis.eval(/^(async\s+)?function\b/.test(code) ? `(${code})` : code)
  const value: unknown = typeof made === 'function' ? made(...(hasSubject ? [subject] : []), argument) : made
  const json: unknown = JSON.stringify({ value: await value })
  return typeof json === 'string' && json.length <= most ? json : null
}

/** Code that never yields would leave the page dead for the steps that follow. */
async function endIfSpinning({ tab }: Turn): Promise<void> {
  const cdp = await tab.cdp
  const timer = setTimeout(() => void cdp.send('Runtime.terminateExecution').catch(() => {}), ANSWER_MS)
  const answered = (): void => clearTimeout(timer)
  cdp.send('Runtime.evaluate', { expression: '0' }).then(answered, answered)
}

async function resultOf(turn: Turn, start: () => Promise<string | null>, timeoutMs: number): Promise<unknown> {
  turn.signal.throwIfAborted()
  turn.isUnsettled = true
  const json = await turn.wait(start(), timeoutMs).catch(async (error: unknown) => {
    if (error instanceof Unresponsive || turn.signal.aborted) await endIfSpinning(turn)
    throw error instanceof Unresponsive ? new ActionError('The code in the page did not end in time.') : error
  })
  const excess =
    json === null ? `It is past ${MESSAGE_CHARACTERS.toLocaleString('en')} characters.` : excessOfJson(json)
  if (json === null || excess) throw new ActionError(`The result is too large. ${excess}`)
  return z.object({ value: z.unknown().optional() }).parse(JSON.parse(json)).value
}

function evaluating(
  start: (scene: Scene, job: Job) => Promise<string | null>,
  { subject, isWait }: { subject?: 'one' | 'all'; isWait?: true } = {},
): Method {
  return method('act', [Code, options({})], async (scene, given): Promise<CallAction> => {
    if (subject === 'one') await scene.locator().waitFor({ state: 'attached', timeout: scene.timeout })
    const job = { ...given, most: MESSAGE_CHARACTERS, hasSubject: subject !== undefined }
    let value: unknown
    async function perform(turn: Turn): Promise<void> {
      await learnSecrets(turn)
      const look = (): Promise<unknown> => resultOf(turn, () => start(scene, job), scene.scriptMs)
      value = await (isWait ? turn.keepLooking(look, { forMs: scene.callMs }) : look())
      if (isWait && !value) throw new ActionError('Timeout: it did not come true in time.')
    }
    const sentence = isWait ? 'Wait for a condition in the page' : 'Run code in the page'
    return {
      parsed: ownAction({ type: 'evaluate', ...given }, { sentence, changes: 'page', perform }),
      isRepeatable: isWait,
      value: (turn) => learnSecrets(turn).then(() => value),
    }
  })
}

export const evaluations: Record<string, Method> = {
  'page.evaluate': evaluating(({ tab }, job) => tab.page.evaluate(inPage, job)),
  'page.waitForFunction': evaluating(({ tab }, job) => tab.page.evaluate(inPage, job), { isWait: true }),
  'locator.evaluate': evaluating(({ locator, timeout }, job) => locator().evaluate(inPage, job, { timeout }), {
    subject: 'one',
  }),
  'locator.evaluateAll': evaluating(({ locator }, job) => locator().evaluateAll(inPage, job), { subject: 'all' }),
}
