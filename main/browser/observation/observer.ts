import { declinedInWords } from '#shared/model/declined-prompts'
import type { Box } from '#shared/model/geometry'
import type { Prompt } from '#shared/model/view'
import { originOf } from '#shared/text/address'
import { clip } from '#shared/text/format'
import { blockageInWords, Blocked, Closed, Gone, reasonOf, Unresponsive, wordsOfDialog } from '../errors.ts'
import type { Obstacle } from '../in-page/observe/obstacles.ts'
import type { DownloadState } from '../network/downloads.ts'
import type { PageDocument } from '../tabs/page-document.ts'
import type { Tab } from '../tabs/tab.ts'
import type { Turn } from '../turn.ts'
import { type Budget, costOf, less } from './budget.ts'
import { defuse, formatScreen } from './format.ts'
import { type OutlineEntry, intersects, type Outline, outline } from './outline.ts'

/** Under the 4,000 tokens and 16,000 characters that are promised, with room for the closing note. */
const BUDGET: Budget = { tokens: 3850, characters: 15_700 }
const MOST_TABS_LISTED = 8
const MOST_DOWNLOADS_LISTED = 5
const MOST_CREDENTIALS_LISTED = 5
const MOST_ATTEMPTS = 4
/** The share of the screen that pictures must take up before the text is thought not to be enough. */
const PICTORIAL_SHARE = 0.08

/**
 * How much of the page is read. A `glance` takes only its title, and whether it is an obstacle. `text` leaves out what
 * only DevTools can find, which on a real page costs more than all the rest.
 */
export type Depth = 'glance' | 'text' | 'full'

export interface Observation {
  depth: Depth
  /** The page as a decider gets it. */
  text: string
  url: string
  title: string
  tab: Tab
  prompt: Prompt | null
  /** The page is a sign-in page or an error page. */
  obstacle: Obstacle | null
  /** A line for each of the latest downloads. */
  downloads: string[]
  /** Whether this is another document than the last observation's. */
  isNewDocument: boolean
  /** The names and texts that the last observation lacked, and those that it had and this one lacks, but none that rotate. */
  appeared: string[]
  vanished: string[]
  /** Whether any state, value or position differs from the last observation's. */
  differs: boolean
  /** The screen holds a canvas, a map or the like, which text does not convey. */
  isPictorial: boolean
}

const keyOf = ({ ref, role, name, value }: OutlineEntry): string =>
  role === 'text' || !ref
    ? `${name} ${value}`
    : `${ref} ${name} ${/^(row|listitem|status|alert)$/.test(role) ? value : ''}`
const wordsOf = ({ name, value }: OutlineEntry): string => name || value

function describePrompt(prompt: Prompt | null): string[] {
  if (prompt?.kind === 'dialog') {
    const field = prompt.type === 'prompt' ? ` Its field holds ${JSON.stringify(clip(prompt.defaultText, 200))}.` : ''
    const message = clip(wordsOfDialog(prompt), 1500)
    return [
      `Dialog (${prompt.type}): ${JSON.stringify(message)}${field}`,
      'The page is stopped until the dialog action answers this.',
    ]
  }
  if (prompt?.kind === 'auth') {
    return [
      `The browser asks for a username and password (HTTP authentication) for ${prompt.origin}, realm ${JSON.stringify(clip(prompt.realm, 200))}.`,
      'Only the person can give them: use ask_person, or decline with the dialog action.',
    ]
  }
  if (prompt?.kind === 'certificate')
    return [`${blockageInWords(prompt)} Use ask_person, or decline with the dialog action.`]
  return prompt?.kind === 'files' ? ['A file chooser was asked for. Use upload on the element that opens it.'] : []
}

export function obstacleInWords(obstacle: Obstacle): string {
  if (obstacle.kind === 'sign_in') return 'a sign-in page'
  return obstacle.status === null ? 'an error page: the site did not answer' : `an error page (HTTP ${obstacle.status})`
}

/** A tab's title and address. For a page that is closed to the agent, only the origin is given. */
function captionOf({ workspace }: Turn, { title, url }: Tab): { title: string; url: string } {
  if (workspace.whyBlocked(url)) return { title: '', url: /^[^/]*(?:\/\/[^/]*)?/.exec(url)?.[0] ?? '' }
  workspace.secrets.takeAddress(url)
  return workspace.redactor.json({ title, url })
}

