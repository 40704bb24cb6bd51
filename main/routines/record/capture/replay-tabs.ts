import type { Tab } from '#main/browser/tabs/tab'
import type { Action } from '#shared/model/actions'
import type { TabSnapshot } from './capture.ts'

export interface Approach {
  action: Action
  from: Tab
  warning?: string
}

/**
 * The tabs that a replay will have at this point. It opens none of its own, so a tab that the person opens takes the
 * place of the current one, and a switch is worth a move only when something is then done in that tab.
 */
export class ReplayTabs {
  #all: Tab[]
  #current: Tab
  #isInDoubt = false
  readonly #known: WeakSet<Tab>

  constructor(all: readonly Tab[], current: Tab) {
    this.#all = [...all]
    this.#current = current
    this.#known = new WeakSet(all)
  }

  get current(): Tab {
    return this.#current
  }

  /** A popup has gone that may stay open in a replay, which must then be told where to go on. */
  doubtCurrent(): void {
    this.#isInDoubt = true
  }

  /** Takes in the tabs that pages have opened and closed, as they will in a replay. */
  follow(open: readonly Tab[], isPersonsOwn: (tab: Tab) => boolean): void {
    for (const tab of this.#all.filter((each) => !open.includes(each))) this.#remove(tab)
    for (const tab of open.filter((each) => !this.#known.has(each) && !isPersonsOwn(each))) {
      this.#known.add(tab)
      this.#all.push((this.#current = tab))
    }
  }

  #replaceCurrent(tab: Tab): void {
    this.#known.add(tab)
    this.#all = this.#all.includes(this.#current)
      ? this.#all.map((each) => (each === this.#current ? tab : each))
      : [...this.#all, tab]
    this.#current = tab
  }

  /** What a replay must do before it can do this action in this tab. */
  approach({ tab, url }: TabSnapshot, action: Action | null): Approach | undefined {
    const from = this.#current
    if (tab === from && !this.#isInDoubt) return undefined
    this.#isInDoubt = false
    if (this.#all.includes(tab)) {
      this.#current = tab
      return { from, action: { type: 'tab', index: this.#all.indexOf(tab) } }
    }
    this.#replaceCurrent(tab)
    if (action?.type === 'navigate') return undefined
    const warning = 'A replay opens no tabs of its own, so it loads this page anew, without what was entered into it.'
    return { from, action: { type: 'navigate', url }, warning }
  }

  /** For a tab that the person closes. */
  close(tab: Tab): Action | undefined {
    const index = this.#all.indexOf(tab)
    if (index < 0 || this.#all.length === 1) return undefined
    this.#remove(tab)
    return { type: 'tab', index, close: true }
  }

  #remove(tab: Tab): void {
    if (this.#all.length === 1) return
    this.#all = this.#all.filter((each) => each !== tab)
    if (tab === this.#current) this.#current = this.#all.find((each) => each === tab.opener) ?? this.#all.at(-1) ?? tab
  }
}
