import type { RoutineSummary } from '#shared/routines'
import { formatAmount, formatSite } from '../ui/format.ts'
import { matches } from '../ui/search-box.tsx'

export const outlineOf = ({ stepCount, url, version }: RoutineSummary): string =>
  `${formatAmount(stepCount, 'step')} on ${formatSite(url)} · version ${version}`

export const searchRoutines = (routines: RoutineSummary[], search: string): RoutineSummary[] =>
  routines.filter(({ name, url, intent }) => matches(search, [name, url, intent]))

/** Where an approval that is remembered for a routine holds. */
export const forStepOf = ({ version, name }: { version: number; name: string }): string =>
  `for this step of version ${version} of “${name}”`