function describeCredentials({ workspace, tab }: Turn): string[] {
  const origins = new Set([tab.url, ...tab.page.frames().map((frame) => frame.url())].map(originOf))
  return [...origins]
    .flatMap((origin) => workspace.credentialBroker.at(origin).map((credential) => ({ ...credential, origin })))
    .slice(0, MOST_CREDENTIALS_LISTED)
    .map(({ name, hasTotp, origin }) => {
      const fields = ['username', 'password', ...(hasTotp ? ['totp'] : [])]
      return `Credential for ${origin}: ${fields.map((field) => `{{secret:${name}.${field}}}`).join(', ')}`
    })
}

function describeTabs(turn: Turn): string[] {
  const list = turn.workspace.tabs.all.map((tab, index) => {
    const { title, url } = captionOf(turn, tab)
    return `${index}${tab === turn.tab ? ' (current)' : ''} ${JSON.stringify(clip(title || url, 50))}`
  })
  return list.length > 1 ? [`Tabs: ${list.slice(-MOST_TABS_LISTED).join(', ')}`] : []
}

function describeDownload(download: DownloadState): string {
  const name = JSON.stringify(clip(download.name, 100))
  if (download.status === 'saved') return `Downloaded: ${name} (${download.bytes} bytes)`
  return download.status === 'failed' ? `Download failed: ${name} (${download.reason})` : `Still downloading: ${name}`
}

function isPictorial({ entries, screen }: Outline): boolean {
  const onScreen = entries.filter(({ box }) => intersects(box, screen))
  const drawn = onScreen.filter(
    ({ role, name }) => role === 'canvas' || role === 'embed' || (role === 'img' && name === ''),
  )
  const area = drawn.reduce((sum, { box }) => sum + box.width * box.height, 0)
  return onScreen.length === 0 || area > screen.width * screen.height * PICTORIAL_SHARE
}

interface LastObservation {
  document: PageDocument
  title: string
  scroll: string
  entries: OutlineEntry[]
}

/** Without the texts that the page rotates by itself. An earlier one is known by its place, and may have been longer. */
function steady(entries: OutlineEntry[], { rotating }: Outline): OutlineEntry[] {
  const beginsIn = ({ x, y, height }: Box, area: Box): boolean =>
    intersects({ x, y, width: 1, height }, area) && height <= area.height * 2
  return entries.filter(({ box }) => !rotating.some((area) => beginsIn(box, area)))
}

const appearanceOf = (scroll: string, entries: OutlineEntry[]): string =>
  JSON.stringify([scroll, entries.map((entry) => [keyOf(entry), entry.value, entry.states, entry.box])])

/**
 * The entries that are new. If the same page was loaded again, as after saving a form, they are its new texts. On a
 * different page they are its alerts, which usually say whether the save worked.
 */
function newSince(last: LastObservation | undefined, { document, title, entries }: Outline): OutlineEntry[] {
  const worded = entries.filter((entry) => wordsOf(entry) !== '')
  const keys = new Set(last?.entries.map(keyOf))
  if (last?.document === document) return worded.filter((entry) => !keys.has(keyOf(entry)))
  if (!title || last?.title !== title) return worded.filter(({ role }) => role === 'alert' || role === 'status')
  const known = new Set(last.entries.map(wordsOf))
  return worded.filter((entry) => !known.has(wordsOf(entry)))
}

type Glance = Pick<Outline, 'document' | 'title' | 'obstacle'>

async function glance(turn: Turn): Promise<Glance> {
  const document = await turn.document()
  const { title, obstacle } = await turn.ask(document, 'glance')
  return { document, title: turn.workspace.redactor.text(title), obstacle }
}

/** The page, or why it cannot be read now. */
async function look(turn: Turn, depth: Depth): Promise<Outline | Glance | string> {
  for (let attempt = 1; ; attempt++) {
    const { hasCrashed, traffic, prompts } = turn.tab
    if (hasCrashed) return 'This tab has crashed. Use navigate to open the page again.'
    if (traffic.destination && !prompts.isBlocking)
      return `The tab is still waiting for ${traffic.destination}. Use wait, or navigate elsewhere.`
    try {
      return await (depth === 'glance' ? glance(turn) : outline(turn, { probes: depth === 'full' }))
    } catch (error) {
      if (error instanceof Blocked) return ''
      if (error instanceof Closed) return error.message
      if (error instanceof Unresponsive) return 'The page is not responding. Use wait, or navigate elsewhere.'
      turn.signal.throwIfAborted()
      if (!(error instanceof Gone))
        return `The page cannot be read yet (${reasonOf(error)}). Use wait, or navigate elsewhere.`
      if (attempt === MOST_ATTEMPTS) return 'The page keeps reloading. Use wait, or navigate elsewhere.'
      await turn.settle()
    }
  }
}

