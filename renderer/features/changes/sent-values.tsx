import { type ReactNode, useState } from 'react'
import { formatAmount } from '#renderer/ui/format.ts'
import { Clamped, MoreButton } from '#renderer/ui/layout/clamped.tsx'
import { Disclosure } from '#renderer/ui/layout/details.tsx'
import type { SentValue, WriteRequest } from '#shared/model/runs/writes'
import styles from './sent-values.module.css'

function Pairs({ values }: { values: SentValue[] }): ReactNode {
  return (
    <dl className={styles.pairs}>
      {values.map(({ label, value, isChanged }, index) => (
        <div key={index} data-changed={isChanged}>
          <dt>
            <Clamped>{label}</Clamped>
          </dt>
          <dd>{value ? <Clamped>{value}</Clamped> : <i>empty</i>}</dd>
        </div>
      ))}
    </dl>
  )
}

interface SentValuesProps {
  values: SentValue[]
  /** How many show before a button offers the rest. */
  most: number
}

/** The values that say something to a person, with those that were entered first. */
export function SentValues({ values, most }: SentValuesProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  const telling = values.filter(({ isFolded }) => !isFolded)
  // A single value over the limit is shown, since the button would take as much room.
  const rest = telling.length > most + 1 ? telling.slice(most) : []
  const entered = rest.filter(({ isChanged }) => isChanged).length
  if (telling.length === 0) return null
  return (
    <>
      <Pairs values={showsAll ? telling : telling.slice(0, telling.length - rest.length)} />
      {rest.length > 0 && (
        <MoreButton isOpen={showsAll} onChange={setShowsAll}>
          Show {formatAmount(rest.length, 'more value')}
          {entered > 0 && ` (${entered} changed)`}
        </MoreButton>
      )}
    </>
  )
}

/** What only a programmer needs of a change. */
export function RequestDetails({ write }: { write: WriteRequest & { status?: number | null } }): ReactNode {
  const { method, url, kind, values, status } = write
  const answer = status ? [{ label: 'Answer', value: `HTTP ${status}` }] : []
  const folded = values.filter(({ isFolded }) => isFolded)
  const raw = values.flatMap(({ label, raw: value }) => (value === undefined ? [] : { label, value }))
  const operation = kind.operation ? [{ label: 'Operation', value: kind.operation }] : []
  return (
    <Disclosure title={folded.length > 0 ? `Details, with ${formatAmount(folded.length, 'other value')}` : 'Details'}>
      <Pairs values={[{ label: method, value: url }, ...operation, ...answer, ...raw, ...folded]} />
    </Disclosure>
  )
}
