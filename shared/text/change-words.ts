/** A run's changes, in the words that the window and the report share. */

import { downloadsOf, type RunEvent } from '../model/runs/events.ts'
import { mayHaveGoneThrough, type SentValue, type Write, type WriteOutcome } from '../model/runs/writes.ts'

const OUTCOMES: Record<WriteOutcome, string> = {
  accepted: 'Accepted by the site',
  refused: 'Refused by the site',
  unknown: 'May have gone through',
  not_sent: 'Not sent',
}

export function outcomeInWords({ outcome, isOperatorsWord }: Pick<Write, 'outcome' | 'isOperatorsWord'>): string {
  if (!isOperatorsWord) return OUTCOMES[outcome]
  return outcome === 'accepted' ? 'You said that it went through' : 'You said that it did not go through'
}

/** What the run typed into a text of more than `room` characters, whose start may well say nothing about that. */
export function typedPartOf({ value, added }: SentValue, room: number): string | undefined {
  const part = added?.trim()
  if (!part || value.length <= room) return undefined
  return `${value.trimStart().startsWith(part) ? '' : '…'}${part}${value.trimEnd().endsWith(part) ? '' : '…'}`
}

const LONGEST_WHOLE_IN_BRIEF = 80

/** The values by which a person knows a change: those that were entered, or else all that say something. */
export function valuesInBrief(values: SentValue[]): string {
  const telling = values.filter(({ isFolded }) => !isFolded)
  const changed = telling.filter(({ isChanged }) => isChanged)
  return (changed.length > 0 ? changed : telling)
    .map((each) => `${each.label}: ${typedPartOf(each, LONGEST_WHOLE_IN_BRIEF) ?? (each.value || 'empty')}`)
    .join(' · ')
}

/** The ways in which a run's list of changes may be incomplete. */
export interface Gaps {
  /** The journal is of a version that held no writes. */
  isUnrecorded: boolean
  hadTakeover: boolean
  /** The steps that may have had an effect which no request shows. */
  unseenSteps: number[]
  /** It has downloaded or written files, which are no changes to a site. */
  hasFiles: boolean
}

export function gapsOf(events: readonly RunEvent[]): Gaps {
  return {
    isUnrecorded: events.some((event) => event.type === 'created' && event.version === 1),
    hadTakeover: events.some((event) => event.type === 'state' && event.state.phase === 'takeover'),
    unseenSteps: events.flatMap((event) => (event.type === 'intent' && event.commits ? event.step : [])),
    hasFiles: downloadsOf(events).length > 0,
  }
}

/** The remarks to show with a list of changes. They say that nothing was changed only where that is known. */
export function remarksOn(changes: Write[], { isUnrecorded, hadTakeover, unseenSteps, hasFiles }: Gaps): string[] {
  const hasNone = !changes.some(mayHaveGoneThrough)
  if (isUnrecorded) return ['This run began in an earlier Wheelhouse, which kept no list of changes.']
  const hadUnseenEffect = unseenSteps.some((unseen) => !changes.some(({ step }) => step === unseen))
  const where = hasFiles ? ' on the site, and only files were saved' : ''
  const none = hadUnseenEffect
    ? 'No change was seen, but a step may have had an effect that does not show here.'
    : hadTakeover
      ? `The run itself changed nothing${where}.`
      : `Nothing was changed${where}.`
  return [...(hasNone ? [none] : []), ...(hadTakeover ? ['What you did while in control is not listed.'] : [])]
}
