import { Clapperboard } from 'lucide-react'
import type { ReactNode } from 'react'
import { fragmentOf } from '#shared/route'
import { LinkButton } from '../ui/button.tsx'
import { Empty } from '../ui/empty.tsx'

export function RecordingGone(): ReactNode {
  return (
    <Empty icon={<Clapperboard />} title="There is no recording here">
      <p>It has become a routine, or was deleted.</p>
      <LinkButton href={fragmentOf({ screen: 'routines' })}>Show the routines</LinkButton>
    </Empty>
  )
}
