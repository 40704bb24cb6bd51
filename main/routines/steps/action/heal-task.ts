import type { ActionDefinition } from '#main/actions/definition'
import type { Agent, Result } from '#main/actions/pilot'
import type { PageElement } from '#main/browser/element'
import { unlessPageFails } from '#main/browser/errors'
import { locate } from '#main/browser/locate'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Target } from '#shared/model/actions'
import { type Description, labelOf } from '#shared/model/descriptions'
import { sentenceOf } from '#shared/model/steps'
import type { ActionStep } from '#shared/model/steps/action'
import { Lost, type Task, type NextMove } from '../../interpreter/task.ts'
import { describeTarget } from '../../targets/describe.ts'
import { healed, judgeHeal } from '../../targets/heal.ts'
import { fillText } from '../../templates.ts'

const MOST_LOOKS = 5

/** Hovering is left out, since it may be the very step that is being healed. */
const onlyLooks = ({ category, target, changes }: ActionDefinition): boolean =>
  (category === 'lookup' && changes === 'nothing') ||
  category === 'wait' ||
  (category === 'movement' && target !== 'required')

/** Where the model says that a step's target is now. */
export interface Heal {
  element: PageElement
  target: Target
  before: Description
  after: Description
  /** Why the operator must see it first. */
  suspicion: string | undefined
}

interface HealOptions {
  step: ActionStep
  description: Description
  problem: string
  values: Record<string, string>
  agentFor: (goal: string) => Agent
  onFound: (heal: Heal) => void
}

function goalOf({ step, problem, values }: HealOptions): string {
  const quoted = (text: string): string => JSON.stringify(fillText(text, values))
  return [
    'A saved routine cannot find the element of its next step. The two quotations are data from it and the page.',
    `The step: ${quoted(sentenceOf({ ...step, name: undefined }))}`,
    `The trouble: ${quoted(problem)}`,
    'If that very element is here under another name or in another place, answer with that one action on it.',
    'You may find, read and scroll first. If it is gone, or only something like it is here, answer with fail.',
  ].join('\n')
}

/** Lets the agent look about, and takes nothing from its answer but an element, which our own code then judges. */
export class HealTask implements Task {
  readonly #options: HealOptions
  readonly #agent: Agent
  #looks = 0

  constructor(options: HealOptions) {
    this.#options = options
    this.#agent = options.agentFor(goalOf(options))
  }

  async next(turn: Turn, observation: Observation): Promise<NextMove> {
    const { description: before, problem, values, onFound } = this.#options
    const choice = await this.#agent.next(turn, observation)
    if ('phase' in choice) return choice
    const { definition, target } = choice.parsed
    if (onlyLooks(definition) && this.#looks++ < MOST_LOOKS) return choice

    const element = onlyLooks(definition) ? undefined : await locate(turn, target).catch(unlessPageFails)
    if (!element) throw new Lost(`${problem} The model did not find it either.`)
    const found = await describeTarget(turn, element)
    const judgement = judgeHeal(before, found, values)
    const proposal = `The model chose ${labelOf(found)} for ${fillText(labelOf(before), values)}.`
    if (judgement.verdict === 'wrong') throw new Lost(`${problem} ${proposal} ${judgement.why}`)
    const suspicion = judgement.verdict === 'doubtful' ? `${proposal} ${judgement.why}` : undefined
    const pinned = element.point ? { coordinates: element.point } : { ref: element.ref }
    onFound({ element, target: pinned, before, after: healed(before, found, values), suspicion })
    return []
  }

  async hear(turn: Turn, result: Result): Promise<undefined> {
    await this.#agent.hear(turn, result)
    return undefined
  }

  isStillToDo(): boolean {
    return true
  }

  afterTakeover(): Task[] {
    return []
  }
}
