import { createHash } from 'node:crypto'
import { resolve } from 'node:path'
import type * as Keytar from 'keytar'
import { messageOf, WheelhouseError } from '#shared/errors'

/** Small secrets in the operating system's keychain. Every method rejects as `unavailable` where there is none. */
export class Keychain {
  readonly #service: string

  /** Each data folder has items of its own. */
  constructor(dataFolder: string) {
    this.#service = `Wheelhouse ${createHash('sha256').update(resolve(dataFolder)).digest('hex').slice(0, 12)}`
  }

  get(name: string): Promise<string | null> {
    return this.#use((keytar) => keytar.getPassword(this.#service, name))
  }

  set(name: string, secret: string): Promise<void> {
    return this.#use((keytar) => keytar.setPassword(this.#service, name, secret))
  }

  async delete(name: string): Promise<void> {
    await this.#use((keytar) => keytar.deletePassword(this.#service, name))
  }

  async #use<Result>(operation: (keytar: typeof Keytar) => Promise<Result>): Promise<Result> {
    try {
      // Loaded late: it is an optional native module, and most runs never need it.
      const { default: keytar } = await import('keytar')
      return await operation(keytar)
    } catch (error) {
      const [cause] = messageOf(error).split('\n')
      throw new WheelhouseError('unavailable', `The system keychain cannot be used (${cause}).`, { cause: error })
    }
  }
}
