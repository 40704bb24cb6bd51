import { CircleAlert, X } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { explain } from '#shared/text/explain'
import { IconButton } from '../controls/button.tsx'
import { dismissError, keepError, useShownError } from './errors.ts'
import { Explained } from './explained.tsx'
import { Spinner } from './spinner.tsx'
import styles from './toasts.module.css'

export function ConnectionToast(): ReactNode {
  const lost = useEngine((engine) => engine.lost)
  if (!lost) return null
  return (
    <div className={styles.toast} data-tone="waiting" role="alert">
      <Spinner />
      <p>{explain(lost)} Reconnecting…</p>
    </div>
  )
}

export function ErrorToast(): ReactNode {
  const message = useShownError((error) => error.message)
  // It belongs to the screen on which it came up.
  useEffect(() => {
    addEventListener('hashchange', dismissError)
    return () => removeEventListener('hashchange', dismissError)
  }, [])
  if (!message) return null
  return (
    <div className={styles.toast} data-tone="bad" role="alert">
      <CircleAlert />
      <p>
        <Explained onToggle={keepError}>{message}</Explained>
      </p>
      <IconButton label="Dismiss" icon={X} onClick={dismissError} />
    </div>
  )
}
