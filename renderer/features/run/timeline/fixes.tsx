import { Bandage, GraduationCap } from 'lucide-react'
import type { ReactNode } from 'react'
import { Templated } from '#renderer/features/steps/templated.tsx'
import { Details } from '#renderer/ui/layout/details.tsx'
import { type Description, labelOf } from '#shared/model/descriptions'
import type { Fix } from '#shared/model/routines'
import { sentenceOf } from '#shared/model/steps'
import styles from './findings.module.css'
import timeline from './timeline.module.css'

/** A target that has only moved has the same label before and after, so its part of the page is told too. */
export const labelWithSection = (target: Description): string =>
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
      <p className={timeline.sentence}>The model mended a step</p>
      <dl className={styles.change}>
        <dt>Before</dt>
        <dd>
          <Templated>{labelWithSection(fix.before)}</Templated>
        </dd>
        <dt>After</dt>
        <dd>
          <Templated>{labelWithSection(fix.after)}</Templated>
        </dd>
      </dl>
      <Details of={{ before: fix.before, after: fix.after }} />
    </li>
  )
}
