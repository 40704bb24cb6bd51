import type { ReactNode } from 'react'
import type { SignInStep } from '#shared/routines'
import { useQuery } from '../engine/use-query.ts'
import { formatSite } from '../ui/format.ts'

function noteOn(names: string[], site: string): string {
  if (names.length === 1) return `Uses “${names[0]}”, the vault’s credential for ${site}.`
  return names.length === 0
    ? `The vault has no credential for ${site}. Without one for the sign-in form, the run asks you.`
    : `The vault has ${names.length} credentials for ${site}. Edit this step to choose one, or the run asks you.`
}

/** Says which credential a step that names none would take today. A replay chooses at the form itself. */
export function SignInNote({ step, startUrl }: { step: SignInStep; startUrl: string }): ReactNode {
  const { data } = useQuery('credentials.list', step.credential === null ? { url: startUrl } : null)
  const names = data?.map(({ name }) => name)
  return names && <small>{noteOn(names, formatSite(startUrl))}</small>
}
