import { mkdtemp, readdir } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Vault } from '#main/accounts/vault/vault'
import { erase, hasCode } from '#main/base/store/files'
import { Store } from '#main/base/store/store'
import { Redactor } from '#main/secrets/redactor'

const PREFIX = 'wheelhouse-scratch-'

/** A data folder for one use. The key of its vault is never written, so what a crash leaves of it cannot be read. */
export interface Scratch {
  folder: string
  store: Store
  vault: Vault
  redactor: Redactor
  remove(): Promise<void>
}

export async function openScratch(): Promise<Scratch> {
  const folder = await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`))
  const redactor = new Redactor()
  const [store, vault] = await Promise.all([Store.open(folder), Vault.forOneUse(folder, redactor)])
  const remove = (): Promise<void> => Promise.all([store.close(), vault.close()]).then(() => erase(folder))
  return { folder, store, vault, redactor, remove }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0)
  } catch (error) {
    return hasCode(error, 'ESRCH')
  }
}

/** Removes those of processes that were killed. */
export async function removeStaleScratches(): Promise<void> {
  const names = (await readdir(tmpdir())).filter(
    (name) => name.startsWith(PREFIX) && hasEnded(Number.parseInt(name.slice(PREFIX.length))),
  )
  // Those of another user are not ours to remove.
  await Promise.allSettled(names.map((name) => erase(join(tmpdir(), name))))
}
