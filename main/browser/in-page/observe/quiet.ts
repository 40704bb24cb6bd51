/** Waits until this document has finished reacting to an action. */

import { matches } from '../dom/members.ts'
import { textOf } from '../dom/names.ts'
import { CONTROL_ROLES, roleOf } from '../dom/roles.ts'
import { signal } from '../dom/signal.ts'
import { shadowRootOf } from '../dom/tree.ts'
import { ACTIVITY_EVENT, type ActivityQuestion } from '../page-world/world-events.ts'

/** Bounds on a document that never stops arriving, or that starts new work and motion by ways that we cannot trace. */
const PARSING_MS = 8000
const WORKING_MS = 3500
/** An action may settle several times, so changes are watched until a while after the last. */
const WATCHING_MS = 5000
const IMAGES_MS = 500
const MOTION_MS = 700
/** A document that changes in every frame, with no timer or request behind it, is animating. */
const MOST_CHANGING_FRAMES = 4
/** Hidden frames are not painted, so they get no animation frame. */
const FRAME_FALLBACK_MS = 60
const MOST_REMEMBERED = 60
const MOST_SHADOW_ROOTS = 200
const REVEALING = /opacity|visibility|height|width|transform|translate|scale|left|top|right|bottom|margin|grid/i

let beganAt = 0
let stopWatching: ReturnType<typeof setTimeout> | undefined
let changedAt = -1
let changed = false
let scrolled = false
const changedElements = new Set<Element>()

/** The shadow roots that walks have met. A document reports neither their changes nor their animations. */
const shadowRoots = new Set<ShadowRoot>()

/** Those that ran before the action. Start times would not tell: they are a frame's, which may precede the input. */
let earlierAnimations = new WeakSet<Animation>()

function runningAnimations(): Animation[] {
  return [document, ...shadowRoots]
    .flatMap((root) => root.getAnimations())
    .filter(({ playState }) => playState === 'running')
}

const mutations = new MutationObserver((records) => {
  changedAt = performance.now()
  for (const { type, target, addedNodes } of records.slice(0, MOST_REMEMBERED)) {
    changed ||= type !== 'attributes'
    const element = type === 'attributes' ? target : addedNodes[0]
    if (element instanceof Element && changedElements.size < MOST_REMEMBERED) changedElements.add(element)
  }
})

function ask(question: ActivityQuestion): boolean {
  return !window.dispatchEvent(new CustomEvent(ACTIVITY_EVENT, { detail: question, cancelable: true }))
}

/** Whether an action has set a timer for longer than settling waits, as one does that saves or deletes after a while. */
export const hasPostponedWork = (): boolean => ask('postponed')

/** Whether the last action has made a request or set such a timer, and that is not over. */
export const hasPendingWork = (): boolean => ask('pending')

/** Whether a request is open that may yet bring what the page is to show. */
export const isLoading = (): boolean => ask('loading')

/** Whether what runs now is a repeating timer that no input has set off. */
export const isTimersWork = (): boolean => ask('ticking')

/** By the document's own clock. */
export const actionBeganAt = (): number => beganAt

function noteScroll(): void {
  scrolled = true
}

export function watchDownloads(): void {
  navigation.addEventListener('navigate', ({ downloadRequest }) => {
    if (downloadRequest !== null) signal({ kind: 'download' })
  })
}

export function noteShadowRoot(host: Element): void {
  const root = shadowRootOf(host)
  if (!root) return
  shadowRoots.delete(root)
  shadowRoots.add(root)
  // A set keeps its order, so this forgets the one that was met longest ago.
  for (const oldest of shadowRoots) {
    if (shadowRoots.size <= MOST_SHADOW_ROOTS) break
    shadowRoots.delete(oldest)
  }
}

export function recentlyChanged(): Iterable<Element> {
  return changedElements
}

export const hasChangedSinceAction = (): boolean => changedAt >= beganAt

/** Returns the browser's time of day. */
export function beginAction(): number {
  ask('begin')
  clearTimeout(stopWatching)
  beganAt = performance.now()
  earlierAnimations = new WeakSet(runningAnimations())
  changedElements.clear()
  for (const root of [document, ...shadowRoots])
    mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true })
  addEventListener('scroll', noteScroll, { capture: true, passive: true })
  return Date.now()
}

/** Resolves after the tasks that frameworks queue to finish a render. */
function afterTasks(): Promise<void> {
  return new Promise((resolve) => {
    // A busy page may never get round to a background task.
    setTimeout(resolve, MOTION_MS)
    void scheduler.postTask(resolve, { priority: 'background' })
  })
}

/** Resolves after the next frame, and the tasks that follow it. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const fallback = setTimeout(resolve, FRAME_FALLBACK_MS)
    requestAnimationFrame(() => {
      clearTimeout(fallback)
      resolve(afterTasks())
    })
  })
}

/** Short animations that move or reveal something. Spinners never end, and colours reveal nothing. */
export function movingElements(except?: WeakSet<Animation>): Element[] {
  return runningAnimations()
    .filter((animation) => !except?.has(animation))
    .flatMap(({ effect }) => {
      if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) return []
      const isShort = Number(effect.getComputedTiming().endTime) <= MOTION_MS
      const reveals = effect
        .getKeyframes()
        .some((frame) => Object.keys(frame).some((property) => REVEALING.test(property)))
      return isShort && reveals ? [effect.target] : []
    })
}

function untilPast(state: DocumentReadyState, timeoutMs: number): Promise<unknown> {
  return new Promise((resolve) => {
    if (document.readyState !== state) return resolve(undefined)
    setTimeout(resolve, timeoutMs)
    document.addEventListener('readystatechange', resolve, { once: true })
  })
}

export interface Quiet {
  /** All that came before the document's `load` has had its effect. */
  hasLoaded: boolean
  /** The action made a request. */
  requested: boolean
  /** The wait ended with a request still open, or the document still arriving. */
  unfinished: boolean
  /** The page has asked to close its tab, which the browser does a little later. */
  closing: boolean
}

/** In a hurry, the first look at the page waits only for the tasks that are queued, and not for a frame. */
export async function untilQuiet(isHurried: boolean): Promise<Quiet> {
  clearTimeout(stopWatching)
  const isNewDocument = beganAt === 0
  if (isNewDocument) await untilPast('loading', PARSING_MS)
  const parsedAt = performance.now()
  if (isNewDocument) await untilPast('interactive', IMAGES_MS)

  const hasLoaded = document.readyState === 'complete'
  for (
    let changingFrames = 0, waited = 0, pause = isHurried ? afterTasks : nextFrame;
    waited < WORKING_MS;
    pause = nextFrame
  ) {
    changed = scrolled = false
    await pause()
    waited = performance.now() - parsedAt
    const isBusy =
      (scrolled && waited < MOTION_MS) ||
      ask('working') ||
      movingElements(earlierAnimations).some(
        (element) => !(matches(element, ':hover') && CONTROL_ROLES.has(roleOf(element))) && textOf(element, 20) !== '',
      )
    if (isBusy) changingFrames = 0
    else if (!changed || ++changingFrames >= MOST_CHANGING_FRAMES) break
  }
  stopWatching = setTimeout(() => mutations.disconnect(), WATCHING_MS)
  return {
    hasLoaded,
    requested: ask('requested'),
    unfinished: ask('unanswered') || document.readyState === 'loading',
    closing: window.closed,
  }
}
