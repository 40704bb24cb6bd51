import { CircleAlert, CornerDownRight } from 'lucide-react'
import { createElement, type ReactNode } from 'react'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { Details } from '#renderer/ui/layout/details.tsx'
import type { OutputOf } from '#shared/commands'
import type { StandingApproval } from '#shared/model/approvals'
import { type Branch, branchesOf, childrenOf, sentenceOf, type Step } from '#shared/model/steps'
import { editorOf } from './editors/registry.ts'
import styles from './step-list.module.css'
import { Templated } from './templated.tsx'

/** Where a step is in the list. Its number is "3", or "3.1" inside another. */
export interface StepPosition {
  number: string
  siblings: Step[]
  parent: Step | undefined
}

/** One of the lists of steps inside a step. */
export interface Block {
  holder: Step
  /** The holder's. */
  number: string
  field: Branch['field']
}

interface ListOptions {
  startUrl: string
  problems?: OutputOf<'routines.check'>
  /** What steps with no record were approved to write, in this version of the routine. */
  learned?: StandingApproval[]
  controlsOf?: (step: Step, position: StepPosition) => ReactNode
  /** The button that adds a step at the end of a block. */
  addButtonOf?: (block: Block) => ReactNode
}

/** A step's own fields. The steps inside it have details of their own. */
const ownFieldsOf = (step: Step): object => ({
  ...step,
  ...Object.fromEntries(branchesOf(step).map(({ field }) => [field, undefined])),
})

function StepLine({ step, position, ...options }: ListOptions & { step: Step; position: StepPosition }): ReactNode {
  const { startUrl, problems = [], learned = [], controlsOf } = options
  const { number, parent } = position
  const editor = editorOf(step)
  const sentence = (parent && editorOf(parent).rewordInside?.(sentenceOf(step))) ?? sentenceOf(step)
  return (
    <div className={styles.step} data-step={step.id}>
      <span className={styles.number}>{number}</span>
      {createElement(editor.icon(step))}
      <div className={styles.words}>
        <p>
          <Templated>{step.name || sentence}</Templated>
        </p>
        {step.name && (
          <small>
            <Templated>{sentence}</Templated>
          </small>
        )}
        {editor.Note && <editor.Note step={step} parent={parent} startUrl={startUrl} learned={learned} />}
        {problems
          .filter(({ stepId }) => stepId === step.id)
          .map(({ problem }) => (
            <p key={problem} className={styles.problem}>
              <CircleAlert />
              <Explained>{problem}</Explained>
            </p>
          ))}
        {editor.Details ? <editor.Details step={step} /> : <Details of={ownFieldsOf(step)} />}
      </div>
      {controlsOf?.(step, position)}
    </div>
  )
}

function BlockOfSteps({ steps, block, ...options }: ListOptions & { steps: Step[]; block: Block }): ReactNode {
  const addButton = !editorOf(block.holder).isClosed && options.addButtonOf?.(block)
  if (steps.length === 0 && !addButton) return null
  const isOtherwise = block.field === 'otherwise'
  const heading = isOtherwise && (
    <div className={styles.otherwise}>
      <CornerDownRight />
      Otherwise
      {steps.length === 0 && <small>nothing</small>}
      {steps.length === 0 && addButton}
    </div>
  )
  if (isOtherwise && steps.length === 0) return heading
  return (
    <>
      {heading}
      <div className={styles.block}>
        {steps.length > 0 && <Steps steps={steps} block={block} {...options} />}
        {addButton && <div className={styles.add}>{addButton}</div>}
      </div>
    </>
  )
}

function Steps({ steps, block, ...options }: ListOptions & { steps: Step[]; block?: Block }): ReactNode {
  const parent = block?.holder
  // An otherwise goes on counting.
  const counted = parent ? childrenOf(parent) : steps
  return (
    <ol>
      {steps.map((step) => {
        const number = `${block ? `${block.number}.` : ''}${counted.indexOf(step) + 1}`
        return (
          <li key={step.id}>
            <StepLine step={step} position={{ number, siblings: steps, parent }} {...options} />
            {branchesOf(step).map(({ field, steps: inner }) => (
              <BlockOfSteps key={field} steps={inner} block={{ holder: step, number, field }} {...options} />
            ))}
          </li>
        )
      })}
    </ol>
  )
}

/** A routine's steps as sentences, to any depth. */
export function StepList(props: ListOptions & { steps: Step[] }): ReactNode {
  return (
    <div className={styles.steps}>
      <Steps {...props} />
    </div>
  )
}
