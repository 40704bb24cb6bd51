import { CircleAlert, ListPlus } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'
import type { OutputOf } from '#shared/commands'
import type { StandingApproval } from '#shared/model/approvals'
import type { Procedure } from '#shared/model/routines'
import { TOP } from '#shared/model/slots'
import type { Step } from '#shared/model/steps'
import { type Editing, routineIdOf } from './editing/edits.ts'
import { AddStepButton, StepControls } from './editing/step-controls.tsx'
import { Inputs } from './inputs.tsx'
import styles from './procedure-editor.module.css'
import { Start } from './start.tsx'
import { StepList } from './step-list.tsx'

/** A step that is deleted, or goes into another block, takes the focus with it. This gives it to a step's menu button. */
function useFocusKeeper(procedure: Procedure): (step: Step | undefined) => void {
  const wanted = useRef<string>(undefined)
  useEffect(() => {
    if (procedure.steps.length > 0 && wanted.current && document.activeElement === document.body)
      document.querySelector<HTMLElement>(`[data-step="${CSS.escape(wanted.current)}"] > [aria-haspopup]`)?.focus()
    wanted.current = undefined
  }, [procedure])
  return (step) => (wanted.current = step?.id)
}

interface ProcedureEditorProps extends Editing {
  learned?: StandingApproval[]
  /** Those that only a draft can have. */
  moreProblems?: OutputOf<'routines.check'>
}

export function ProcedureEditor({ learned, moreProblems = [], ...editing }: ProcedureEditorProps): ReactNode {
  const { procedure } = editing
  const checked = useQuery('routines.check', { procedure, routine: routineIdOf(editing) }).data ?? []
  const problems = [...new Map([...checked, ...moreProblems].map((each) => [JSON.stringify(each), each])).values()]
  const general = problems.filter(({ stepId }) => stepId === null)
  const keepFocusOn = useFocusKeeper(procedure)
  return (
    <div className={styles.stack}>
      {general.length > 0 && (
        <Callout tone="bad" icon={CircleAlert} title="This needs mending">
          {general.map(({ problem }) => problem).join('\n')}
        </Callout>
      )}
      <Start {...editing} />
      <Inputs {...editing} />
      <Section title="Steps" action={<AddStepButton {...editing} list={TOP} where="at the end" />}>
        {procedure.steps.length === 0 ? (
          <NoItems icon={ListPlus} title="No steps">
            Add a step, or undo what removed them.
          </NoItems>
        ) : (
          <StepList
            steps={procedure.steps}
            startUrl={procedure.url}
            problems={problems}
            learned={learned}
            controlsOf={(step, position) => (
              <StepControls {...editing} step={step} position={position} keepFocusOn={keepFocusOn} />
            )}
            addButtonOf={({ holder, number, field }) => (
              <AddStepButton
                {...editing}
                list={{ holderId: holder.id, field }}
                where={field === 'otherwise' ? `under Otherwise in step ${number}` : `inside step ${number}`}
              />
            )}
          />
        )}
      </Section>
    </div>
  )
}
