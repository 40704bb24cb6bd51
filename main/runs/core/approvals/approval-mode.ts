import type { Accounts } from '#main/accounts/accounts'
import { DEFAULT_TERMS } from '#shared/model/accounts'
import type { ApprovalMode } from '#shared/model/approvals'
import type { RunSpec } from '#shared/model/runs'
import type { RunLogin } from '../../sign-in/run-login.ts'

const STRICTEST_FIRST: ApprovalMode[] = ['step', 'ask', 'all']

/**
 * What a run asks about now. A limited client gets no fewer approvals than the operator has set for where it is signed
 * in, also when it has signed in afresh instead of naming the account.
 */
export function approvalModeOf(spec: RunSpec, login: RunLogin, accounts: Accounts): ApprovalMode {
  const { client, asksOnceSignedIn } = spec
  const approve = spec.approve === 'all' && asksOnceSignedIn && login.hasIdentity ? 'ask' : spec.approve
  if (!client?.isLimited) return approve
  // The terms that the operator has set are not known.
  if (accounts.damage && login.origins.length > 0) return 'step'
  const own = accounts.find(login.name ?? '')
  const floors = login.origins.flatMap((origin) => {
    const saved = own?.signIn?.origins.includes(origin) ? [own] : accounts.list(origin)
    return saved.length > 0 ? saved.map((each) => accounts.termsOf(each).approve) : [DEFAULT_TERMS.approve]
  })
  return STRICTEST_FIRST.find((mode) => mode === approve || floors.includes(mode)) ?? approve
}
