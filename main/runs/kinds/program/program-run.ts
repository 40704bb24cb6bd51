import { NotDriving } from '#main/browser/driver'
import type { ConsoleErrors } from '#main/browser/tabs/console-errors'
import type { Turn } from '#main/browser/turn'
import type { Redactor } from '#main/secrets/redactor'
import type { RunState } from '#shared/model/runs'
import { Run } from '../../core/run.ts'
import type { RunServices, RunSetup } from '../../core/run-setup.ts'
import { ProgramPilot } from './program-pilot.ts'
import { ProgramSession, type SessionRun } from './program-session.ts'

/** A program sends one step at a time, toward a goal that only it knows. */
export class ProgramRun extends Run<ProgramPilot> implements SessionRun {
  readonly requests: ProgramSession

  constructor(setup: RunSetup, services: RunServices, idleMs: number) {
    super(setup, services, {
      createPilot: (parts) => new ProgramPilot({ ...parts, idleMs }),
      // A program is told of a write in doubt, and looks for itself.
      isAttended: false,
      cannotResume: true,
      onConsoleError: (pilot, text) => pilot.consoleErrors.note(text),
    })
    this.requests = new ProgramSession(this, this.parts.pilot, services.customActions)
  }

  get consoleErrors(): ConsoleErrors {
    return this.parts.pilot.consoleErrors
  }

  get redactor(): Redactor {
    return this.parts.redactor
  }

  withdrawStep(onWithdrawn: () => void): Promise<void> {
    return this.commands.add(() => {
      const { approvals, notify, spec } = this.parts
      if (this.state.phase !== 'needs_approval' || !approvals.lapse()) return
      notify(`${spec.client?.name} has withdrawn this: ${this.state.sentence}`)
      onWithdrawn()
    })
  }

  async abandonStep(): Promise<void> {
    if (this.state.phase === 'needs_approval') return
    return this.commands.interrupt(() => {
      if (this.state.phase === 'running') this.drive()
    })
  }

  saveLogin(name: string): Promise<void> {
    return this.commands.add(async () => {
      if (this.state.phase === 'takeover') throw new NotDriving('agent')
      await this.parts.login.saveForClient(name, (await this.parts.browser.open()).workspace.tabs)
    })
  }

  /** A program spends most of its time thinking, and so takes no slot and is not on the clock. */
  protected override async startWork(): Promise<void> {
    this.enter({ phase: 'running' })
  }

  /** A program sees the sign-in page, and says for itself whether it needs the person. */
  protected override async checkSignIn(turn: Turn): Promise<undefined> {
    await super.checkSignIn(turn)
  }

  protected override enter(state: RunState): void {
    super.enter(state)
    this.parts.pilot.changes.notify()
  }
}
