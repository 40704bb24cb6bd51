import { type ReactNode, useId, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Field } from '#renderer/ui/forms/field.tsx'
import { formatTime, type Timing } from '#shared/model/schedules'
import styles from './schedules.module.css'

const TIMES_SHOWN = 3
const TIME_ZONES = Intl.supportedValuesOf('timeZone')

interface TimingFieldsProps {
  timing: Required<Timing>
  onChange: (timing: Required<Timing>) => void
}

/** Says back what was understood, while it is typed. */
export function TimingFields({ timing, onChange }: TimingFieldsProps): ReactNode {
  const zonesId = useId()
  const [isTyping, setTyping] = useState(false)
  const { data, error } = useQuery('schedules.preview', timing.when.trim() ? timing : null)
  return (
    <div className={styles.timing} onFocus={() => setTyping(true)} onBlur={() => setTyping(false)}>
      <Field stacked label="When">
        {(control) => (
          <input
            {...control}
            placeholder="every weekday at 9"
            value={timing.when}
            onChange={(event) => onChange({ ...timing, when: event.target.value })}
          />
        )}
      </Field>
      <Field stacked label="Time zone">
        {(control) => (
          <input
            {...control}
            list={zonesId}
            value={timing.timeZone}
            onChange={(event) => onChange({ ...timing, timeZone: event.target.value })}
          />
        )}
      </Field>
      <datalist id={zonesId}>
        {TIME_ZONES.map((zone) => (
          <option key={zone}>{zone}</option>
        ))}
      </datalist>
      <div className={styles.understood} aria-live="polite" data-tone={error && !isTyping ? 'bad' : 'plain'}>
        {data ? (
          <>
            <strong>{data.words}</strong>
            <ol aria-label="Next times">
              {data.next.slice(0, TIMES_SHOWN).map((at) => (
                <li key={at}>{formatTime(at, data.timeZone)}</li>
              ))}
            </ol>
          </>
        ) : (
          (error ??
          'Write it in plain words, such as “first day of each month at 8:30” or “every 2 hours”, or as cron.')
        )}
      </div>
    </div>
  )
}
