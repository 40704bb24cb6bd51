import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { Button } from '#renderer/ui/controls/button.tsx'
import { attempt } from '#renderer/ui/feedback/errors.ts'
import { formatOrigins } from '#renderer/ui/format.ts'
import { onSingleClick } from '#renderer/ui/hooks/use-armed.ts'
import { Item, ItemList, NoItems } from '#renderer/ui/layout/item-list.tsx'
import type { StandingApproval } from '#shared/model/approvals'
import { kindInWords } from '#shared/model/runs/writes'

/** Where an approval that is remembered for a routine holds. */
export const forStepOf = ({ version, name }: { version: number; name: string }): string =>
  `for this step of version ${version} of “${name}”`

const revoke = (id: string): void => attempt(call('approvals.revoke', { id }).then(refreshQueries))

function wordsFor({ scope, control, origin, reason, routine }: StandingApproval): [name: string, detail: string] {
  const site = formatOrigins([origin])
  if (scope === 'site')
    return [
      `Ordinary changes on ${site}`,
      'They go ahead in every run. Paying, deleting, sending, publishing and granting access still ask.',
    ]
  const where = routine ? `Only ${forStepOf(routine)}.` : ''
  const meaning = {
    button: `${where} ${reason}`,
    kind: `This kind of change goes ahead, whatever the values. ${where || reason}`,
    lookup: 'It only looks things up, so it never asks and is not listed as a change.',
    step: `You approved this change once, and the step now makes it without asking. ${where}`,
  }[scope].trim()
  return [`“${control}” on ${site}`, meaning]
}

export function StandingApprovals({ approvals }: { approvals: StandingApproval[] }): ReactNode {
  if (approvals.length === 0)
    return (
      <NoItems icon={ShieldCheck} title="Nothing is always allowed">
        When a run asks for your approval, you can choose not to be asked about that again. It is then listed here,
        until you take it back.
      </NoItems>
    )
  return (
    <ItemList label="Always allowed">
      {approvals.map((approval) => {
        const { id, createdAt, write } = approval
        const [name, detail] = wordsFor(approval)
        return (
          <Item
            key={id}
            icon={ShieldCheck}
            name={name}
            detail={<span title={write && kindInWords(write)}>{detail}</span>}
            at={createdAt}
            event="Since"
          >
            <Button aria-label={`Take back ${name}`} onClick={onSingleClick(() => revoke(id))}>
              Take back
            </Button>
          </Item>
        )
      })}
    </ItemList>
  )
}
