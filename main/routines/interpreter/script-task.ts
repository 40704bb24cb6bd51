import type { Result } from '#main/actions/pilot'
import type { Turn } from '#main/browser/turn'
import { OUTPUT_CHARACTERS } from '#main/scripts/limits'
import { permission } from '#main/scripts/own-actions'
import { Sandbox } from '#main/scripts/sandbox'
import { Script } from '#main/scripts/script'
import { redacted } from '#main/scripts/secrets'
import { excessOfJson, JSON_LIMITS } from '#shared/commands/json-limits'
import { SCRIPT_SECONDS, type ScriptStep, type Step } from '#shared/model/routines'
import { isSamePlace, writesOf } from '#shared/model/runs/events'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import { earlierSteps } from '../rewrite.ts'
import { Lost, type ScriptStage, type Stage, type Task, type Turnout } from './task.ts'

/** An output must still fit when it is inside an event inside a message. */
const OUTPUT_LIMITS = { depth: JSON_LIMITS.depth - 10, values: JSON_LIMITS.values / 2 }
const LONGEST_ERROR = 4000

function outputOf(step: Step, { events, place }: ScriptStage): unknown {
  if (step.kind === 'extract')
    return events.filter((event) => event.type === 'extract').findLast(({ name }) => name === step.as)?.value
  const outputs = events.filter((event) => event.type === 'output')
  return outputs.findLast(({ stepId, row }) => stepId === step.id && (row === undefined || row === place.row))?.value
}

/** Whether this script has been here before, and did something that may count twice. */
function hasActed({ events, place }: ScriptStage): boolean {
  const acts = events
    .filter((event) => event.type === 'intent')
    .filter(({ commits, action }) => commits ?? action.type === 'evaluate')
  return [...acts, ...writesOf(events).filter(mayHaveGoneThrough)].some((each) => isSamePlace(each.place, place))
}

/** Asks for leave to run a script, and then proposes its actions one by one. */
export class ScriptTask implements Task {
  readonly #step: ScriptStep
  readonly #stage: Stage
  #script: Script | undefined
  /** At how many origins the run was signed in when the script was let run. It asks again when there are more. */
  #permittedFor: number | undefined
  #isAsking = false

  constructor(step: ScriptStep, stage: Stage) {
    this.#step = step
    this.#stage = stage
  }

  async next(turn: Turn): Promise<Turnout> {
    const { scripts } = this.#stage
    for (;;) {
      this.#isAsking = this.#permittedFor !== scripts.signedInAt().length
      if (this.#isAsking)
        return {
          parsed: permission(this.#step.code, this.#script ? 'continue' : hasActed(scripts) ? 'restart' : 'start'),
        }
      const turnout = await (this.#script ??= this.#start()).advance(turn)
      if (!turnout) continue
      if ('definition' in turnout) return { parsed: turnout }
      this.close()
      if ('json' in turnout) return this.#keep(turn, turnout.json)
      const words = turn.workspace.redactor.text(turnout.error.slice(0, 2 * LONGEST_ERROR)).slice(0, LONGEST_ERROR)
      throw new Lost(turnout.line === null ? words : `${words} (line ${turnout.line})`)
    }
  }

  async hear(turn: Turn, result: Result): Promise<undefined> {
    if (!this.#isAsking) await this.#script?.hear(turn, result)
    else if ('error' in result) throw new Lost(result.error.message)
    else this.#permittedFor = this.#stage.scripts.signedInAt().length
    return undefined
  }

  noteWithheld(): void {
    this.#script?.noteWithheld()
  }

  isStillToDo(): true | undefined {
    return this.#script?.isInDoubt ? undefined : true
  }

  close(): void {
    this.#script?.stop()
    this.#script = this.#permittedFor = undefined
  }

  #start(): Script {
    const { id: stepId, code, maxSeconds = SCRIPT_SECONDS } = this.#step
    const { scripts, values } = this.#stage
    const outputs = earlierSteps(scripts.steps, stepId).map((step) => JSON.stringify(outputOf(step, scripts) ?? null))
    const sandbox = new Sandbox(scripts.host, code, (line) => this.#stage.note({ type: 'log', stepId, ...line }))
    return new Script(sandbox, { outputs, params: values, env: scripts.env }, maxSeconds)
  }

  #keep({ workspace }: Turn, json: string): Task[] {
    const excess =
      json.length > OUTPUT_CHARACTERS
        ? `Its limit is ${OUTPUT_CHARACTERS.toLocaleString('en')} characters.`
        : excessOfJson(json, OUTPUT_LIMITS)
    if (excess) throw new Lost(`The script's output is too large. ${excess}`)
    this.#stage.note({
      type: 'output',
      ...this.#stage.scripts.place,
      value: redacted(JSON.parse(json), workspace.redactor),
    })
    return []
  }
}
