import type { InputOf } from '#shared/commands'
import type { Client } from '#shared/commands/client'
import { approvalOfProgram } from '#shared/commands/sessions'
import { kindOf, messageOf } from '#shared/errors'
import { type RunState, statusOf, type Viewport } from '#shared/model/runs'
import { heldLines, section } from '../runs/change-lines.ts'
import { optionsOf } from '../runs/run-request.ts'
import { oneLine, printable } from '../terminal/terminal.ts'
import type { OpeningFlags } from './flags.ts'
import { NotPossible } from './result.ts'

type OpenRequest = InputOf<'sessions.open'>

/** Throws on bad usage, before an engine is started. */
export function openRequestOf(name: string, flags: OpeningFlags): OpenRequest {
  const { url, viewport, login, approve } = flags
  return {
    ...optionsOf({ login, allowOrigin: flags['allow-origin'], allowFile: flags['allow-file'] }),
    ...approvalOfProgram(approve, login !== undefined),
    url,
    browser: { kind: 'hidden', viewport },
    client: { name: name.slice(0, 100), isLimited: false },
    timeoutMs: flags['timeout-ms'],
    endsWithClient: true,
  }
}

/** For `.catch` on all that leads up to the start page. */
export function notPossible(error: unknown): never {
  throw kindOf(error) === 'usage' ? error : new NotPossible(messageOf(error))
}

function describeWait(state: RunState): string {
  if (state.phase === 'needs_approval')
    return section(
      `Waiting for the operator to approve: ${state.sentence}. ${state.reason}`,
      heldLines(state.writes ?? [], state.repeats),
    )
  if (state.phase === 'needs_person') return oneLine(`Waiting for the person: ${state.reason}`)
  return state.phase === 'paused' ? 'Waiting for the operator to resume.' : 'Waiting for the person to hand back.'
}

/** The engine's session behind a command of the shell form, followed for as long as it lives. */
export class ShellBrowser {
  readonly client: Client
  readonly runId: string
  readonly watchEndpoint: string
  readonly viewport: Viewport
  /** Resolves when its run has finished, or its engine has gone. */
  readonly ended: Promise<void>
  #wait: string | undefined
  #onWait: ((text: string) => void) | undefined

  private constructor(client: Client, started: { runId: string; watchEndpoint: string }, viewport: Viewport) {
    this.client = client
    this.runId = started.runId
    this.watchEndpoint = started.watchEndpoint
    this.viewport = viewport
    this.ended = this.#follow().catch(() => {})
  }

  static async open(client: Client, opening: OpenRequest, viewport: Viewport): Promise<ShellBrowser> {
    return new ShellBrowser(client, await client.call('sessions.open', opening), viewport)
  }

  /** Runs the work, and calls `onWait` with the reason whenever it waits for the operator. */
  async attend<Result>(onWait: (text: string) => void, work: () => Promise<Result>): Promise<Result> {
    this.#onWait = onWait
    if (this.#wait) onWait(this.#wait)
    return work().finally(() => (this.#onWait = undefined))
  }

  async close(): Promise<void> {
    await this.client.call('sessions.close', { runId: this.runId }).catch(() => {})
  }

  async #follow(): Promise<void> {
    const where = `The operator answers in the Wheelhouse window, or with: wheelhouse runs view ${this.runId}`
    for await (const events of this.client.watch('runs.events', { runId: this.runId })) {
      const state = events.findLast((event) => event.type === 'state')?.state
      if (!state) continue
      this.#wait = statusOf(state) === 'waiting' ? `${printable(describeWait(state))}\n${where}` : undefined
      if (this.#wait) this.#onWait?.(this.#wait)
    }
  }
}
