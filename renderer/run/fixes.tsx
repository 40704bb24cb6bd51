import { Bandage, CircleCheck, GraduationCap } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type Description, labelOf } from '#shared/descriptions'
import { fragmentOf } from '#shared/route'
import type { Fix, Routine } from '#shared/routines'
import { sentenceOf } from '#shared/step-sentence'
import { call } from '../engine/connection.ts'
import { Templated } from '../routines/step-list.tsx'
import { Button, LinkButton } from '../ui/button.tsx'
import { Checkbox } from '../ui/checkbox.tsx'
import { Details } from '../ui/details.tsx'
import { useTask } from '../ui/use-task.ts'
import { Card, CardButtons } from './card.tsx'
import styles from './findings.module.css'
import type { Run } from './fold.ts'
import timeline from './timeline.module.css'

/** A target that has only moved has the same label before and after, so its part of the page is told too. */
const placed = (target: Description): string =>
  labelOf(target) + (target.section?.[0] ? ` under "${target.section[0]}"` : '')

export function FixRow({ fix }: { fix: Fix }): ReactNode {
  if (fix.kind === 'lesson')
    return (
      <li className={timeline.row} data-tone="person">
        <GraduationCap />
        <p className={timeline.sentence}>{fix.steps.length > 0 ? 'You showed how' : 'Nothing was recorded'}</p>
        <ol className={styles.taught}>
          {fix.steps.map((step) => (
            <li key={step.id}>
              <Templated>{sentenceOf(step)}</Templated>
            </li>
          ))}
        </ol>
        <Details of={fix.steps} />
      </li>
    )
  return (
    <li className={timeline.row} data-tone="waiting">
      <Bandage />
      <p className={timeline.sentence}>The model healed a step</p>
      <dl className={styles.change}>
        <dt>Before</dt>
        <dd>
          <Templated>{placed(fix.before)}</Templated>
        </dd>
        <dt>After</dt>
        <dd>
          <Templated>{placed(fix.after)}</Templated>
        </dd>
      </dl>
      <Details of={{ before: fix.before, after: fix.after }} />
    </li>
  )
}

const gistOf = (fix: Fix): string =>
  fix.kind === 'heal' ? `Use ${labelOf(fix.after)}` : fix.steps.map(sentenceOf).join('. ')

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
  const offered = run.entries
    .filter((entry) => entry.kind === 'fix')
    .map(({ fix }, place) => ({ fix, place }))
    .filter(({ fix }) => fix.stepId !== null && (fix.kind === 'heal' || fix.steps.length > 0))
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
      {offered.map(({ fix, place }) => (
        <Checkbox
          key={place}
          label={gistOf(fix)}
          checked={fixes.includes(place)}
          onChange={(ticked) => setUnticked(ticked ? unticked.filter((each) => each !== place) : [...unticked, place])}
        />
      ))}
      <small>Until you save, the routine stays as it is.</small>
    </Card>
  )
}
