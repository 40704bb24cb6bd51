import type { Plan } from '#main/actions/perform'
import type { Turn } from '#main/browser/turn'
import { placeholdersIn } from '#main/secrets/placeholders'
import type { Redactor } from '#main/secrets/redactor'
import type { StepTerms } from '#main/writes/permissions'
import { type Cause, type Inspected, type SortingContext, stagesAfter } from '#main/writes/sorting'
import { TypedTexts } from '#main/writes/typed-texts'
import type { Typed } from '#main/writes/values'
import type { Stake } from '#shared/model/runs/writes'
import type { Intent } from '../core/steps/resume-state.ts'

const MOST_REMEMBERED = 100
/** A sign-in goes on for this many steps after its last sign: a password, a tick, a button. */
const SIGN_IN_STEPS = 3
const CHOICE_ROLE = /^(checkbox|radio|switch|option|combobox)$/

/** A step, as the cause of writes. */
export interface CausingStep extends Cause, StepTerms, Pick<Intent, 'step' | 'sentence' | 'action' | 'box' | 'place'> {
  /** When it began, in milliseconds since 1970. */
  since: number
  /** The stakes that the operator has said yes to. With that, the step's other writes go ahead too. */
  approved?: Set<Stake | undefined>
  /** The operator has not let its write go, so neither do the page's next tries. */
  isRejected?: true
  /** It stands for a takeover. */
  isPersons?: true
}

type Entered = Typed & { by: CausingStep; isShown(): boolean; wasSent?: true }

/** What a run has lately done to its pages, by which a request is traced to the step that caused it. */
export class WriteCauses {
  /** All that was typed, even long ago. */
  readonly typed: TypedTexts
  #steps: CausingStep[] = []
  #entered: Entered[] = []
  /** The latest step that worked a tick or a list, until a write has carried that. */
  #choiceStep: CausingStep | undefined
  #signsInUntil = 0
  #signInStages: SortingContext['signInStages'] = []

  constructor(redactor: Redactor) {
    this.typed = new TypedTexts(redactor)
  }

  get last(): CausingStep | undefined {
    return this.#steps.at(-1)
  }

  /** The texts that the run has entered. */
  get texts(): string[] {
    return this.#entered.map(({ text }) => text)
  }

  begin(
    turn: Turn,
    intent: Intent,
    { definition, action, element, stakes }: Plan,
    terms: Omit<StepTerms, 'control' | 'subject'>,
  ): CausingStep {
    // The page's script goes on from the step that opened the dialog, but what it sends now is this step's doing.
    const since = turn.tab.prompts.isBlocking ? (this.last?.since ?? Date.now()) : Date.now()
    const isLink = stakes.leadsTo !== undefined && element?.facts.role !== 'button'
    const { step: number, sentence, box, place } = intent
    const text = action.text ?? action.option
    const control = stakes.control ?? ''
    const subject = control || (typeof text === 'string' ? sentence.replace(JSON.stringify(text), '…') : sentence)
    const chooses = action.type === 'choose'
    const isTyping = definition.category === 'typing' || chooses
    const turnsPages = definition.category === 'reading'
    const step = {
      ...terms,
      step: number,
      sentence,
      action,
      box,
      place,
      since,
      control,
      subject,
      isLink,
      isTyping,
      chooses,
      turnsPages,
    }
    this.#steps = [...this.#steps, step].slice(-MOST_REMEMBERED)

    if (definition.category === 'choice' || CHOICE_ROLE.test(element?.facts.role ?? '')) this.#choiceStep = step
    this.typed.noteStep(typeof action.text === 'string' ? action.text : '')

    const placeholders = placeholdersIn(String(text))
    if (placeholders.some(({ field }) => field === 'username')) this.#expectSignIn('username', 'password', 'code')
    else if (isLink || stakes.opens !== undefined) this.#signsInUntil = 0
    if (typeof text === 'string' && placeholders.length === 0) {
      const document = element?.document ?? turn.tab.document
      const entered = { label: element?.facts.name ?? '', text, by: step, isShown: () => document?.isAlive ?? false }
      this.#entered = [...this.#entered, entered].slice(-MOST_REMEMBERED)
    }
    return step
  }

  noteTakeover(): void {
    const { step = 0 } = this.last ?? {}
    const nothing = {
      sentence: '',
      action: { type: 'takeover' },
      box: null,
      control: '',
      subject: '',
      isLink: false,
      isMarked: false,
    }
    this.#steps.push({ ...nothing, step, since: Date.now(), isPersons: true })
  }

  /** A username is no text of ours to look for in what the site sends from now on. */
  noteSignIn(inspected: Inspected): void {
    const { carried } = inspected
    this.#expectSignIn(...stagesAfter(inspected))
    this.#entered = this.#entered.filter((each) => !carried.includes(each))
  }

  noteSent({ carried, hasChoice }: Inspected): void {
    if (hasChoice) this.#choiceStep = undefined
    this.#signsInUntil = 0
    for (const each of this.#entered) if (carried.includes(each)) each.wasSent = true
  }

  contextWith(spentUrls: ReadonlySet<string>): SortingContext {
    return {
      causeAt: (actedAt) => this.#stepAt(actedAt),
      // Once it is stored and its page has gone, other pages may well send it about by themselves.
      typed: this.#entered.filter((each) => !each.wasSent || each.isShown()),
      signInStages: (this.last?.step ?? 1) <= this.#signsInUntil ? this.#signInStages : [],
      spentUrls,
    }
  }

  /** What a page sends by itself with our text or our choice in it is the doing of the step that entered that. */
  stepOf({ sender: { actedAt }, carried, hasChoice }: Inspected): CausingStep | undefined {
    const step = actedAt === null ? undefined : this.#stepAt(actedAt)
    return (
      step ?? this.#entered.findLast((each) => carried.includes(each))?.by ?? (hasChoice ? this.#choiceStep : undefined)
    )
  }

  #expectSignIn(...stages: SortingContext['signInStages']): void {
    this.#signsInUntil = (this.last?.step ?? 0) + SIGN_IN_STEPS
    this.#signInStages = stages
  }

  #stepAt(actedAt: number): CausingStep | undefined {
    // Both clocks are coarse.
    return this.#steps.findLast(({ since }) => since <= actedAt + 2) ?? this.#steps[0]
  }
}
