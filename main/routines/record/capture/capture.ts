import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Gesture } from '#main/browser/tabs/page-signal'
import type { Tab } from '#main/browser/tabs/tab'
import type { Workspace } from '#main/browser/workspace'
import type { Description } from '#shared/model/descriptions'
import type { Box } from '#shared/model/geometry'
import type { RawEvent } from '#shared/model/recordings'

export const BLANK = /^(about:blank|(chrome|edge):\/\/(new-?tab|ntp).*)?$/

/** How a session stands at one moment. What a move has caused is the difference between two of these. */
export interface TabSnapshot {
  at: number
  tab: Tab
  url: string
  /** The address of each tab that is open. */
  urls: Map<Tab, string>
  downloads: number
  hasDialog: boolean
}

export function snapshotOf({ tabs, downloads }: Workspace, tab: Tab = tabs.current): TabSnapshot {
  const urls = new Map(tabs.all.map((each) => [each, each.url]))
  const hasDialog = tab.prompts.current?.kind === 'dialog' && !tab.prompts.isTabClosing
  return { at: Date.now(), tab, url: tab.url, urls, downloads: downloads.all.length, hasDialog }
}

/** A gesture in a page, or something that was done in the browser around it, before any is folded into another. */
export interface Capture extends Omit<Gesture, 'id'> {
  id: string
  document?: PageDocument
  frames?: Description['frames']
  before: TabSnapshot
  /** Once the page has come to rest. */
  after?: TabSnapshot
  raw: RawEvent[]
  keyframe?: number
  boxInKeyframe?: Box
}

export const isOfType = (capture: Capture | undefined, type: string): boolean => capture?.action?.type === type

export function shareElement(a: Capture, b: Capture): boolean {
  return a.document === b.document && a.elements.some((id) => b.elements.includes(id))
}

export const isSecret = ({ entry }: Pick<Capture, 'entry'>): boolean => entry !== undefined && entry !== 'username'
