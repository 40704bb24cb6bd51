import { WheelhouseError } from '#shared/errors'
import { type Dependent, dependentInWords } from '#shared/model/dependents'
import { agrees, canAsk } from './ask.ts'
import { oneLine } from './terminal.ts'

/** To go at the end of a message. It is empty if there are none. */
export function listOfDependents(dependents: Dependent[]): string {
  return dependents.map((each) => `\n  ${oneLine(dependentInWords(each))}`).join('')
}

/** A person at a terminal is asked first. A program goes ahead, unless `needsYes`. */
export async function confirmRemoval(
  name: string,
  dependents: Dependent[],
  { yes, needsYes }: { yes?: true; needsYes?: boolean },
): Promise<void> {
  if (yes || dependents.length === 0) return
  const warning = `This depends on "${name}":${listOfDependents(dependents)}\n`
  if (canAsk()) {
    if (!(await agrees(`${warning}Go ahead?`))) throw new WheelhouseError('failed', 'Nothing was changed.')
  } else if (needsYes) throw new WheelhouseError('usage', `${warning}Nothing was changed. Add --yes to go ahead.`)
}
