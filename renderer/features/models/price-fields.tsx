import type { ReactNode } from 'react'
import { Field } from '#renderer/ui/forms/field.tsx'
import { listedPrice, PRICE_LIST_DATE } from '#shared/model/prices'
import type { Price } from '#shared/model/settings'
import type { ModelDraft } from './model-draft.ts'

const LABELS: Record<keyof Price, string> = {
  input: 'Input',
  output: 'Output',
  cacheRead: 'Cache read',
  cacheWrite: 'Cache write',
}

/** The boxes are narrow, and the label of their row says the rest. */
const PLACEHOLDERS: Record<keyof Price, string> = { ...LABELS, cacheRead: 'Read', cacheWrite: 'Write' }

interface PriceFieldsProps {
  draft: ModelDraft
  isInvalid: boolean
  onChange: (price: ModelDraft['price']) => void
}

export function PriceFields({ draft, isInvalid, onChange }: PriceFieldsProps): ReactNode {
  const isOwn = Object.values(draft.price).some(Boolean)
  const listed = isOwn ? undefined : listedPrice({ provider: draft.provider, name: draft.name.trim() })
  const source = listed
    ? `From the price list of ${PRICE_LIST_DATE}, unless you enter your own.`
    : isOwn
      ? 'Empty the boxes to use the price list.'
      : 'Without a price, cost is neither shown nor limited.'

  const row = (label: string, hint: string, parts: (keyof Price)[], error?: string): ReactNode => (
    <Field label={label} hint={hint} error={error}>
      {({ 'aria-labelledby': _label, id, ...control }) =>
        parts.map((part, index) => (
          <input
            {...control}
            key={part}
            id={index === 0 ? id : undefined}
            type="number"
            min={0}
            step="any"
            aria-label={`${LABELS[part]} price`}
            placeholder={listed?.[part] === undefined ? PLACEHOLDERS[part] : `${PLACEHOLDERS[part]}: ${listed[part]}`}
            value={draft.price[part]}
            onChange={(event) => onChange({ ...draft.price, [part]: event.target.value })}
          />
        ))
      }
    </Field>
  )
  const error = isInvalid ? 'Enter prices of 0 or more for both input and output, or no price at all' : undefined
  return (
    <>
      {row('Price', `US dollars for a million tokens. ${source}`, ['input', 'output'], error)}
      {(isOwn || listed) &&
        row('Cached input', 'Without a price, it costs as other input.', ['cacheRead', 'cacheWrite'])}
    </>
  )
}
