import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { ApprovalField } from '#renderer/features/approvals/approval-field.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { Checkbox } from '#renderer/ui/forms/checkbox.tsx'
import type { Account, Terms } from '#shared/model/accounts'
import type { ApprovalMode } from '#shared/model/approvals'

const ASKS: Record<ApprovalMode, string> = { ask: 'ask before changes', step: 'ask at every step', all: 'never ask' }

export function describeTerms({ approve, scripts }: Terms): string {
  return `Coding agents ${ASKS[approve]} · Scripts ${scripts ? 'are allowed' : 'ask first'}`
}

export function TermsDialog({ account, onClose }: { account: Account; onClose: () => void }): ReactNode {
  const [terms, setTerms] = useState(account.terms)
  return (
    <FormDialog
      title={`What coding agents may do as “${account.name}”`}
      description="They can ask for more approvals than you set here, and never for fewer."
      action="Save"
      failure="Your choices were not saved"
      onSubmit={() => call('logins.setTerms', { name: account.name, terms }).then(refreshQueries)}
      onClose={onClose}
    >
      <ApprovalField value={terms.approve} onChange={(approve) => setTerms({ ...terms, approve })} />
      <Checkbox
        label="Run scripts without asking"
        hint="A script in a signed-in page can do whatever this account can."
        checked={terms.scripts}
        onChange={(scripts) => setTerms({ ...terms, scripts })}
      />
    </FormDialog>
  )
}
