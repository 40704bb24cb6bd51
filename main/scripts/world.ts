import type { Tab } from '#main/browser/tabs/tab'
import type { Turn } from '#main/browser/turn'
import { originOf } from '#shared/text/address'

/** What a script can ask without waiting, as with `page.url()`. It knows a tab by the order in which it met them. */
export class World {
  readonly #tabs: Tab[] = []

  tab(id: number): Tab | undefined {
    return this.#tabs[id]
  }

  idOf(tab: Tab): number {
    return this.#tabs.includes(tab) ? this.#tabs.indexOf(tab) : this.#tabs.push(tab) - 1
  }

  describe({ workspace, tab: current }: Turn): object {
    const { tabs, downloads, redactor } = workspace
    for (const tab of tabs.all) this.idOf(tab)
    return {
      current: this.idOf(current),
      pages: this.#tabs.map(({ url, page, documents }) => ({
        url: workspace.whyBlocked(url) ? originOf(url) : redactor.text(url),
        isClosed: page.isClosed(),
        viewport: page.viewportSize(),
        arrivals: documents.arrivals,
      })),
      downloads: downloads.all.filter(({ status }) => status === 'saved').map(({ name }) => name),
    }
  }
}
