import { CircleAlert, ListPlus, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { NoItems } from '#renderer/ui/layout/item-list.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'
import type { StandingApproval } from '#shared/model/approvals'
import type { Editing } from './editor/editing.ts'
import { Parameters } from './editor/parameters.tsx'
import { Start } from './editor/start.tsx'
import { StepControls } from './editor/step-controls.tsx'
import { StepDialog } from './editor/step-dialog.tsx'
import styles from './procedure-editor.module.css'
import { StepList } from './step-list.tsx'

export function ProcedureEditor({ learned, ...editing }: Editing & { learned?: StandingApproval[] }): ReactNode {
  const { procedure, onChange } = editing
  const problems = useQuery('routines.check', { procedure }).data ?? []
  const general = problems.filter(({ stepId }) => stepId === null)
  const [adding, setAdding] = useState(false)
  const add = (
    <Button look="quiet" icon={Plus} onClick={() => setAdding(true)}>
      Add a step
    </Button>
  )
  return (
    <div className={styles.stack}>
      {general.length > 0 && (
        <Callout tone="bad" icon={CircleAlert} title="This needs mending">
          {general.map(({ problem }) => problem).join('\n')}
        </Callout>
      )}
      <Start {...editing} />
      <Parameters {...editing} />
      <Section title="Steps" action={add}>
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
            controlsOf={(step, place) => <StepControls {...editing} step={step} place={place} />}
          />
        )}
      </Section>
      {adding && (
        <StepDialog
          title="Add a step at the end"
          procedure={procedure}
          onDone={(step) => onChange({ ...procedure, steps: [...procedure.steps, step] })}
          onClose={() => setAdding(false)}
        />
      )}
    </div>
  )
}
