/** The kinds of step, and the tree that they make. */

import { z } from 'zod'
import { actionKind, ActionStep } from './steps/action.ts'
import { callKind, CallStep } from './steps/call.ts'
import { checkKind, CheckStep } from './steps/check.ts'
import { extractKind, ExtractStep } from './steps/extract.ts'
import { forEachKind, type ForEachStep, type ForEachStepInput, forEachStepOf, repeatStepOf } from './steps/for-each.ts'
import { goalKind, GoalStep } from './steps/goal.ts'
import { ifKind, type IfStep, type IfStepInput, ifStepOf } from './steps/if.ts'
import { keepFileKind, KeepFileStep } from './steps/keep-file.ts'
import { BRANCH_FIELDS, CLOCK_VALUES, type NamedValue, type StepKind } from './steps/kind.ts'
import { personKind, PersonStep } from './steps/person.ts'
import { readPdfKind, ReadPdfStep } from './steps/read-pdf.ts'
import { scriptKind, ScriptStep } from './steps/script.ts'
import { setKind, SetStep } from './steps/set.ts'
import { signInKind, SignInStep } from './steps/sign-in.ts'
import { skipKind, SkipStep } from './steps/skip.ts'
import { stopKind, StopStep } from './steps/stop.ts'
import { tellKind, TellStep } from './steps/tell.ts'
import { writeKind, WriteStep } from './steps/write.ts'

/** In one routine, with those that other steps hold. */
export const MAX_STEPS = 1000
/** How many steps can be around a step. */
export const MAX_NESTING = 8

/** Those that cannot hold steps of any kind, and so need not refer to `Step`. */
const FLAT = [
  ActionStep,
  SignInStep,
  ScriptStep,
  PersonStep,
  GoalStep,
  ExtractStep,
  CheckStep,
  KeepFileStep,
  ReadPdfStep,
  SetStep,
  WriteStep,
  TellStep,
  SkipStep,
  StopStep,
  CallStep,
] as const

export type Step = z.output<(typeof FLAT)[number]> | IfStep | ForEachStep
export type StepInput = z.input<(typeof FLAT)[number]> | IfStepInput | ForEachStepInput
export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>

export type Steps = z.ZodType<Step[], StepInput[]>
export const Steps: Steps = z.array(z.lazy(() => Step)).max(MAX_STEPS)

export const Step: z.ZodType<Step, StepInput> = z.discriminatedUnion('kind', [
  ...FLAT,
  ifStepOf(Steps),
  forEachStepOf(Steps),
  repeatStepOf(Steps),
])

const KINDS: { [Kind in Step['kind']]: StepKind<StepOf<Kind>> } = {
  action: actionKind,
  sign_in: signInKind,
  script: scriptKind,
  person: personKind,
  goal: goalKind,
  extract: extractKind,
  check: checkKind,
  keep_file: keepFileKind,
  read_pdf: readPdfKind,
  if: ifKind,
  for_each: forEachKind,
  set: setKind,
  write: writeKind,
  tell: tellKind,
  skip: skipKind,
  stop: stopKind,
  call: callKind,
}

export const kindOfStep = ({ kind }: Pick<Step, 'kind'>): StepKind<Step> => KINDS[kind]

/** What a step does, in words, whatever name it has been given. */
export const sentenceOf = (step: Step): string => kindOfStep(step).sentence(step)

/** One list of steps that a step holds. */
export interface Branch {
  field: (typeof BRANCH_FIELDS)[number]
  steps: Step[]
}

export function branchesOf(step: Step): Branch[] {
  const holder: Pick<Step, 'kind'> & Partial<Record<Branch['field'], Step[]>> = step
  return (kindOfStep(step).holds ?? []).map((field) => ({ field, steps: holder[field] ?? [] }))
}

export const childrenOf = (step: Step): Step[] => branchesOf(step).flatMap(({ steps }) => steps)

/** A copy with each of its lists of steps changed. */
export function withBranches<Own extends Step>(
  step: Own,
  change: (steps: Step[], field: Branch['field']) => Step[],
): Own {
  return { ...step, ...Object.fromEntries(branchesOf(step).map(({ field, steps }) => [field, change(steps, field)])) }
}

/** Each step, followed by those that it holds. */
export function allSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => [step, ...allSteps(childrenOf(step))])
}

export function stepsOfKind<Kind extends Step['kind']>(steps: Step[], kind: Kind): StepOf<Kind>[] {
  return allSteps(steps).filter((step): step is StepOf<Kind> => step.kind === kind)
}

/** Puts what `change` makes of each step in its place, at any depth, innermost first. */
export function mapSteps(steps: Step[], change: (step: Step) => Step | Step[]): Step[] {
  return steps.flatMap((step) => change(withBranches(step, (inner) => mapSteps(inner, change))))
}

/** The steps around this one, outermost first, and then itself. Empty if there is no such step. */
export function pathTo(steps: Step[], id: string): Step[] {
  for (const step of steps) {
    if (step.id === id) return [step]
    const inner = pathTo(childrenOf(step), id)
    if (inner.length > 0) return [step, ...inner]
  }
  return []
}

/** As the operator counts them: "3", or "3.2" for the second step inside the third. An otherwise goes on counting. */
export function numberOfStep(steps: Step[], id: string): string | undefined {
  const path = pathTo(steps, id)
  const siblings = [steps, ...path.map(childrenOf)]
  return path.map((step, depth) => (siblings[depth]?.indexOf(step) ?? 0) + 1).join('.') || undefined
}

/** The steps that come before this one in its own list, and in each list around it. */
export function stepsBefore(steps: Step[], id: string): Step[] {
  const path = pathTo(steps, id)
  return [steps, ...path.flatMap((step) => branchesOf(step).map((branch) => branch.steps))].flatMap((list) =>
    list.slice(
      0,
      Math.max(
        0,
        list.findIndex((step) => path.includes(step)),
      ),
    ),
  )
}

/** The values that the steps after this one may have from it. */
export function valuesGivenBy(step: Step): NamedValue[] {
  const kind = kindOfStep(step)
  const own = kind.gives?.(step)
  return [...(own ? [own] : []), ...(kind.givesInside ? [] : childrenOf(step).flatMap(valuesGivenBy))]
}

/** The values that this step can use beside the routine's inputs. A name may come more than once. */
export function valuesAt(steps: Step[], id: string): NamedValue[] {
  const holders = pathTo(steps, id).slice(0, -1)
  return [
    ...CLOCK_VALUES,
    ...holders.flatMap((holder) => kindOfStep(holder).givesInside?.(holder) ?? []),
    ...stepsBefore(steps, id).flatMap(valuesGivenBy),
  ]
}

const Written = z.looseObject({})
/** A step as somebody has written it, before it is parsed. */
export type WrittenStep = z.infer<typeof Written>

/** Changes each written step that `holder` holds, at any depth. What is no list of steps is left for the schema to refuse. */
export function mapWrittenSteps<Holder>(holder: Holder, change: (step: WrittenStep) => WrittenStep): Holder {
  const fields = Written.safeParse(holder).data ?? {}
  const lists = BRANCH_FIELDS.flatMap((field) => {
    const { data: steps } = z.array(Written).safeParse(fields[field])
    return steps ? [[field, steps.map((step) => mapWrittenSteps(change(step), change))]] : []
  })
  return lists.length > 0 ? { ...holder, ...Object.fromEntries(lists) } : holder
}
