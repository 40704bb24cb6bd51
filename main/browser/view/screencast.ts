import { Changes } from '#main/base/changes'
import type { ViewFrame } from '#shared/model/view'
import type { Tab } from '../tabs/tab.ts'
import type { Workspace } from '../workspace.ts'

const QUALITY = 80
const RETRY_MS = 50

/** Frames of the current tab. The browser makes them only while someone watches, and only the newest is kept. */
export class Screencast {
  readonly #workspace: Workspace
  readonly #arrivals = new Changes()
  #latest: ViewFrame | undefined
  #viewers = 0
  #casting: { tab: Tab; stop(): void } | undefined

  constructor(workspace: Workspace) {
    this.#workspace = workspace
    workspace.changes.listen(() => this.#followCurrentTab())
  }

  async *frames(signal: AbortSignal): AsyncGenerator<ViewFrame, void> {
    this.#viewers++
    this.#followCurrentTab()
    try {
      yield* this.#arrivals.follow(() => this.#latest, signal)
    } finally {
      this.#viewers--
      this.#followCurrentTab()
    }
  }

  #followCurrentTab(): void {
    const tab = this.#viewers > 0 ? this.#workspace.tabs.current : undefined
    if (tab === this.#casting?.tab) return
    this.#casting?.stop()
    this.#latest = undefined
    this.#casting = tab && { tab, stop: this.#start(tab) }
  }

  #start(tab: Tab): () => void {
    // A tab may close at any moment, and its screencast with it.
    const ignore = (): void => {}
    const started = tab.cdp.then((cdp) => {
      const onFrame = (frame: {
        data: string
        sessionId: number
        metadata: { deviceWidth: number; deviceHeight: number }
      }): void => {
        cdp.send('Page.screencastFrameAck', { sessionId: frame.sessionId }).catch(ignore)
        if (this.#casting?.tab !== tab) return
        this.#latest = { base64: frame.data, width: frame.metadata.deviceWidth, height: frame.metadata.deviceHeight }
        this.#arrivals.notify()
      }
      cdp.on('Page.screencastFrame', onFrame)
      let isWanted = true
      // The browser refuses in the moment between one document and the next.
      const begin = (): void => {
        if (!isWanted || tab.page.isClosed() || tab.hasCrashed) return
        cdp.send('Page.startScreencast', { format: 'jpeg', quality: QUALITY }).catch(() => setTimeout(begin, RETRY_MS))
      }
      begin()
      return (): void => {
        isWanted = false
        cdp.off('Page.screencastFrame', onFrame)
        cdp.send('Page.stopScreencast').catch(ignore)
      }
    })
    started.catch(ignore)
    return () => void started.then((stop) => stop(), ignore)
  }
}
