import { join } from 'node:path'
import type { Store } from '#main/base/store/store'

/** What routines keep on this computer beyond their runs. */
export class Filing {
  readonly #dataFolder: string
  readonly #store: Store

  constructor(dataFolder: string, store: Store) {
    this.#dataFolder = dataFolder
    this.#store = store
  }

  /** Holds a folder for each routine. They are set apart from the operator's other files, which no routine may replace unasked. */
  get folder(): string {
    const { downloadFolder } = this.#store.settings.data
    return downloadFolder ? join(downloadFolder, 'Wheelhouse') : join(this.#dataFolder, 'files')
  }
}
