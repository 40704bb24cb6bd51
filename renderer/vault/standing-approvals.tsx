import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { StandingApproval } from '#shared/approvals'
import { call } from '../engine/connection.ts'
import { refreshQueries } from '../engine/use-query.ts'
import { forStepOf } from '../routines/outline.ts'
import { Button } from '../ui/button.tsx'
import { attempt } from '../ui/errors.ts'
import { formatOrigins } from '../ui/format.ts'
import { onSingleClick } from '../ui/use-armed.ts'
import { Item, ItemList, NoItems } from './item-list.tsx'

const revoke = (id: string): void => attempt(call('approvals.revoke', { id }).then(refreshQueries))

export function StandingApprovals({ approvals }: { approvals: StandingApproval[] }): ReactNode {
  if (approvals.length === 0)
    return (
      <NoItems icon={ShieldCheck} title="No standing approvals">
        When a run asks for your approval, tick “Always for this button on this site”. It then stops asking about that
        button, until you revoke it here.
      </NoItems>
    )
  return (
    <ItemList label="Standing approvals">
      {approvals.map(({ id, control, origin, reason, routine, createdAt }) => {
        const name = `“${control}” on ${formatOrigins([origin])}`
        return (
          <Item
            key={id}
            icon={ShieldCheck}
            name={name}
            detail={routine ? `Only ${forStepOf(routine)}. ${reason}` : reason}
            at={createdAt}
            event="Since"
          >
            <Button aria-label={`Revoke ${name}`} onClick={onSingleClick(() => revoke(id))}>
              Revoke
            </Button>
          </Item>
        )
      })}
    </ItemList>
  )
}
