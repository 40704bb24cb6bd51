/** What the operator's triggers and standing approvals rest on. Changing it would act in the operator's name. */

import type { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import { type Dependent, dependentInWords } from '#shared/model/dependents'
import type { Routine } from '#shared/model/routines'
import { nounOf } from '#shared/model/triggers'
import { foldName } from '#shared/text/names'

function refuse(why: string, remedy: string): never {
  throw new WheelhouseError('usage', `${why}, so only the operator can change it. ${remedy}`)
}

/** The latest version of a scenario that a client may change or delete. `callees` are those that it was reached from. */
export async function changeableScenario(id: string, client: Client, callees: string[] = []): Promise<Routine> {
  const routine = await client.call('routines.get', { routine: id })
  const [{ triggers }, approvals] = await Promise.all([
    client.call('triggers.list', { routine: routine.id }),
    client.call('approvals.list', {}),
  ])
  const subject = `"${routine.name}"${callees[0] ? `, which runs "${callees[0]}",` : ''}`
  const remedy = 'Work on a copy: export_scenario, then import_scenario.'
  const [first] = triggers
  // The path of a watched folder is none of the client's business.
  if (first)
    refuse(`${subject} runs ${nounOf(first) === 'schedule' ? `on a schedule (${first.words})` : 'by itself'}`, remedy)
  // A step's record comes with any first yes, and an edit only makes that step ask again.
  const forGood = approvals.filter(({ scope }) => scope !== 'step')
  if (forGood.some((each) => each.routine?.id === routine.id && each.routine.version === routine.version))
    refuse(`A step of ${subject} is approved for good`, remedy)
  // A routine steers the steps that follow its call, and those may be ones that the operator has taught.
  if (callees.length > 0 && !routine.notice)
    refuse(`The operator's routine "${routine.name}" runs "${callees[0]}"`, remedy)
  // Whatever rests on a routine rests on those that it runs too.
  const dependents = await client.call('routines.dependents', { routine: routine.id, name: routine.name })
  for (const { name } of dependents.filter((each) => !callees.includes(each.name)))
    await changeableScenario(name, client, [...callees, routine.name])
  return routine
}

/** A batch's results would go with the scenario, and its rows would be left without their environment. */
export function checkNoBatch(name: string, dependents: Dependent[]): void {
  const batches = dependents.filter(({ kind }) => kind === 'batch')
  if (batches.length > 0) refuse(`A batch depends on "${name}"`, batches.map(dependentInWords).join(' '))
}

export async function checkUnscheduled(what: 'environment' | 'login', name: string, client: Client): Promise<void> {
  const { triggers } = await client.call('triggers.list', {})
  const naming = triggers.find((trigger) => foldName(trigger[what] ?? '') === foldName(name.trim()))
  // A trigger may also know an account by a former name, or through its routine.
  const uses = what === 'login' ? await client.call('accounts.uses', { name }).catch(() => []) : []
  const user = naming ?? triggers.find(({ id }) => uses.some((use) => use.id === id && use.parts.includes('signIn')))
  if (user) refuse(`A ${nounOf(user)} uses "${name}"`, 'Make one under another name.')
}
