import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { StandingApproval } from '#shared/model/approvals'
import type { Step } from '#shared/model/steps'
import type { Scope } from '../fields/scope.ts'

/** One choice in the list of steps that can be added. */
export interface NewStep<Own> {
  key: string
  label: string
  hint?: string
  blank(id: string, scope: Scope): Own
  /** For one that makes sense only in some places. */
  isOffered?(scope: Scope): boolean
  /** The menu item that puts steps which are there already inside a new one of these. */
  wrapLabel?: string
}

export interface FieldsProps<Own> {
  step: Own
  scope: Scope
  onChange(this: void, step: Own): void
}

export interface NoteProps<Own> {
  step: Own
  /** The step that holds it. */
  parent: Step | undefined
  startUrl: string
  /** What steps with no record were approved to write, in this version of the routine. */
  learned: StandingApproval[]
}

/** All that the window knows of one kind of step. */
export interface StepEditor<Own> {
  icon(step: Own): LucideIcon
  newSteps: NewStep<Own>[]
  /** Its form. */
  Fields(this: void, props: FieldsProps<Own>): ReactNode
  isWide?: boolean
  /** What is still to be filled in, as a sentence. */
  whatIsMissing?(step: Own): string | false | undefined
  /** Shown under its sentence in the list. */
  Note?(this: void, props: NoteProps<Own>): ReactNode
  /** Shown in place of its JSON in the list. */
  Details?(this: void, props: { step: Own }): ReactNode
  /** Its texts that might differ from run to run, and so could become inputs. */
  texts?(step: Own): unknown[]
  /** For a kind whose steps come only from a recording: none can be added to them, or moved in or out. */
  isClosed?: boolean
  /** Rewords the sentence of a step that it holds. */
  rewordInside?(sentence: string): string
}
