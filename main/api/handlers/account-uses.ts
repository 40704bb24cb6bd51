/** What depends on each account. */

import type { Accounts } from '#main/accounts/accounts'
import { ActingAs, type Wanted } from '#main/accounts/acting-as'
import type { Vault } from '#main/accounts/vault/vault'
import type { Batches } from '#main/automation/batches/batches'
import type { Triggers } from '#main/automation/triggers/triggers'
import type { AllRuns } from '#main/fleet/client/all-runs'
import { accountsOf } from '#main/routines/accounts'
import type { Library } from '#main/routines/library'
import { signInAt, signInOfUser } from '#main/runs/sign-in/run-account'
import { placeholdersIn } from '#main/secrets/placeholders'
import type { AccountPart, AccountUse } from '#shared/model/accounts'
import type { Procedure } from '#shared/model/routines'
import { isOver, type RunRequest } from '#shared/model/runs'
import { nounOf } from '#shared/model/triggers'

export interface UseSources {
  vault: Vault
  library: Library
  triggers: Triggers
  batches: Batches
  allRuns: AllRuns
}

interface Need {
  name: string | null | undefined
  part: AccountPart
}

const needing = (part: AccountPart, names: Need['name'][]): Need[] => names.map((name) => ({ name, part }))
const bothOf = (name: Need['name']): Need[] => [...needing('password', [name]), ...needing('signIn', [name])]

/** The account whose password a step that names none would take, at any address of the site. */
export function signerOf(wanted: Wanted, url: string, accounts: Accounts): string | undefined {
  const actingAs = new ActingAs(accounts, { login: null, startUrl: url, routine: { wanted: [wanted], mentioned: [] } })
  const origins = accounts.list(url).flatMap(({ password }) => password?.origins ?? [])
  return origins.map((origin) => actingAs.choose(wanted, origin)).find(Boolean)?.name
}

function needsOfRoutine(procedure: Procedure, accounts: Accounts): Need[] {
  const { url, account } = procedure
  const routine = accountsOf(procedure)
  const signers = routine.wanted.map((wanted) => wanted.name ?? signerOf(wanted, url, accounts))
  const kept = routine.wanted.map(({ user }) => user && signInOfUser(url, user, accounts))
  return [...needing('password', [...signers, ...routine.mentioned]), ...needing('signIn', [account, ...kept])]
}

const needsOfOptions = ({ login, fleet }: Pick<RunRequest, 'login' | 'fleet'>): Need[] => [
  ...bothOf(login),
  ...needing('password', fleet?.credentials ?? []),
]

/** What cannot be read is left out: it cannot run either. */
const orNothing = <Item>(work: Promise<Item[]>): Promise<Item[]> => work.catch(() => [])

/** Of every account, or of the one that is named. */
export async function usesOfAccounts(sources: UseSources, only?: string): Promise<AccountUse[]> {
  const { vault, library, triggers, batches, allRuns } = sources
  const { accounts } = vault
  const wanted = only === undefined ? undefined : accounts.get(only).name
  const uses: AccountUse[] = []
  function note(user: Omit<AccountUse, 'account' | 'parts'>, needs: Need[]): void {
    const found = needs.flatMap(({ name, part }) => {
      const record = name ? accounts.find(name) : undefined
      return record ? { account: record.name, part } : []
    })
    for (const account of new Set(found.map((each) => each.account))) {
      const parts = new Set(found.flatMap((each) => (each.account === account ? each.part : [])))
      if (account === (wanted ?? account)) uses.push({ ...user, account, parts: [...parts] })
    }
  }

  const ofRoutine = new Map<string | undefined, Need[]>()
  const withRoutine = (id: string | undefined, needs: Need[]): Need[] => [...(ofRoutine.get(id) ?? []), ...needs]
  for (const { id, name } of library.list()) {
    ofRoutine.set(id, await orNothing(library.get(id).then(({ procedure }) => needsOfRoutine(procedure, accounts))))
    note({ kind: 'routine', id, name, routineId: id }, withRoutine(id, []))
  }
  for (const trigger of await orNothing(triggers.list().then((list) => list.triggers))) {
    const { id, routineId, routineName: name } = trigger
    note({ kind: nounOf(trigger), id, name, routineId }, withRoutine(routineId, needsOfOptions(trigger)))
  }
  for (const { id: routineId } of library.list())
    for (const { id, fileName: name, status, counts, options } of await orNothing(batches.list(routineId)))
      if (status !== 'finished' || counts.failed > 0)
        note({ kind: 'batch', id, name, routineId }, withRoutine(routineId, needsOfOptions(options)))
  for (const { id, goal: name, status, routineId, startedBy } of allRuns.list()) {
    if ((isOver(status) && status !== 'interrupted') || startedBy === 'batch') continue
    const needs = (await orNothing(allRuns.eventsSoFar(id))).flatMap((event) => {
      if (event.type === 'created') return needsOfOptions(event.spec)
      const text = event.type === 'intent' ? String(event.action.text) : ''
      return needing(
        'password',
        placeholdersIn(text).map((each) => each.name),
      )
    })
    note({ kind: 'run', id, name, routineId }, withRoutine(routineId, needs))
  }
  return uses
}

/** The saved sign-in that the window proposes for a routine: its own account's, or with none named, the site's only one. */
export function proposedSignIn(procedure: Procedure, accounts: Accounts): string | null {
  const { url } = procedure
  const own = accountsOf(procedure).wanted.find(({ name, user }) => name ?? user)
  if (own) return own.name ? signInAt(url, own.name, accounts) : signInOfUser(url, own.user, accounts)
  const [only, another] = accounts.list(url).filter(({ signIn }) => signIn)
  return only && !another ? only.name : null
}
