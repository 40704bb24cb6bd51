import type { Result } from '#main/actions/pilot'
import type { Turn } from '#main/browser/turn'
import { OUTPUT_CHARACTERS } from '#main/scripts/limits'
import { permission } from '#main/scripts/own-actions'
import { Sandbox } from '#main/scripts/sandbox'
import { Script } from '#main/scripts/script'
import { redacted } from '#main/scripts/secrets'
import { excessOfJson, JSON_LIMITS } from '#shared/commands/json-limits'
import { isSamePlace } from '#shared/model/places'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import { pathTo, stepsBefore } from '#shared/model/steps'
import { SCRIPT_SECONDS, type ScriptStep } from '#shared/model/steps/script'
import { jsonOfValue, labelOfValue, textOf } from '#shared/model/values'
import { placeIn } from '../../interpreter/position.ts'
import { Lost, type Stage, type Task, type NextMove } from '../../interpreter/task.ts'

/** An output must still fit when it is inside an event inside a message. */
const OUTPUT_LIMITS = { depth: JSON_LIMITS.depth - 10, values: JSON_LIMITS.values / 2 }
const LONGEST_ERROR = 4000

/** Those of the steps that a script counts its orders by. */
function earlierOutputs(id: string, { frame: { procedure, within }, progress }: Stage): unknown[] {
  const depthOf = (stepId: string): number => pathTo(procedure.steps, stepId).length
  return stepsBefore(procedure.steps, id).map((step) => {
    const shared = within.slice(0, within.length - depthOf(id) + depthOf(step.id))
    const { extract, output } = progress.at(placeIn({ within: shared }, step.id))
    return (extract ?? output)?.value ?? null
  })
}

/** Whether this script has been here before, and did something that may count twice. */
function hasActed({ progress, place }: Stage): boolean {
  const intents = progress.milestones.flatMap((each) => (each.type === 'attempt' ? each.intent : []))
  return (
    progress.writesAt(place).some(mayHaveGoneThrough) ||
    intents.some(({ commits, action, place: at }) => (commits ?? action.type === 'evaluate') && isSamePlace(at, place))
  )
}

/** Asks for permission to run a script, and then proposes its actions one by one. */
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

  async next(turn: Turn): Promise<NextMove> {
    const { scripting } = this.#stage
    for (;;) {
      this.#isAsking = this.#permittedFor !== scripting.signedInAt().length
      if (this.#isAsking)
        return {
          parsed: permission(this.#step.code, this.#script ? 'continue' : hasActed(this.#stage) ? 'restart' : 'start'),
        }
      const move = await (this.#script ??= this.#start(turn)).advance(turn)
      if (!move) continue
      if ('definition' in move) return { parsed: move }
      this.close()
      if ('json' in move) return this.#keep(turn, move.json)
      const words = turn.workspace.redactor.text(move.error.slice(0, 2 * LONGEST_ERROR)).slice(0, LONGEST_ERROR)
      throw new Lost(move.line === null ? words : `${words} (line ${move.line})`)
    }
  }

  async hear(turn: Turn, result: Result): Promise<undefined> {
    if (!this.#isAsking) await this.#script?.hear(turn, result)
    else if ('error' in result) throw new Lost(result.error.message)
    else this.#permittedFor = this.#stage.scripting.signedInAt().length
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

  #start({ workspace: { redactor } }: Turn): Script {
    const { id: stepId, code, maxSeconds = SCRIPT_SECONDS } = this.#step
    const { scripting, frame } = this.#stage
    const asJson = (value: unknown): string => JSON.stringify(redacted(value, redactor))
    const { given, own } = frame.scope
    const sandbox = new Sandbox(scripting.host, code, (line) => this.#stage.note({ type: 'log', stepId, ...line }))
    const givens = {
      outputs: earlierOutputs(stepId, this.#stage).map(asJson),
      params: Object.fromEntries(
        Object.entries(given).flatMap(([name, value]) =>
          textOf(value) === undefined ? [] : [[name, labelOfValue(value)]],
        ),
      ),
      values: asJson(jsonOfValue({ type: 'record', fields: { ...own, ...given } })),
      env: scripting.env,
    }
    return new Script(sandbox, givens, maxSeconds)
  }

  #keep({ workspace }: Turn, json: string): Task[] {
    const excess =
      json.length > OUTPUT_CHARACTERS
        ? `Its limit is ${OUTPUT_CHARACTERS.toLocaleString('en')} characters.`
        : excessOfJson(json, OUTPUT_LIMITS)
    if (excess) throw new Lost(`The script's output is too large. ${excess}`)
    this.#stage.note({
      type: 'output',
      ...this.#stage.place,
      value: redacted(JSON.parse(json), workspace.redactor),
    })
    return []
  }
}
