import type { SessionReply } from '#shared/commands/sessions'
import { messageOf } from '#shared/errors'
import type { Action } from '#shared/model/actions'
import { type ListedWrite, listedWrite } from '#shared/model/runs/listed-writes'
import type { ShellBrowser } from './browser.ts'
import type { LoggedResult } from './log.ts'
import { failure, success } from './result.ts'
import { save } from './screenshots.ts'
import type { Step } from './step.ts'

/** How long a selector has to appear, unless `--timeout-ms` says. */
const SELECTOR_MS = 3000

export interface StepLimits {
  timeoutMs: number | undefined
  /** Aborts when nobody waits for the result any more. */
  gone?: AbortSignal
}

/** One step on its way through the engine's commands, and what is learnt on the way. */
class StepExecution {
  readonly fields: Record<string, unknown> = {}
  readonly news: string[] = []
  readonly writes: ListedWrite[] = []
  elements: number | undefined
  /** The engine's action, with its secrets hidden. */
  sent: Action | undefined
  readonly #browser: ShellBrowser
  readonly #limits: StepLimits

  constructor(browser: ShellBrowser, limits: StepLimits) {
    this.#browser = browser
    this.#limits = limits
  }

  async take(step: Step): Promise<void> {
    const { client } = this.#browser
    const { fields } = this
    switch (step.action) {
      case 'aria':
        this.elements = (fields.aria = await client.call('sessions.landmarks', this.#request())).length
        return
      case 'observe':
        fields.observation = await this.#observe()
        return
      case 'shot':
        fields.full_page = step.full ?? false
        return
      case 'click':
        fields.selector = step.selector
        await this.#act({ type: 'click', selector: step.selector })
        return
      case 'type':
        fields.selector = step.selector
        await this.#act({ type: 'type', selector: step.selector, text: step.text })
        return
      case 'scroll': {
        fields.y = step.y
        const { ref } = await client.call('sessions.scroller', this.#request())
        await this.#act({ type: 'scroll', y: step.y, ref })
        return
      }
      case 'do': {
        const observation = await this.#act(step.json)
        fields.observation = step.json.type === 'ask_person' ? await this.#observe() : observation
      }
    }
  }

  async picture(step: Step): Promise<void> {
    if (!step.destination) return
    const fullPage = step.action === 'shot' && step.full
    try {
      const { base64 } = await this.#browser.client.call('sessions.picture', { ...this.#request(), fullPage })
      Object.assign(this.fields, await save(base64, step.destination))
    } catch (error) {
      if (step.action === 'shot') throw error
      // The action is done, as when it has opened a dialog. Reported as failed, it would be done again.
      Object.assign(this.fields, { screenshot: null, screenshot_error: messageOf(error) })
    }
  }

  #request(): { runId: string; waitMs: null; timeoutMs: number | undefined } {
    this.#limits.gone?.throwIfAborted()
    return { runId: this.#browser.runId, waitMs: null, timeoutMs: this.#limits.timeoutMs }
  }

  async #observe(): Promise<string> {
    return this.#read(await this.#browser.client.call('sessions.observe', this.#request()))
  }

  async #act(action: Action): Promise<string> {
    const selectorMs = this.#limits.timeoutMs ?? SELECTOR_MS
    const answer = await this.#browser.client.call('sessions.act', { ...this.#request(), action, selectorMs })
    this.sent = answer.action
    if (answer.status === 'done') this.fields.report = answer.report
    return this.#read(answer)
  }

  #read({ status, report, news, page, writes }: SessionReply): string {
    this.writes.push(...writes.map(listedWrite))
    this.news.push(...news)
    if (status !== 'done') throw new Error(report)
    const observation = page?.observation ?? ''
    this.elements = observation.split('[ref=').length - 1
    return observation
  }
}

/** Never rejects: a step that fails has console errors too. */
export async function perform(browser: ShellBrowser, step: Step, limits: StepLimits): Promise<LoggedResult> {
  const { client, runId, viewport } = browser
  const execution = new StepExecution(browser, limits)
  const withdraw = (): void => void client.call('sessions.withdraw', { runId }).catch(() => {})
  limits.gone?.addEventListener('abort', withdraw)
  const { exit, line } = await execution
    .take(step)
    .then(() => execution.picture(step))
    .then(() => success({}), failure)
  limits.gone?.removeEventListener('abort', withdraw)

  // The step may have been the session's last.
  const { errors, count } = await client
    .call('sessions.consoleErrors', { runId })
    .catch(() => ({ errors: [], count: 0 }))
  const { fields, news, writes, elements, sent } = execution
  const heard = {
    ...(writes.length > 0 && { writes }),
    ...(news.length > 0 && { news }),
    console_errors: errors,
    console_error_count: count,
  }
  return {
    exit,
    line: { ...line, action: step.action, viewport, ...fields, ...heard },
    summary: `${elements === undefined ? '' : `elements:${elements} `}console_errors:${count}`,
    entered: sent && (step.action === 'do' ? { json: sent } : { text: sent.text }),
  }
}
