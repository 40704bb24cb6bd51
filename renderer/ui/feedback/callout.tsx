import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import styles from './callout.module.css'
import type { Tone } from './tone.ts'

interface CalloutProps {
  tone: Tone
  icon: LucideIcon
  title: string
  /** A button that deals with it. */
  action?: ReactNode
  children?: ReactNode
}

export function Callout({ tone, icon: Icon, title, action, children }: CalloutProps): ReactNode {
  return (
    <div className={styles.callout} data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon />
      <div className={styles.words}>
        <strong>{title}</strong>
        {children}
      </div>
      {action}
    </div>
  )
}
