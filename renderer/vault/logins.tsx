import { UserCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { LoginSummary } from '#shared/vault'
import { call } from '../engine/connection.ts'
import { refreshQueries } from '../engine/use-query.ts'
import { Button } from '../ui/button.tsx'
import { Confirm } from '../ui/confirm.tsx'
import { formatOrigins } from '../ui/format.ts'
import { Item, ItemList, NoItems } from './item-list.tsx'
import { describeTerms, TermsDialog } from './terms-dialog.tsx'

const forget = (name: string): Promise<void> => call('logins.forget', { name }).then(refreshQueries)

export function Logins({ logins }: { logins: LoginSummary[] }): ReactNode {
  const [forgetting, setForgetting] = useState<string | null>(null)
  const [changing, setChanging] = useState<LoginSummary | null>(null)
  if (logins.length === 0)
    return (
      <NoItems icon={UserCheck} title="No saved logins">
        Take control during a run, sign in and hand back. Wheelhouse then offers to keep the login, so that the next run
        starts signed in.
      </NoItems>
    )
  return (
    <>
      <ItemList label="Saved logins">
        {logins.map(({ name, origins, terms, updatedAt }) => (
          <Item
            key={name}
            icon={UserCheck}
            name={name}
            detail={
              <>
                {formatOrigins(origins)}
                <br />
                {describeTerms(terms)}
              </>
            }
            at={updatedAt}
            event="Refreshed"
          >
            <Button aria-label={`Terms of ${name}`} onClick={() => setChanging({ name, origins, terms, updatedAt })}>
              Terms
            </Button>
            <Button aria-label={`Forget ${name}`} onClick={() => setForgetting(name)}>
              Forget
            </Button>
          </Item>
        ))}
      </ItemList>
      {changing && <TermsDialog login={changing} onClose={() => setChanging(null)} />}
      {forgetting && (
        <Confirm
          title={`Forget “${forgetting}”?`}
          action="Forget login"
          onConfirm={() => forget(forgetting)}
          onClose={() => setForgetting(null)}
        >
          Its cookies and storage are deleted, and the next run starts signed out. The site itself is not told.
        </Confirm>
      )}
    </>
  )
}
