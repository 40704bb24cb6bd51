import {
  ArrowUpDown,
  Bot,
  CircleAlert,
  Clock,
  FileUp,
  Globe,
  Hand,
  Keyboard,
  KeyRound,
  ListChecks,
  type LucideIcon,
  MousePointerClick,
  Repeat,
  SearchCheck,
  SquareCode,
  Table,
  TextCursorInput,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { StepChanges } from '#renderer/features/changes/taught-changes.tsx'
import { Code } from '#renderer/ui/layout/code.tsx'
import { Details } from '#renderer/ui/layout/details.tsx'
import type { OutputOf } from '#shared/commands'
import type { StandingApproval } from '#shared/model/approvals'
import type { TaughtWrite } from '#shared/model/runs/writes'
import { sentenceOf, type Step } from '#shared/model/steps'
import type { ActionStep } from '#shared/model/steps/action'
import { SignInNote } from './sign-in-note.tsx'
import styles from './step-list.module.css'

/** By the kind of a step, or the type of its action. */
const ICONS: Partial<Record<string, LucideIcon>> = {
  sign_in: KeyRound,
  person: Hand,
  goal: Bot,
  extract: Table,
  check: SearchCheck,
  for_each: Repeat,
  script: SquareCode,
  type: TextCursorInput,
  select: ListChecks,
  press: Keyboard,
  navigate: Globe,
  upload: FileUp,
  scroll: ArrowUpDown,
  wait: Clock,
}

/** Text in which each `{{template}}` stands out. */
export function Templated({ children }: { children: string }): ReactNode {
  return children.split(/(?<!\{\{)\{\{([^{}|]+)(?:\|path)?\}\}/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <var key={index} className={styles.template}>
        {part}
      </var>
    ),
  )
}

/** Where a step is. Its number is "3", or "3.1" inside another. */
export interface Place {
  number: string
  siblings: Step[]
  parent: Step | undefined
}

/** Within a sign-in, `{{username}}` is the account's, and no input. */
function sentenceWithin(parent: Step | undefined, step: Step): string {
  const sentence = sentenceOf(step)
  return parent?.kind === 'sign_in' ? sentence.replace('"{{username}}"', 'the account’s username') : sentence
}

function recordOf({ id, writes }: ActionStep, approvals: StandingApproval[]): TaughtWrite[] | undefined {
  const learned = approvals.flatMap(({ routine, write }) => (routine?.stepId === id && write ? write : []))
  return writes ?? (learned.length > 0 ? learned : undefined)
}

interface StepListProps {
  steps: Step[]
  startUrl: string
  problems?: OutputOf<'routines.check'>
  /** What steps with no record were approved to write, in this version of the routine. */
  learned?: StandingApproval[]
  controlsOf?: (step: Step, place: Place) => ReactNode
  within?: { step: Step; number: string }
}

export function StepList({ steps, within, ...shared }: StepListProps): ReactNode {
  const { problems = [], learned = [], controlsOf, startUrl } = shared
  return (
    <ol className={styles.steps}>
      {steps.map((step, index) => {
        const number = within ? `${within.number}.${index + 1}` : `${index + 1}`
        const sentence = sentenceWithin(within?.step, step)
        const Icon = ICONS[step.kind === 'action' ? step.action.type : step.kind] ?? MousePointerClick
        return (
          <li key={step.id}>
            <div className={styles.step}>
              <span className={styles.number}>{number}</span>
              <Icon />
              <div className={styles.words}>
                <p>
                  <Templated>{step.name || sentence}</Templated>
                </p>
                {step.name && (
                  <small>
                    <Templated>{sentence}</Templated>
                  </small>
                )}
                {step.kind === 'sign_in' && <SignInNote step={step} startUrl={startUrl} />}
                {step.kind === 'action' && within?.step.kind !== 'sign_in' && (
                  <StepChanges step={step} writes={recordOf(step, learned)} />
                )}
                {problems
                  .filter(({ stepId }) => stepId === step.id)
                  .map(({ problem }) => (
                    <p key={problem} className={styles.problem}>
                      <CircleAlert />
                      {problem}
                    </p>
                  ))}
                {step.kind === 'script' ? <Code numbered>{step.code}</Code> : <Details of={step} />}
              </div>
              {controlsOf?.(step, { number, siblings: steps, parent: within?.step })}
            </div>
            {'steps' in step && step.steps.length > 0 && (
              <StepList steps={step.steps} within={{ step, number }} {...shared} />
            )}
          </li>
        )
      })}
    </ol>
  )
}
