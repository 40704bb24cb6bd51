import { z } from 'zod'
import { KeyedQueue } from '#main/base/queues'
import type { Document } from '#main/base/store/document'
import type { Provider } from '#shared/model/settings'
import type { Contents } from './contents.ts'
import type { VaultItems } from './items.ts'

const itemName = (provider: Provider): string => `api-key-${provider}`

/** The vault lists which providers have a key, so that asking for one that has none never opens the keychain. */
export class SavedApiKeys {
  readonly #contents: Document<Contents>
  readonly #items: VaultItems
  readonly #queue = new KeyedQueue()

  constructor(contents: Document<Contents>, items: VaultItems) {
    this.#contents = contents
    this.#items = items
  }

  has(provider: Provider): boolean {
    return this.#contents.data.apiKeys.includes(provider)
  }

  get(provider: Provider): Promise<string | null> {
    return this.#queue.add(provider, async () =>
      this.#contents.stored.apiKeys.includes(provider)
        ? this.#items.get(itemName(provider), z.string(), 'The saved API key', 'enter the key again in Settings')
        : null,
    )
  }

  /** Null removes the key. */
  set(provider: Provider, key: string | null): Promise<void> {
    return this.#queue.add(provider, async () => {
      if (key === null && !this.has(provider)) return
      await (key === null ? this.#items.delete(itemName(provider)) : this.#items.set(itemName(provider), key))
      await this.#contents.update((contents) => ({
        ...contents,
        apiKeys: [...contents.apiKeys.filter((other) => other !== provider), ...(key === null ? [] : [provider])],
      }))
    })
  }

  settled(): Promise<void> {
    return this.#queue.settled()
  }
}
