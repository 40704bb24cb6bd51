import type { BrowserSession, BrowserShot } from '#main/browser/browser-session'
import { NotDriving } from '#main/browser/driver'
import type { SessionReply } from '#shared/commands/sessions'
import { WheelhouseError } from '#shared/errors'
import { FollowedRun } from './activity.ts'
import type { Action, Session } from './api.ts'

interface Request {
  runId: string
  waitMs: null
}

function done(answer: SessionReply): SessionReply {
  if (answer.status !== 'done') throw new WheelhouseError('failed', answer.report)
  return answer
}

/** A run whose every step comes from this program. */
export class ProgramSession extends FollowedRun implements Session {
  automationEndpoint: string | undefined

  async click({ x, y, button, clicks }: Parameters<BrowserSession['click']>[0]): Promise<void> {
    await this.act({ type: 'click', coordinates: { x, y }, button, clicks })
  }

  async type(text: string): Promise<void> {
    await this.act({ type: 'type', text })
  }

  async press({ key, times }: Parameters<BrowserSession['press']>[0]): Promise<void> {
    await this.act({ type: 'press', key, times })
  }

  async screenshot(): Promise<BrowserShot> {
    const format = 'png'
    const { base64, width, height } = await this.#asAgent((run) =>
      this.client.call('sessions.picture', { ...run, format }),
    )
    return { data: Buffer.from(base64, 'base64'), format, width, height }
  }

  async act(action: Action): Promise<string> {
    const { report, page } = done(await this.#asAgent((run) => this.client.call('sessions.act', { ...run, action })))
    // The results of `find` and `read` are part of the next observation.
    return page && (action.type === 'find' || action.type === 'read') ? page.observation : report
  }

  async observe(): Promise<string> {
    const { page } = done(await this.#asAgent((run) => this.client.call('sessions.observe', run)))
    if (!page) throw new NotDriving('agent')
    return page.observation
  }

  async openAutomationEndpoint(): Promise<string> {
    const { automationEndpoint } = await this.client.call('runs.openAutomationEndpoint', { runId: this.id })
    return (this.automationEndpoint = automationEndpoint)
  }

  protected override askToEnd(): Promise<unknown> {
    return this.client.call('sessions.close', { runId: this.id })
  }

  /** Waits through an approval or a pause, and not through a takeover, after which the engine drops the step. */
  async #asAgent<Answer>(send: (request: Request) => Promise<Answer>): Promise<Answer> {
    if (this.isOver) throw new WheelhouseError('usage', 'This session has ended.')
    if (this.driver === 'person') throw new NotDriving('agent')
    return new Promise((resolve, reject) => {
      const stopListening = this.changes.listen(() => this.driver === 'person' && reject(new NotDriving('agent')))
      void send({ runId: this.id, waitMs: null }).then(resolve, reject).finally(stopListening)
    })
  }
}
