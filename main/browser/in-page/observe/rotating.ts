/** Notices text that the page keeps changing by itself, such as a tip or a clock, which is no action's effect. */

import { matches } from '../dom/members.ts'
import { actionBeganAt, isTimersWork } from './quiet.ts'

const MOST_RECORDS = 30
const LONGEST_TEXT = 300
/** Changes this close together are one. */
const SAME_CHANGE_MS = 50
/** A rhythm has ended once a change is overdue by this factor. */
const PATIENCE = 2
/** An alert is news whenever it comes, and a form is no tip. */
const NEVER_ROTATING = '[role=alert], input, select, textarea'

interface Rhythm {
  changedAt: number
  /** Between the last two changes that came with no action under way. */
  periodMs?: number
  isByTimer: boolean
}

const rhythms = new WeakMap<Element, Rhythm>()
let lookedAt = 0

const isInRhythm = ({ changedAt, periodMs = 0 }: Rhythm): boolean => performance.now() - changedAt < periodMs * PATIENCE

function noteChange(holder: Element, isByTimer: boolean): void {
  // From an action's start to the next look at the page, what changes is taken to be its doing.
  const isActing = actionBeganAt() > lookedAt
  const [last, now] = [rhythms.get(holder), performance.now()]
  if (last && now - last.changedAt < SAME_CHANGE_MS && (isByTimer || !isActing)) return
  const isOwn = isByTimer || !isActing || (last !== undefined && isInRhythm(last))
  if (!isOwn) return void rhythms.delete(holder)
  const periodMs = isActing ? last?.periodMs : last && now - last.changedAt
  rhythms.set(holder, { changedAt: now, periodMs, isByTimer })
}

const mutations = new MutationObserver((records) => {
  // What changes much at once is a new view.
  if (records.length > MOST_RECORDS) return
  const isByTimer = isTimersWork()
  const holders = records.map(({ target }) => (target instanceof Element ? target : target.parentElement))
  for (const holder of new Set(holders)) if (holder) noteChange(holder, isByTimer)
})

export function noteLook(): void {
  lookedAt = performance.now()
  mutations.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['class', 'hidden'],
  })
}

export function isRotating(element: Element): boolean {
  const rhythm = rhythms.get(element)
  if (!rhythm || !(rhythm.isByTimer || isInRhythm(rhythm))) return false
  const isSmall = element.textContent.length <= LONGEST_TEXT && element !== document.body
  return isSmall && !matches(element, NEVER_ROTATING) && !element.querySelector(NEVER_ROTATING)
}
