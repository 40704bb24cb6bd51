import { TriangleAlert } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { NewStepForm } from '#renderer/features/steps/editing/step-dialog.tsx'
import { editorOf } from '#renderer/features/steps/editors/registry.ts'
import { Callout } from '#renderer/ui/feedback/callout.tsx'
import { Explained } from '#renderer/ui/feedback/explained.tsx'
import { formatAmount } from '#renderer/ui/format.ts'
import { SelectField } from '#renderer/ui/forms/select-field.tsx'
import { branchesOf, Step } from '#shared/model/steps'
import { partsOf, textOf, type Value } from '#shared/model/values'
import { clip } from '#shared/text/format'
import type { ToolProps } from './reading.ts'

const LONGEST_ITEM = 90

export const itemInWords = (item: Value): string =>
  clip(textOf(item) ?? partsOf(item).map(textOf).filter(Boolean).join(' · '), LONGEST_ITEM)

interface ItemFieldProps {
  runId: string
  draft: Step
  index: number
  onChange: (index: number) => void
}

/** Says at once what the filter matches, and asks which of those the steps will be shown for. */
function ItemField({ runId, draft, index, onChange }: ItemFieldProps): ReactNode {
  const step = editorOf(draft).whatIsMissing?.(draft) ? undefined : Step.safeParse(draft).data
  const { data: items } = useQuery('showing.items', step ? { runId, step } : null)
  if (!items || items.known === 0) return null
  if (items.problem)
    return (
      <Callout tone="waiting" icon={TriangleAlert} title="A run would stop at this filter">
        <small>
          <Explained>{items.problem}</Explained>
        </small>
      </Callout>
    )
  const known = formatAmount(items.known, 'row')
  if (items.count === 0)
    return (
      <Callout tone="waiting" icon={TriangleAlert} title={`None of the ${known} that the page showed matches`}>
        <small>
          Check the filter. If it is right, do the steps for any one row: a run takes only those that match.
        </small>
      </Callout>
    )
  return (
    <SelectField
      label="The row that you do it for now"
      hint={`${items.count} of the ${known} that the page showed ${items.count === 1 ? 'matches' : 'match'}.`}
      options={items.matching.map((item, at) => ({ value: String(at), label: itemInWords(item) }))}
      value={String(index)}
      onChange={(chosen) => onChange(Number(chosen))}
    />
  )
}

interface StepToolDialogProps extends ToolProps {
  title: string
  /** The key of the kind of new step. Without it, the form offers them all. */
  kind?: string
}

/** Adds a step by its ordinary form. One that holds steps takes the moves that follow. */
export function StepToolDialog({ runId, onMark, ...form }: StepToolDialogProps): ReactNode {
  const [index, setIndex] = useState(0)

  async function add(step: Step): Promise<unknown> {
    if (step.kind === 'sign_in' || branchesOf(step).length === 0) return onMark({ kind: 'step', step })
    const items = step.kind === 'for_each' ? (await call('showing.items', { runId, step })).matching : []
    return onMark({ kind: 'begin', step, item: items[index] ?? items[0] })
  }

  return (
    <NewStepForm
      {...form}
      onDone={add}
      below={(draft) =>
        draft.kind === 'for_each' && <ItemField runId={runId} draft={draft} index={index} onChange={setIndex} />
      }
    />
  )
}
