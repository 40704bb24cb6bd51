import type { Logins } from '#main/vault/logins'
import type { ApprovalMode } from '#shared/approvals'
import type { RunSpec } from '#shared/runs'
import { DEFAULT_TERMS } from '#shared/vault'
import type { RunLogin } from './run-login.ts'

const STRICTEST_FIRST: ApprovalMode[] = ['step', 'ask', 'all']

/**
 * What a run asks about now. A limited client gets no fewer approvals than the operator has set for where it is signed
 * in, also when it has signed in afresh instead of naming the saved login.
 */
export function approvalModeOf(spec: RunSpec, login: RunLogin, logins: Logins): ApprovalMode {
  const { client, asksOnceSignedIn } = spec
  const approve = spec.approve === 'all' && asksOnceSignedIn && login.hasIdentity ? 'ask' : spec.approve
  if (!client?.isLimited) return approve
  const own = login.name === null ? undefined : logins.find(login.name)
  const floors = login.origins.flatMap((origin) => {
    const saved = own?.origins.includes(origin) ? [own] : logins.list(origin)
    return saved.length > 0 ? saved.map(({ terms }) => terms.approve) : [DEFAULT_TERMS.approve]
  })
  return STRICTEST_FIRST.find((mode) => mode === approve || floors.includes(mode)) ?? approve
}
