import type { LucideIcon } from 'lucide-react'
import { Children, type ReactNode } from 'react'
import styles from './callout.module.css'
import { Explained } from './explained.tsx'
import type { Tone } from './tone.ts'

interface CalloutProps {
  tone: Tone
  icon: LucideIcon
  title: string
  /** A button that deals with it. */
  action?: ReactNode
  children?: ReactNode
}

const explained = (child: ReactNode): ReactNode => (typeof child === 'string' ? <Explained>{child}</Explained> : child)

/** The text of one whose tone is bad is a failure, and is explained. */
export function Callout({ tone, icon: Icon, title, action, children }: CalloutProps): ReactNode {
  return (
    <div className={styles.callout} data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon />
      <div className={styles.words}>
        <strong>{title}</strong>
        {tone === 'bad' ? Children.map(children, explained) : children}
      </div>
      {action}
    </div>
  )
}
