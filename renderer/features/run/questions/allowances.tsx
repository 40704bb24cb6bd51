import type { ReactNode } from 'react'
import { useIsAlone } from '#renderer/engine/connection.ts'
import { forStepOf } from '#renderer/features/approvals/standing-approvals.tsx'
import { formatOrigins, formatSite } from '#renderer/ui/format.ts'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import type { Permit } from '#shared/model/approvals'
import type { RunState } from '#shared/model/runs'
import styles from './approval-card.module.css'

type Question = Extract<RunState, { phase: 'needs_approval' }>

/** What a yes can allow beyond the one thing that is asked. */
export type Allowance = 'always' | Permit

interface Offer {
  value: Allowance
  label: string
  hint: string
}

const STILL_ASKS = 'Paying, deleting, sending, publishing and granting access still ask.'

/** What a plain yes does. A routine may well not ask again. */
function plainYesTo({ always }: Question): { label: string; hint?: string } {
  if (!always?.routine) return { label: 'Ask me again next time' }
  return { label: 'Allow only this', hint: 'A step that was never taught remembers your yes.' }
}

function offerOfAlways({ always, writes }: Question): Omit<Offer, 'value'> | null {
  if (!always) return null
  if (always.login)
    return {
      label: `Always allow scripts with “${always.login}”`,
      hint: 'Any script, also a coding agent’s. You can take it back on the Accounts screen.',
    }
  const site = formatOrigins([always.origin])
  if (always.routine)
    return { label: 'Always for this step', hint: `Only ${forStepOf(always.routine)}, whatever it sends.` }
  return writes
    ? { label: 'Always for this kind of change', hint: `On ${site}, in every run, whatever the values.` }
    : { label: 'Always for this button on this site', hint: `“${always.control}” on ${site}, whatever it sends` }
}

function offersOf(question: Question): Offer[] {
  const site = formatSite(question.writes?.[0]?.page ?? 'this site')
  const permits: Record<Permit, Omit<Offer, 'value'>> = {
    lookup: { label: 'This only looks things up', hint: 'It then never asks, and is not listed as a change.' },
    run: { label: 'Allow ordinary changes for this run', hint: `On ${site}. ${STILL_ASKS}` },
    site: { label: 'Always allow ordinary changes here', hint: `On ${site}, in every run. ${STILL_ASKS}` },
  }
  const always = offerOfAlways(question)
  return [
    ...(always ? [{ value: 'always' as const, ...always }] : []),
    ...(question.permits ?? []).map((value) => ({ value, ...permits[value] })),
  ]
}

interface AllowancesProps {
  question: Question
  chosen: Allowance | null
  onChoose: (allowance: Allowance | null) => void
}

export function Allowances(props: AllowancesProps): ReactNode {
  const isAlone = useIsAlone()
  const all = offersOf(props.question)
  const offers = isAlone ? all.filter(({ value }) => value === 'run') : all
  return (
    <>
      <Offers {...props} offers={offers} />
      {offers.length < all.length && (
        <div className={styles.allowances}>
          <small>To allow it for good, answer in the Wheelhouse window.</small>
        </div>
      )}
    </>
  )
}

/** Several are one list, which leaves the room to the values. */
function Offers({ question, chosen, onChoose, offers }: AllowancesProps & { offers: Offer[] }): ReactNode {
  const [first] = offers
  if (!first) return null
  if (offers.length === 1)
    return (
      <Checkbox
        label={first.label}
        hint={first.hint}
        checked={chosen !== null}
        onChange={(isChosen) => onChoose(isChosen ? first.value : null)}
      />
    )
  const plain = plainYesTo(question)
  const offerOf = (value: string | null): Offer | undefined => offers.find((offer) => offer.value === value)
  return (
    <div className={styles.allowances}>
      <select
        aria-label="Next time"
        aria-describedby={`${question.id}-hint`}
        value={chosen ?? ''}
        onChange={(event) => onChoose(offerOf(event.target.value)?.value ?? null)}
      >
        <option value="">{plain.label}</option>
        {offers.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <small id={`${question.id}-hint`}>{(offerOf(chosen) ?? plain).hint}</small>
    </div>
  )
}
