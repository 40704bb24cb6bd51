import type { BrowserContext, Page } from 'playwright-core'
import type { Redactor } from '#main/secrets/redactor'

const MOST_KEPT = 10
const LONGEST_REPORTED = 300
/** Much longer than what is reported, because a text may be shortened only after its secrets are hidden. */
const LONGEST_KEPT = 20_000

/** Reports what the pages of a context log as errors, fail to load, or throw without catching. */
export function watchConsole(context: BrowserContext, onError: (text: string, page: Page | null) => void): void {
  context.on('console', (message) => {
    // The browser asks for a favicon by itself, whether or not the page has one.
    const isFavicon = message.location().url.endsWith('/favicon.ico')
    if (message.type() === 'error' && !isFavicon) onError(message.text(), message.page())
  })
  context.on('weberror', (thrown) => {
    const { name, message } = thrown.error()
    onError(`Uncaught ${[name, message].filter(Boolean).join(': ')}`, thrown.page())
  })
}

/** A session's console errors since they were last taken, in memory only. */
export class ConsoleErrors {
  readonly #redactor: Redactor
  #first: string[] = []
  #count = 0

  constructor(redactor: Redactor) {
    this.#redactor = redactor
  }

  note(text: string): void {
    if (++this.#count <= MOST_KEPT) this.#first.push(text.slice(0, LONGEST_KEPT))
  }

  take(): { errors: string[]; count: number } {
    const errors = this.#first.map((text) => this.#redactor.text(text).slice(0, LONGEST_REPORTED))
    const count = this.#count
    this.#first = []
    this.#count = 0
    return { errors, count }
  }
}
