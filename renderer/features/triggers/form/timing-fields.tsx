import { type ReactNode, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { formatTime, type Timing } from '#shared/model/schedules'
import styles from './form.module.css'

const TIMES_SHOWN = 3
const EXAMPLES =
  'Write it in plain words, such as “every other Monday at 9”, “end of month at 17:00”, “every 2 hours” or “once, tomorrow at 9”.'

interface TimingFieldsProps {
  timing: Required<Timing>
  /** The trigger that is being changed, whose words keep the days that they meant. */
  triggerId?: string
  onChange: (timing: Required<Timing>) => void
}

/** Says back what was understood, while it is typed. */
export function TimingFields({ timing, triggerId, onChange }: TimingFieldsProps): ReactNode {
  const [isTyping, setTyping] = useState(false)
  const { when, timeZone } = timing
  const asked = when.trim() ? { when, timeZone: timeZone.trim() || undefined, scheduleId: triggerId } : null
  const { data, error } = useQuery('schedules.preview', asked)
  return (
    <div className={styles.timing} onFocus={() => setTyping(true)} onBlur={() => setTyping(false)}>
      <TextField
        label="When"
        placeholder="every weekday at 9"
        value={when}
        onChange={(typed) => onChange({ timeZone, when: typed })}
      />
      <TextField
        label="Time zone"
        placeholder="A city, if not here"
        value={timeZone}
        onChange={(typed) => onChange({ when, timeZone: typed })}
      />
      <div className={styles.understood} aria-live="polite" data-tone={error && !isTyping ? 'bad' : 'plain'}>
        {data ? (
          <>
            <strong>
              {data.words} ({data.timeZone})
            </strong>
            <ol aria-label="Next times">
              {data.next.slice(0, TIMES_SHOWN).map((at) => (
                <li key={at}>{formatTime(at, data.timeZone)}</li>
              ))}
            </ol>
            {data.next.length === 0 && 'That time has passed. To run it again, write another.'}
          </>
        ) : (
          (error ?? EXAMPLES)
        )}
      </div>
    </div>
  )
}
