import { Bandage, CircleCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { templatedText } from '#renderer/features/steps/templated.tsx'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { Card, CardButtons } from '#renderer/ui/layout/card.tsx'
import { rowNeededBy } from '#shared/model/missing-rows'
import { fragmentOf } from '#shared/model/route'
import { type Fix, gistOfStep, type Routine, type RoutineVersion } from '#shared/model/routines'
import { routineOf } from '#shared/model/runs'
import { allSteps, sentenceOf, type Step } from '#shared/model/steps'
import type { Run } from '../state/fold.ts'
import { labelWithSection } from '../timeline/fixes.tsx'

interface NumberedFix {
  fix: Fix
  /** Among the fixes of the run. */
  index: number
}

interface Offer {
  index: number
  before: string
  after: string
}

function stepOf(routine: Routine | undefined, { stepId }: Fix): Step | undefined {
  const step = allSteps(routine?.procedure.steps ?? []).find(({ id }) => id === stepId)
  return step && { ...step, name: undefined }
}

const gistOf = (routine: Routine | undefined, { stepId }: Fix): string | undefined =>
  gistOfStep(routine?.procedure.steps ?? [], stepId)

/** A fix is on offer while its step is still as it ran, and so no longer once it has been saved. */
function useOffers({ id, version }: RoutineVersion, fixes: NumberedFix[]): Offer[] {
  const ran = useQuery('routines.get', { routine: id, version }).data
  const latest = useQuery('routines.get', { routine: id }).data
  return fixes.flatMap(({ fix, index }) => {
    const step = stepOf(ran, fix)
    if (!step || gistOf(ran, fix) !== gistOf(latest, fix)) return []
    if (fix.kind === 'heal')
      return { index, before: labelWithSection(fix.before), after: `Use ${labelWithSection(fix.after)}` }
    if (fix.steps.length === 0) return []
    const shown = fix.steps.map(sentenceOf).join('. ')
    return fix.lastToNeedRow
      ? { index, before: 'The routine stopped there', after: `If there is no row for ${rowNeededBy(step)}: ${shown}` }
      : { index, before: templatedText(sentenceOf(step)), after: shown }
  })
}

function Saved({ routine }: { routine: Routine }): ReactNode {
  const footer = (
    <CardButtons>
      <LinkButton href={fragmentOf({ screen: 'routine', routineId: routine.id })}>Open the routine</LinkButton>
    </CardButtons>
  )
  return (
    <Card tone="good" icon={CircleCheck} title={`Saved as version ${routine.version}`} footer={footer}>
      <p>The next run of “{routine.name}” uses it.</p>
    </Card>
  )
}

interface FixesCardProps {
  runId: string
  routine: RoutineVersion
  found: NumberedFix[]
  /** The run's own routine ran this one. */
  isCalled: boolean
}

function FixesCard({ runId, routine, found, isCalled }: FixesCardProps): ReactNode {
  const [unticked, setUnticked] = useState<number[]>([])
  const [saved, setSaved] = useState<Routine | null>(null)
  const [busy, start] = useTask()
  const offered = useOffers(routine, found)
  const fixes = offered.map(({ index }) => index).filter((index) => !unticked.includes(index))
  if (saved) return <Saved routine={saved} />
  if (offered.length === 0) return null

  const footer = (
    <CardButtons>
      <Button
        look="primary"
        busy={busy}
        disabled={fixes.length === 0}
        onClick={() => start(() => call('routines.acceptFixes', { runId, fixes }).then(setSaved))}
      >
        Save as a new version
      </Button>
    </CardButtons>
  )
  return (
    <Card
      tone="agent"
      icon={Bandage}
      title={`Keep ${offered.length > 1 ? 'these fixes' : 'this fix'}${isCalled ? ` in “${routine.name}”` : ''}?`}
      footer={footer}
    >
      {offered.map(({ index, before, after }) => (
        <Checkbox
          key={index}
          label={after}
          hint={`Before: ${before}`}
          checked={fixes.includes(index)}
          onChange={(ticked) => setUnticked(ticked ? unticked.filter((each) => each !== index) : [...unticked, index])}
        />
      ))}
      <small>Until you save, the routine stays as it is.</small>
    </Card>
  )
}

/** Offers to make a version of what a replay has found, in its routine and in each that it ran. */
export function KeepFixes({ runId, run }: { runId: string; run: Run }): ReactNode {
  const own = routineOf(run.spec)
  if (!own) return null
  const fixes = run.entries.filter((entry) => entry.kind === 'fix').map(({ fix }, index) => ({ fix, index }))
  const routines = new Map(fixes.map(({ fix: { routine = own } }) => [routine.id, routine]))
  return [...routines].map(([id, routine]) => (
    <FixesCard
      key={id}
      runId={runId}
      routine={routine}
      found={fixes.filter(({ fix }) => (fix.routine ?? own).id === id)}
      isCalled={id !== own.id}
    />
  ))
}
