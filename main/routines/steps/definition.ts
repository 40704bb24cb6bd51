import type { ActionDefinition } from '#main/actions/definition'
import type { Action } from '#shared/model/actions'
import type { Description } from '#shared/model/descriptions'
import type { Parameter } from '#shared/model/routines'
import type { Step } from '#shared/model/steps'
import type { NamedValue } from '#shared/model/steps/kind'
import type { SignInStep } from '#shared/model/steps/sign-in'
import type { Expressions } from '../export/playwright/expressions.ts'
import type { Exit, Frame, Walk } from '../interpreter/position.ts'
import type { Findings } from '../interpreter/progress.ts'
import type { Stage, Task } from '../interpreter/task.ts'

/** What becomes of each sort of text in a procedure. A sort that is left out stays as it is. */
export interface Rewriter {
  /** What is typed, chosen, answered, looked for or asked. */
  text?: (text: string) => string
  address?: (address: string) => string
  file?: (path: string) => string
  /** Into which a file goes. Undefined leaves the step without one. */
  folder?: (folder: string) => string | undefined
  /** A key or a selector. */
  code?: (code: string) => string
  /** For what one text cannot say. It comes before the action's texts. */
  action?: (action: Action) => Action
  description?: (description: Description) => Description
}

/** A copy with those of these fields changed that are set. */
export function changed<Holder extends object, Key extends keyof Holder>(
  holder: Holder,
  keys: Key[],
  change: ((value: NonNullable<Holder[Key]>) => Holder[Key]) | undefined,
): Holder {
  const copy = { ...holder }
  for (const key of keys) if (change && holder[key]) copy[key] = change(holder[key])
  return copy
}

/** What a step is checked against before it is saved. */
export interface Surroundings {
  parameters: Parameter[]
  /** The inputs, and the values that earlier steps give. */
  values: NamedValue[]
  /** The steps around it, outermost first. */
  holders: Step[]
  /** The actions that programs have registered. */
  customActions: readonly ActionDefinition[]
}

/** What a step has at hand once its task is done. */
export interface Flow {
  frame: Frame
  findings: Findings
  /** Walks steps inside this one, in a frame that differs from its own as given. */
  run(
    steps: Step[],
    changes?: Partial<Pick<Frame, 'routine' | 'procedure' | 'scope' | 'newItem'>> & {
      item?: { index: number; count: number; label: string; startsAt: string }
    },
  ): Walk
}

/** `replaced`: it opens another, whichever the run is on. `any`: it can begin on a page that is not the expected one. */
export type PageUse = 'unused' | 'replaced' | 'any' | 'expected'

/** What a step that is a single action must bring about. The journal alone shows whether it has. */
export interface StepEffect {
  /** How many kinds of write it always sends. */
  writes: number
  /** What it may write is only a draft of what is typed. */
  savesDraft: boolean
  leavesPage: boolean
  /** As signing out does. */
  mayLeadToSignIn: boolean
}

export type SignIn = Pick<SignInStep, 'credential' | 'user' | 'steps' | 'landsOn'>

/** Where a step stands in a script for Playwright. */
export interface Exporting {
  write: Expressions
  /** Those of the whole routine. */
  all: Step[]
  /** The statements of steps that it holds. */
  linesOf(steps: Step[], write?: Expressions): string[]
  /** Ends the export, and names the step. */
  refuse(why: string): never
}

/** All that the engine knows about one kind of step. Its schema and its sentence are in `shared/model/steps`. */
export interface StepDefinition<Own extends Step> {
  /** Changes its own texts, and not those of the steps that it holds. All of them may hold `{{names}}`. */
  rewrite?(step: Own, rewriter: Rewriter): Own
  /** Those of its own texts that know the item of its list, as the steps inside it do. */
  textsOfItem?(step: Own): string[]
  /** What keeps it from being saved, beyond its schema and the names that it uses. */
  problems?(step: Own, surroundings: Surroundings): string[]

  /** Does it, and notes in the journal whatever it reads or decides. */
  task(step: Own, stage: Stage): Task
  /** Gives its value, or leaves its list. It goes only by its findings, since a resumed run calls it without the task. */
  after?(step: Own, flow: Flow): Exit | undefined | void
  /** In place of `after`, for a step that has the interpreter take other steps. */
  runs?(step: Own, flow: Flow): Walk

  /** The default is `expected`. */
  page?(step: Own): PageUse
  /** The element that must be there for it to begin. */
  target?(step: Own): Description | undefined
  /** Only for a step that is a single action. */
  effect?(step: Own): StepEffect
  /** Whether a step of several actions has come to its end, if its findings can tell. */
  hasEnded?(findings: Findings): boolean
  /** Whether a run that ends with it has had its ending checked. If this does not say, the step before it decides. */
  isTelling?(step: Own): boolean | undefined
  /** It changes nothing and gives no value. */
  onlyChecks?: true
  /** Only for a step that signs in: how a run that has been signed out does so again. */
  signIn?(step: Own): SignIn
  /** Whether the run may be signed in after it. */
  maySignIn?(step: Own, vault: { hasPasswords: boolean }): boolean
  /** Its actions are not known in advance, so the approval of one does not stand for the next run's. */
  choosesActions?: true
  needsModel?: true
  /** Why it cannot run on a worker, after "Step 3". */
  needsThisComputer?(step: Own): string | false | undefined

  /** Its statements in a script for Playwright. */
  playwright(step: Own, exporting: Exporting): string[]
  /** Why such a script needs somebody at its terminal, after "Step 3". */
  playwrightNeedsPerson?: string
}
