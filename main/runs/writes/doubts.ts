import type { Pilot } from '#main/actions/pilot'
import type { RunState } from '#shared/model/runs'
import type { Finished } from '#shared/model/runs/endings'
import type { Write } from '#shared/model/runs/writes'
import { valuesInBrief } from '#shared/text/change-words'
import type { StepRecord } from '../core/steps/step-record.ts'
import type { WriteRecord } from './write-record.ts'

export interface DoubtsOptions {
  steps: StepRecord
  writes: WriteRecord
  pilot: Pilot
  /** Whether the run waits for the operator's word on a write, and does not simply fail. */
  isAttended: () => boolean
  hasAgent: boolean
}

const LONGEST_VALUES = 400

function askAbout(writes: Write[]): RunState {
  const sentences = [...new Set(writes.map(({ sentence }) => sentence))].join('; ')
  const values = valuesInBrief(writes.flatMap((write) => write.values)).slice(0, LONGEST_VALUES)
  const cause = writes[0]?.reason ?? 'The run was cut off before the site had answered.'
  const reason = `Did it go through? ${sentences}${values && ` (${values})`}. ${cause} Check on the site, and say whether it did. If it did not, it may be sent again.`
  return { phase: 'needs_person', cause: 'doubt', reason, writes }
}

/** What may or may not have gone through. The run does nothing more until the operator has said which. */
export class Doubts {
  readonly #options: DoubtsOptions
  /** The writes that the operator has been asked about. */
  #asked: Write[] = []
  /** The ending that waits for the answer. */
  #ending: Finished | undefined

  constructor(options: DoubtsOptions) {
    this.#options = options
  }

  /** The state in which the run stays for as long as something is in doubt, or the ending that was waiting for that. */
  state(): RunState | undefined {
    const { steps, writes, isAttended } = this.#options
    if (this.#asked.length === 0) this.#asked = writes.inDoubt({ isAttended: isAttended() })
    if (this.#asked.length > 0) return askAbout(this.#asked)
    const ending = this.#ending
    this.#ending = undefined
    return steps.doubt ?? ending
  }

  /** What a run that means to end well comes to. */
  beforeEnding(ending: Finished): RunState {
    const { writes, isAttended } = this.#options
    this.#asked = [
      ...new Map(
        [...writes.inDoubt({ isAttended: isAttended() }), ...writes.perhapsMended()].map((each) => [each.id, each]),
      ).values(),
    ]
    if (this.#asked.length === 0) return this.qualify(ending)
    this.#ending = ending
    return askAbout(this.#asked)
  }

  qualify(ending: Finished): Finished {
    return this.#options.writes.qualify(ending, this.#options)
  }

  /** False when nothing is in doubt. */
  settle(happened: boolean): boolean {
    const { steps, writes, pilot } = this.#options
    const asked = this.#asked.splice(0)
    writes.settle(asked, happened)
    const [last] = asked.slice(-1)
    if (!steps.settleDoubt(happened)) {
      if (!last) return false
      steps.addNews(`The operator says that this ${happened ? 'took' : 'did not take'} effect: ${last.sentence}`, {
        isFailure: !happened,
      })
    }
    if (!this.#ending) pilot.noteSettled?.(happened)
    return true
  }
}
