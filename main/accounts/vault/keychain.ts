import { randomUUID } from 'node:crypto'
import type * as Keytar from 'keytar'
import { SerialQueue } from '#main/base/queues'
import { messageOf, WheelhouseError } from '#shared/errors'

/** The most that Windows keeps in one item. */
export const LARGEST_ITEM_BYTES = 2560
/** Long enough to answer the system's own prompt. */
const TIMEOUT_MS = 20_000
const STUCK_MS = 1000

/** A call that hangs keeps one of Node's four worker threads, which files need too. So only one is ever under way. */
const calls = new SerialQueue()

/** Node waits for its worker threads as it exits, and so would stay for as long as a prompt goes unanswered. */
async function withoutHoldingUpExit<Result>(call: Promise<Result>): Promise<Result> {
  const began = Date.now()
  const endIfStuck = (): void => {
    if (Date.now() - began > STUCK_MS) process.kill(process.pid, 'SIGKILL')
  }
  process.once('exit', endIfStuck)
  return call.finally(() => process.off('exit', endIfStuck))
}

function explainMissing(cause: unknown): never {
  const remedy = 'on Debian or Ubuntu, install libsecret-1-dev and gnome-keyring, and then Wheelhouse again'
  throw new Error(
    process.platform === 'linux' ? `keytar did not load: ${remedy}` : 'keytar did not load: install Wheelhouse again',
    { cause },
  )
}

async function callKeytar<Result>(operation: (keytar: typeof Keytar) => Promise<Result>): Promise<Result> {
  let isLate = false
  let timer: NodeJS.Timeout | undefined
  const lateness = new Error(`it did not answer within ${TIMEOUT_MS / 1000} seconds, and may be locked`)
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      isLate = true
      reject(lateness)
    }, TIMEOUT_MS)
  })
  const call = calls.add(async () => {
    if (isLate) throw lateness
    // Loaded late: it is an optional native module, and most runs never need it.
    return withoutHoldingUpExit(operation((await import('keytar').catch(explainMissing)).default))
  })
  try {
    return await Promise.race([call, deadline])
  } catch (error) {
    const [cause] = messageOf(error).split('\n')
    throw new WheelhouseError('unavailable', `The system keychain cannot be used (${cause}).`, { cause: error })
  } finally {
    clearTimeout(timer)
  }
}

/** Rejects unless the keychain takes an item. Reading proves nothing: a locked GNOME keyring just looks empty. */
export function probeKeychain(): Promise<void> {
  return callKeytar(async (keytar) => {
    // Two processes that probed with one item would delete it from under each other.
    const name = `probe-${randomUUID()}`
    await keytar.setPassword('Wheelhouse', name, 'probe')
    await keytar.deletePassword('Wheelhouse', name)
  })
}

/** One vault's items in the operating system's keychain. Every method rejects as `unavailable` if it is locked or gone. */
export class Keychain {
  readonly #service: string

  constructor(vaultId: string) {
    this.#service = `Wheelhouse ${vaultId}`
  }

  async get(name: string): Promise<string | null> {
    const secret = await callKeytar((keytar) => keytar.getPassword(this.#service, name))
    if (secret === null) await probeKeychain()
    return secret
  }

  async all(): Promise<Map<string, string>> {
    const items = await callKeytar((keytar) => keytar.findCredentials(this.#service))
    return new Map(items.map(({ account, password }) => [account, password]))
  }

  set(name: string, secret: string): Promise<void> {
    return callKeytar((keytar) => keytar.setPassword(this.#service, name, secret))
  }

  async delete(name: string): Promise<void> {
    if (!(await callKeytar((keytar) => keytar.deletePassword(this.#service, name)))) await probeKeychain()
  }
}
