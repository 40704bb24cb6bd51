import { type ReactNode, useState } from 'react'
import { call, updateSettings } from '#renderer/engine/connection.ts'
import { refreshQueries, useQuery } from '#renderer/engine/use-query.ts'
import { Confirm } from '#renderer/ui/dialogs/confirm.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { formatAmount, formatBytes } from '#renderer/ui/format.ts'
import { Field, FieldGroup } from '#renderer/ui/forms/field.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'
import type { RunsOnDisk } from '#shared/model/history'

const USUAL_DAYS = [365, 90, 30, 7]

async function keepFor(keepRunsDays: number | null): Promise<void> {
  await updateSettings({ keepRunsDays })
  refreshQueries()
}

export function StorageSettings({ keepRunsDays }: { keepRunsDays: number | null }): ReactNode {
  const { data: use, error } = useQuery('history.diskUse', {})
  const [asked, setAsked] = useState<(RunsOnDisk & { days: number }) | null>(null)
  const choices = [...new Set([...USUAL_DAYS, ...(keepRunsDays ? [keepRunsDays] : [])])].sort((a, b) => b - a)
  const parts =
    use &&
    `${formatBytes(use.bytes)} for ${formatAmount(use.runs, 'run')}, ${formatBytes(use.otherBytes)} for the rest.`

  async function choose(days: number): Promise<void> {
    if (days === 0) return keepFor(null)
    const expired = await call('history.previewRetention', { days })
    if (expired.runs > 0) setAsked({ ...expired, days })
    else await keepFor(days)
  }

  return (
    <Section title="Storage">
      <FieldGroup>
        <Field label="Disk use" hint={parts} error={error}>
          {({ id }) => (
            <output id={id}>{use ? formatBytes(use.bytes + use.otherBytes) : !error && 'Measuring…'}</output>
          )}
        </Field>
        <Field
          label="Keep finished runs"
          hint="An older one is deleted, with the downloads that are kept with it. Interrupted runs stay, and so do those of an unfinished batch."
        >
          {(control) => (
            <select
              {...control}
              value={keepRunsDays ?? 0}
              onChange={(event) => attempt(choose(Number(event.target.value)))}
            >
              <option value={0}>For ever</option>
              {choices.map((days) => (
                <option key={days} value={days}>
                  For {formatAmount(days, 'day')}
                </option>
              ))}
            </select>
          )}
        </Field>
      </FieldGroup>
      {asked && (
        <Confirm
          title={`Keep finished runs for ${formatAmount(asked.days, 'day')}?`}
          action={`Delete ${formatAmount(asked.runs, 'run')}`}
          onConfirm={() => keepFor(asked.days)}
          onClose={() => setAsked(null)}
        >
          This deletes {formatAmount(asked.runs, 'older run')} now and for good, which frees {formatBytes(asked.bytes)}.
          A run’s downloads go with it, unless they went to a folder that you chose.
        </Confirm>
      )}
    </Section>
  )
}
