import type { ReactNode } from 'react'
import { Field } from '#renderer/ui/forms/field.tsx'
import { type BrowserChoice, REMOTE_DEBUGGING_PAGE } from '#shared/model/runs'
import styles from './accounts.module.css'

export type BrowserKind = BrowserChoice['kind']

const LABELS: Record<BrowserKind, string> = { hidden: 'Hidden', window: 'A real window', attached: 'My own browser' }

const HINTS: Record<BrowserKind, ReactNode> = {
  hidden: 'It has no window of its own. You watch it in Wheelhouse.',
  window: 'For passkeys, and sites that refuse a hidden browser.',
  attached: (
    <>
      A new tab in your Chrome or Edge, with its sign-ins. First switch remote debugging on there, at{' '}
      <span className={styles.address}>{REMOTE_DEBUGGING_PAGE}</span>
    </>
  ),
}

interface BrowserFieldProps {
  value: BrowserKind
  stacked?: boolean
  onChange: (kind: BrowserKind) => void
}

export function BrowserField({ value, stacked = true, onChange }: BrowserFieldProps): ReactNode {
  return (
    <Field stacked={stacked} label="Browser" hint={HINTS[value]}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.target.value as BrowserKind)}>
          {Object.entries(LABELS).map(([kind, label]) => (
            <option key={kind} value={kind}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  )
}
