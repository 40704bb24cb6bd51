import { Check, CircleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '#renderer/ui/controls/button.tsx'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { Spinner } from '#renderer/ui/feedback/spinner.tsx'
import { formatAmount, formatCost } from '#renderer/ui/format.ts'
import type { ModelWork } from '#shared/model/drafts'
import type { Usage } from '#shared/model/runs'
import { Templated } from './templated.tsx'
import styles from './work-log.module.css'

function spentOf({ modelCalls, costUsd }: Usage): string {
  return formatAmount(modelCalls, 'model call') + (costUsd === null ? '' : `, ${formatCost(costUsd)}`)
}

/** What the model is doing to the draft, or has done. */
export function WorkLog({ work, onCancel }: { work: ModelWork; onCancel: () => void }): ReactNode {
  const { status, request, notes, outcome, usage } = work
  return (
    <section className={styles.log} aria-label="The model’s work" aria-live="polite">
      {request && <p className={styles.request}>{request}</p>}
      {status === 'failed' ? (
        <Callout tone="bad" icon={CircleAlert} title="The model did not finish, and the steps are as they were">
          <small>
            <Explained>{outcome}</Explained>
          </small>
        </Callout>
      ) : (
        <ul>
          {notes.map((note, index) => (
            <li key={index} data-tone="good">
              <Check />
              <span>
                <Templated>{note}</Templated>
              </span>
            </li>
          ))}
        </ul>
      )}
      {status === 'working' && (
        <div className={styles.working} data-tone="agent">
          <Spinner />
          <p>{notes.length === 0 ? 'Reading the steps' : 'Changing the steps'}</p>
          <Button onClick={onCancel}>Cancel</Button>
        </div>
      )}
      {status === 'done' && (
        <>
          <p>
            <Explained>{outcome}</Explained>
          </p>
          <small>{spentOf(usage)}</small>
        </>
      )}
    </section>
  )
}
