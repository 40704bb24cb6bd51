import { Bandage, CircleCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { useQuery } from '#renderer/engine/use-query.ts'
import { everyStep } from '#renderer/features/steps/editor/edits.ts'
import { Button, LinkButton } from '#renderer/ui/controls/button.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import { useTask } from '#renderer/ui/hooks/use-task.ts'
import { Card, CardButtons } from '#renderer/ui/layout/card.tsx'
import { fragmentOf } from '#shared/model/route'
import type { Fix, Routine } from '#shared/model/routines'
import { routineOf } from '#shared/model/runs'
import { sentenceOf, type Step } from '#shared/model/steps'
import type { Run } from '../state/fold.ts'
import { placed } from '../timeline/fixes.tsx'

interface Offer {
  /** Its index among the fixes of the run. */
  place: number
  before: string
  after: string
}

function stepOf(routine: Routine | undefined, { stepId }: Fix): Step | undefined {
  const step = everyStep(routine?.procedure.steps ?? []).find(({ id }) => id === stepId)
  return step && { ...step, name: undefined }
}

/** A fix is on offer while its step is still as it ran, and so no longer once it has been saved. */
function useOffers({ spec, entries }: Run): Offer[] {
  const routine = routineOf(spec)
  const fixes = entries.filter((entry) => entry.kind === 'fix').map(({ fix }) => fix)
  const asked = routine && fixes.length > 0 ? { routine: routine.id } : null
  const ran = useQuery('routines.get', asked && { ...asked, version: routine?.version }).data
  const latest = useQuery('routines.get', asked).data
  return fixes.flatMap((fix, place) => {
    const step = stepOf(ran, fix)
    if (!step || JSON.stringify(step) !== JSON.stringify(stepOf(latest, fix))) return []
    if (fix.kind === 'heal') return { place, before: placed(fix.before), after: `Use ${placed(fix.after)}` }
    return fix.steps.length > 0 ? { place, before: sentenceOf(step), after: fix.steps.map(sentenceOf).join('. ') } : []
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

/** Offers to make a version of what a replay has found. */
export function KeepFixes({ runId, run }: { runId: string; run: Run }): ReactNode {
  const [unticked, setUnticked] = useState<number[]>([])
  const [saved, setSaved] = useState<Routine | null>(null)
  const [busy, start] = useTask()
  const offered = useOffers(run)
  const fixes = offered.map(({ place }) => place).filter((place) => !unticked.includes(place))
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
      title={offered.length > 1 ? 'Keep these fixes?' : 'Keep this fix?'}
      footer={footer}
    >
      {offered.map(({ place, before, after }) => (
        <Checkbox
          key={place}
          label={after}
          hint={`Before: ${before}`}
          checked={fixes.includes(place)}
          onChange={(ticked) => setUnticked(ticked ? unticked.filter((each) => each !== place) : [...unticked, place])}
        />
      ))}
      <small>Until you save, the routine stays as it is.</small>
    </Card>
  )
}