/** Makes a session's observations, and remembers the last so that the next can say what is new. */
export class Observer {
  #last: LastObservation | undefined

  /** `lookup` is the result of a `find` or a `read`, which goes before the screen. */
  async observe(
    turn: Turn,
    { lookup, depth: wanted = 'full' }: { lookup?: string; depth?: Depth } = {},
  ): Promise<Observation> {
    // Only a walk tells which frames are on the screen, and so worth waiting for.
    const depth = wanted === 'glance' && turn.tab.documents.all.length > 1 ? 'text' : wanted
    const seen = await look(turn, depth)
    const { tab } = turn
    const { redactor, secrets } = turn.workspace
    const caption = captionOf(turn, tab)
    const { url } = caption
    const { title } = typeof seen === 'string' ? caption : seen
    const { current, declined } = tab.prompts
    const inDialog = current?.kind === 'dialog' ? `${current.message}\n${current.defaultText}` : ''
    const placeholders = secrets.takeShown(inDialog, originOf(tab.url)).map(({ placeholder }) => placeholder)
    const prompt = redactor.json(current)
    const downloads = turn.workspace.downloads.all.slice(-MOST_DOWNLOADS_LISTED).map(describeDownload)
    const obstacle = typeof seen === 'string' ? null : seen.obstacle
    const head = [
      `Page: ${clip(title, 150) || '(untitled)'}`,
      `URL: ${clip(url, 400)}`,
      ...(obstacle ? [`This is ${obstacleInWords(obstacle)}.`] : []),
      ...describeTabs(turn),
      ...describeCredentials(turn),
      ...downloads,
      ...describePrompt(prompt),
      ...(declined ? [`${declinedInWords(declined)} Take another way if the page has one, or use ask_person.`] : []),
      ...placeholders.map((placeholder) => `To use the secret in it, type ${placeholder}.`),
    ].map(defuse)
    const common = { depth, url, title, tab, prompt, obstacle, downloads }
    const unread = { ...common, appeared: [], vanished: [], differs: true, isPictorial: false }
    if (typeof seen === 'string')
      return { ...unread, text: [...head, clip(redactor.text(seen), 500)].join('\n').trim(), isNewDocument: false }
    if (!('entries' in seen)) {
      const isNewDocument = this.#last?.document !== seen.document
      if (isNewDocument) this.#last = { document: seen.document, title, scroll: '', entries: [] }
      turn.workspace.observedText = ''
      return { ...unread, text: head.join('\n'), isNewDocument }
    }

    const { document, entries, screen, scroll, cut } = seen
    const previous = this.#last?.document === document ? this.#last : undefined
    const earlier = steady(previous?.entries ?? [], seen)
    const shown = new Set(entries.map(wordsOf))
    const fresh = new Set(newSince(this.#last, seen))
    this.#last = { document, title, scroll, entries }

    head.push(
      `Screen: ${screen.width}x${screen.height}${scroll ? `. The page goes on: ${scroll}` : ', which holds the whole page'}.`,
    )
    if (cut) head.push('The screen is too crowded to read whole. Use find or read for what is missing.')
    if (lookup) head.push('', lookup, '', 'On and near the screen:')
    // When nearly everything is new, marking it says nothing.
    const marksNews = fresh.size < Math.max(12, entries.length * 0.7)
    const lines = formatScreen(
      entries,
      screen,
      less(BUDGET, costOf(head.join('\n'))),
      (entry) => marksNews && fresh.has(entry),
    )
    turn.workspace.observedText = [...head, ...(lines.length > 0 ? lines : ['(No text or controls are shown.)'])].join(
      '\n',
    )
    return {
      ...common,
      text: turn.workspace.observedText,
      isNewDocument: !previous,
      appeared: steady([...fresh], seen).map(wordsOf),
      vanished: [...new Set(earlier.map(wordsOf))].filter((text) => text !== '' && !shown.has(text)),
      differs: !previous || appearanceOf(scroll, steady(entries, seen)) !== appearanceOf(previous.scroll, earlier),
      isPictorial: isPictorial(seen),
    }
  }
}
