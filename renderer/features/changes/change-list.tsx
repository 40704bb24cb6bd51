import { Check, CircleQuestionMark, type LucideIcon, Minus, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import type { Tone } from '#renderer/ui/feedback/tone.ts'
import { formatAmount } from '#renderer/ui/format.ts'
import { Clamped, MoreButton } from '#renderer/ui/layout/clamped.tsx'
import type { Write, WriteOutcome } from '#shared/model/runs/writes'
import { outcomeInWords, valuesInBrief } from '#shared/text/change-words'
import styles from './change-list.module.css'
import { RequestDetails, SentValues } from './sent-values.tsx'

const MOST_CHANGES = 8

const LOOKS: Record<WriteOutcome, { tone: Tone; icon: LucideIcon }> = {
  accepted: { tone: 'good', icon: Check },
  refused: { tone: 'bad', icon: X },
  unknown: { tone: 'waiting', icon: CircleQuestionMark },
  not_sent: { tone: 'plain', icon: Minus },
}

function Change({ change, mostValues }: { change: Write; mostValues: number }): ReactNode {
  const { tone, icon: Icon } = LOOKS[change.outcome]
  return (
    <li className={styles.change} data-tone={tone}>
      <Icon />
      <div>
        <p className={styles.sentence}>
          <Clamped>{change.sentence}</Clamped>
        </p>
        <p className={styles.outcome}>{outcomeInWords(change)}</p>
        {change.reason && !change.isOperatorsWord && (
          <p className={styles.reason}>
            <Explained>{change.reason}</Explained>
          </p>
        )}
        <SentValues values={change.values} most={mostValues} />
        <RequestDetails write={change} />
      </div>
    </li>
  )
}

/** In their order. Of a long list, those that were not accepted show before any that was. */
export function ChangeList({ changes, mostValues = 3 }: { changes: Write[]; mostValues?: number }): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  const rank = ({ outcome }: Write): number => ['unknown', 'refused', 'not_sent', 'accepted'].indexOf(outcome)
  const foremost = new Set(changes.toSorted((one, other) => rank(one) - rank(other)).slice(0, MOST_CHANGES))
  if (changes.length === 0) return null
  return (
    <div className={styles.changes}>
      <ul>
        {changes.map(
          (change, index) =>
            (showsAll || foremost.has(change)) && <Change key={index} change={change} mostValues={mostValues} />,
        )}
      </ul>
      {changes.length > foremost.size && (
        <MoreButton isOpen={showsAll} onChange={setShowsAll}>
          Show {formatAmount(changes.length - foremost.size, 'more change')}
        </MoreButton>
      )}
    </div>
  )
}

/** A change in a line or two. While it is `isPending`, the site's answer is still to come. */
export function ChangeLine({ change, isPending = false }: { change: Write; isPending?: boolean }): ReactNode {
  const waits = isPending && change.outcome === 'unknown'
  const values = valuesInBrief(change.values)
  return (
    <p className={styles.line} data-tone={waits ? 'plain' : LOOKS[change.outcome].tone}>
      <b>{waits ? 'Sent, and waiting for the site' : outcomeInWords(change)}</b>
      {values && ` · ${values}`}
    </p>
  )
}

/** A titled box about changes. */
export function ChangesBox({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className={styles.box} aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  )
}
