import { FileWarning } from 'lucide-react'
import { type ReactNode, useId, useState } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Spinner } from '#renderer/ui/feedback/spinner.tsx'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import type { LabelledValue, PdfLabel, SamplePdf } from '#shared/model/pdfs'
import styles from './pdf-values.module.css'

interface PdfValuesProps {
  /** Its runs' PDFs are offered before those of others. */
  routineId: string | undefined
  chosen: Partial<PdfLabel>
  onPick: (picked: LabelledValue) => void
}

const keyOf = ({ runId, index }: SamplePdf): string => `${runId} ${index}`
const isSame = (one: Partial<PdfLabel>, other: PdfLabel): boolean =>
  one.label === other.label && one.where === other.where && one.which === other.which

function Values({ sample, chosen, onPick }: Omit<PdfValuesProps, 'routineId'> & { sample: SamplePdf }): ReactNode {
  const { data: values, error, isStale } = useQuery('pdfs.values', { runId: sample.runId, index: sample.index })
  const group = useId()
  if (error && !isStale)
    return (
      <Callout tone="waiting" icon={FileWarning} title="This PDF cannot be read">
        {error}
      </Callout>
    )
  if (!values || isStale)
    return (
      <output className={styles.note}>
        <Spinner /> Reading the PDF…
      </output>
    )
  if (values.length === 0) return <p className={styles.note}>Nothing in this PDF looks like a label with a value.</p>
  return (
    <div className={styles.values} role="radiogroup" aria-label="Values in the PDF">
      {values.map((each, index) => (
        <label key={index}>
          <input type="radio" name={group} checked={isSame(chosen, each)} onChange={() => onPick(each)} />
          <span>
            {each.label}{' '}
            <small>
              {[each.which && `the ${each.which}`, each.where && `${each.where} it`].filter(Boolean).join(' ')}
            </small>
          </span>
          <strong>{each.value}</strong>
        </label>
      ))}
    </div>
  )
}

/** The labelled values of a PDF that was downloaded lately, to pick one from. */
export function PdfValues({ routineId, ...picking }: PdfValuesProps): ReactNode {
  const { data: samples } = useQuery('pdfs.samples', { routineId })
  const [key, setKey] = useState<string>()
  const sample = samples?.find((each) => keyOf(each) === key) ?? samples?.[0]
  if (!samples) return null
  if (!sample)
    return (
      <p className={styles.note}>Once a run or a recording has downloaded a PDF, you can pick a value in it here.</p>
    )
  return (
    <>
      <SelectField
        label="Pick a value in"
        options={samples.map((each) => ({ value: keyOf(each), label: each.name }))}
        value={keyOf(sample)}
        onChange={setKey}
      />
      <Values sample={sample} {...picking} />
    </>
  )
}
