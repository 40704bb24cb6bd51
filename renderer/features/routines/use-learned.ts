import { useQuery } from '#renderer/engine/use-query.ts'
import type { StandingApproval } from '#shared/model/approvals'

/** What the steps of this version that had no record have since been approved to write. */
export function useLearned(id: string, version: number): StandingApproval[] {
  const approvals = useQuery('approvals.list', {}).data ?? []
  return approvals.filter(({ scope, routine }) => scope === 'step' && routine?.id === id && routine.version === version)
}
