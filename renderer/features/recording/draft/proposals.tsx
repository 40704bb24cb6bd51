import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import type { DraftView } from '#shared/commands/recordings'
import styles from './proposals.module.css'

/** The values in the draft that could be inputs. */
export function Proposals({
  recordingId,
  proposals,
}: Pick<DraftView, 'proposals'> & { recordingId: string }): ReactNode {
  if (proposals.length === 0) return null
  return (
    <section className={styles.proposals}>
      <h2>Does one of these change each time?</h2>
      <ul>
        {proposals.map((parameter) => (
          <li key={parameter.name}>
            <p>
              <span title={parameter.value}>{parameter.value}</span>
              <small>Ask for it each time, as “{parameter.name}”</small>
            </p>
            <IconButton
              label={`Make an input of ${parameter.name}`}
              icon={Plus}
              look="outline"
              onClick={() => attempt(call('recordings.addParameter', { recordingId, parameter }))}
            />
          </li>
        ))}
      </ul>
    </section>
  )
}
