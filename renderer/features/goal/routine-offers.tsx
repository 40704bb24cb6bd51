import { Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import { useQuery } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { formatSite } from '#renderer/ui/format.ts'
import type { RoutineMatch } from '#shared/model/routines'
import styles from './goal-form.module.css'

interface RoutineOffersProps {
  goal: string
  url: string
  onChoose: (match: RoutineMatch) => void
}

/** The saved routines that do what the goal asks for. */
export function RoutineOffers({ goal, url, onChoose }: RoutineOffersProps): ReactNode {
  const isGoal = goal.trim() !== '' && !goal.startsWith('/')
  const matches = useQuery('routines.match', isGoal ? { goal, url } : null).data ?? []
  return (
    <div aria-live="polite">
      {matches.map(({ routine, values }) => (
        <div key={routine.id} className={styles.match} data-tone="agent">
          <Workflow />
          <p>
            <strong>Your routine “{routine.name}” may do this</strong>
            <small>
              {[formatSite(routine.url), ...Object.entries(values).map((pair) => pair.join(': '))].join(' · ')}
            </small>
          </p>
          <Button aria-label={`Use the routine ${routine.name}`} onClick={() => onChoose({ routine, values })}>
            Use the routine…
          </Button>
        </div>
      ))}
    </div>
  )
}
