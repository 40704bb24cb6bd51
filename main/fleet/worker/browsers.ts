import { BrowserPool } from '#main/browser/launch/pool'

interface Generation {
  pool: BrowserPool
  begun: number
  working: number
}

const newGeneration = (): Generation => ({ pool: new BrowserPool(), begun: 0, working: 0 })

/** A worker's browser. A process grows with the contexts that it has had, so each serves only so many jobs. */
export class Browsers {
  readonly #jobsPerBrowser: number
  #current = newGeneration()

  constructor(jobsPerBrowser: number) {
    this.#jobsPerBrowser = jobsPerBrowser
  }

  /** One that has had its share closes when the last of its jobs ends, which may wait long for a person. */
  async use(work: (pool: BrowserPool) => Promise<void>): Promise<void> {
    const generation = this.#current
    if (++generation.begun === this.#jobsPerBrowser) this.#current = newGeneration()
    generation.working++
    try {
      await work(generation.pool)
    } finally {
      if (--generation.working === 0 && generation !== this.#current) await generation.pool.close()
    }
  }

  close(): Promise<void> {
    return this.#current.pool.close()
  }
}
