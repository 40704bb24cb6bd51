import { type ReactNode, useState } from 'react'
import { formatAmount } from '#renderer/ui/format.ts'
import { Clamped, MoreButton } from '#renderer/ui/layout/clamped.tsx'
import { Disclosure } from '#renderer/ui/layout/details.tsx'
import type { SentValue, WriteRequest } from '#shared/model/runs/writes'
import { typedPartOf } from '#shared/text/change-words'
import styles from './sent-values.module.css'

/** About as many characters as show of a value in the narrowest card. */
const ROOM = 40

/** The whole text stays, since all of it is sent. */
function Value({ sent }: { sent: SentValue }): ReactNode {
  const typed = typedPartOf(sent, ROOM)
  if (!sent.value) return <i>empty</i>
  if (!typed) return <Clamped>{sent.value}</Clamped>
  return (
    <>
      <Clamped>{typed}</Clamped>
      <div className={styles.whole}>
        <Clamped>{`Whole text: ${sent.value}`}</Clamped>
      </div>
    </>
  )
}

function Pairs({ values }: { values: SentValue[] }): ReactNode {
  return (
    <dl className={styles.pairs}>
      {values.map((sent, index) => (
        <div key={index} data-changed={sent.isChanged}>
          <dt>
            <Clamped>{sent.label}</Clamped>
          </dt>
          <dd>
            <Value sent={sent} />
          </dd>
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
