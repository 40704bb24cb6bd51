import type { ReactNode } from 'react'
import type { SentValue } from '#shared/writes'
import styles from './sent-values.module.css'

export function SentValues({ values }: { values: SentValue[] }): ReactNode {
  if (values.length === 0) return null
  return (
    <div className={styles.values}>
      <h3>About to be sent{values.length > 1 && `: ${values.length} values`}</h3>
      <dl>
        {values.map(({ label, value }, index) => (
          <div key={index}>
            <dt>{label}</dt>
            <dd>{value || <i>empty</i>}</dd>
          </div>
        ))}
      </dl>
    </div>
  )
}
