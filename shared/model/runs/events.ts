import { z } from 'zod'
import { Action } from '../actions.ts'
import { Box } from '../geometry.ts'
import { Memo } from '../memory.ts'
import { keyOfPlace, Place } from '../places.ts'
import { SeenList, SeenValue } from '../readings.ts'
import { Move } from '../recordings.ts'
import { Row } from '../results.ts'
import { Fix, RoutineVersion } from '../routines.ts'
import { Download, RunSpec, RunState, Usage } from '../runs.ts'
import { StopOutcome } from '../steps/stop.ts'
import { Value } from '../values.ts'
import { Filed, Picked } from './filing.ts'
import { SentValue, Write, WriteAnswer } from './writes.ts'

/** A journal of version 1 holds no writes. Up to version 2, a place was a step and a row. */
export const JOURNAL_VERSION = 3

export const LogLevel = z.enum(['debug', 'info', 'log', 'warn', 'error'])
export type LogLevel = z.infer<typeof LogLevel>

/** What happens in a run. The journal is these in order, and every screen and printout is a fold over them. */
export const RunHappening = z.discriminatedUnion('type', [
  z.object({ type: z.literal('created'), version: z.literal([1, 2, JOURNAL_VERSION]), spec: RunSpec }),
  z.object({ type: z.literal('state'), state: RunState }),
  /** Written before the action touches the page. Steps count from 1. */
  z.object({
    type: z.literal('intent'),
    step: z.int(),
    action: Action,
    /** The action in words: `Click the button "Sign in"`. */
    sentence: z.string(),
    reasoning: z.string(),
    /** The decider's estimate, 0 to 100. */
    progress: z.number(),
    url: z.string(),
    box: Box.nullable(),
    /** What it sets off, if it may commit to something that no request would show, and so must not be done twice. */
    commits: z.object({ control: z.string(), values: z.array(SentValue) }).optional(),
    /** Why it is consequential, if it is. */
    consequence: z.string().optional(),
    place: Place.optional(),
  }),
  z.object({
    type: z.literal('outcome'),
    step: z.int(),
    /** `cut_short`: by Take control, Pause or Stop. */
    status: z.enum(['done', 'failed', 'cut_short']),
    /** What changed, or why nothing could. */
    report: z.string(),
    /** The page that is safe to reopen if the run is interrupted after this step. */
    resumeAt: z.string().optional(),
    /** It led to another document or address, which is no sign-in page and no error page. */
    isNewPage: z.literal(true).optional(),
    /** What a routine needs to do it again. */
    move: Move.optional(),
    /** The status is the operator's word on a step that was in doubt. */
    isOperatorsWord: z.literal(true).optional(),
  }),
  /** On the disk before the write leaves. */
  z.object({ type: z.literal('write'), write: Write, place: Place.optional() }),
  /** What came of the write of this id. A later answer replaces an earlier one. */
  WriteAnswer.extend({ type: z.literal('answer'), id: z.int() }),
  /** An interrupted run goes on. An intent with no outcome may still get one, from the operator's answer. */
  z.object({ type: z.literal('resumed') }),
  /** A picture of the page after this step has been saved. Step 0 is the start page. */
  z.object({ type: z.literal('picture'), step: z.int() }),
  /** What one request to the decider used. */
  z.object({ type: z.literal('usage'), usage: Usage }),
  /**
   * From the operator to the agent: a message, or the note of a hand-back. One that `isSealed` was sent in a takeover
   * that has not been handed back, and its text is not in the journal's file.
   */
  z.object({ type: z.literal('message'), text: z.string(), isSealed: z.literal(true).optional() }),
  /** The agent has made or revised its plan, or has gone on to another item. `current` counts from 1. */
  z.object({ type: z.literal('plan'), items: z.array(z.string()), current: z.int() }),
  /** What the agent wants to remember. `replaces`: in place of all its earlier notes. */
  z.object({ type: z.literal('note'), text: z.string(), replaces: z.literal(true).optional() }),
  /** More rows of the list that the agent collects. Where it reported them itself, `list` is the page's that had them, if any. */
  z.object({ type: z.literal('collected'), rows: z.array(Row), list: SeenList.nullable().optional() }),
  /** What the agent's note or answer has quoted from this page. */
  z.object({
    type: z.literal('sighted'),
    url: z.string(),
    values: z.array(SeenValue),
    list: SeenList.optional(),
    /** The texts that it is about to type, and that it has from this page or an earlier one. */
    copied: z.array(z.string()).optional(),
  }),
  /** A resting run has been given another goal. `answer` is the result or the error of the earlier one. */
  z.object({ type: z.literal('follow_up'), goal: z.string(), earlier: z.string(), answer: z.string().optional() }),
  /** From Wheelhouse to the operator, such as a reply that had to be asked for again, or a step that they skipped. */
  z.object({
    type: z.literal('notice'),
    text: z.string(),
    isSkip: z.literal(true).optional(),
    /** It tells of a secret that `runs.copySecret` has under this index. */
    shownSecret: z.int().optional(),
  }),
  z.object({ type: z.literal('fix'), fix: Fix }),
  /** The person has handed back. `signedIn`: they signed in meanwhile. */
  z.object({ type: z.literal('handed_back'), url: z.string(), signedIn: z.boolean() }),
  /** The run is this account by its saved sign-in or HTTP authentication, or the person has signed in as this user. */
  z.object({ type: z.literal('signed_in'), account: z.string().optional(), user: z.string().optional() }),
  /** A routine has come to this step. With `isPassed`, it has left the step to the person, or skipped it. */
  Place.extend({
    type: z.literal('reached'),
    isPassed: z.literal(true).optional(),
    /** It could not be done, and the operator has skipped it. */
    isGivenUp: z.literal(true).optional(),
  }),
  Picked,
  Filed,
  /** A for each has found its items, on this page. `rows` holds the label of each. */
  Place.extend({ type: z.literal('rows'), url: z.string(), rows: z.array(z.string()) }),
  /** Whether the condition of an if holds. `sentence` is the condition with its values. */
  Place.extend({
    type: z.literal('branch'),
    holds: z.boolean(),
    sentence: z.string(),
    /** The values that it watches, to be remembered once the steps that follow have succeeded. */
    memos: z.array(Memo).optional(),
    /** Those of them that have changed, each in a sentence. */
    changes: z.array(z.string()).optional(),
  }),
  /** A step has said this to the operator. */
  Place.extend({ type: z.literal('told'), text: z.string() }),
  /** A step has set a value. */
  Place.extend({ type: z.literal('value'), name: z.string(), value: Value }),
  Place.extend({ type: z.literal('called'), routine: RoutineVersion, inputs: z.record(z.string(), z.string()) }),
  /** A step has skipped the item with this label. */
  Place.extend({ type: z.literal('skipped'), item: z.string(), reason: z.string().optional() }),
  /** A step has ended its routine. `itemsLeft` are those that the run then never comes to. */
  Place.extend({
    type: z.literal('stopped'),
    outcome: StopOutcome,
    message: z.string().optional(),
    itemsLeft: z.int(),
    /** The item that it stopped in has had its change or its row, and so is not new the next time. */
    isItemDone: z.literal(true).optional(),
  }),
  /** A table is a list of rows, each by its column headings. */
  Place.extend({
    type: z.literal('extract'),
    /** Empty in a journal of version 1 or 2 that a fleet's server has kept. */
    stepId: z.string().default(''),
    name: z.string(),
    /** A text without the marks of Markdown, as later steps use it. Absent if it has none. */
    plain: z.string().optional(),
    /** Why the list may have had more rows. */
    doubt: z.string().optional(),
    /** The labels of the items that it was read for. */
    row: z.string().optional(),
    value: z.union([z.string(), z.array(z.record(z.string(), z.string()))]),
  }),
  /** A script step has ended well, and this is the JSON that it returned, or null. */
  Place.extend({ type: z.literal('output'), value: z.unknown() }),
  /** A line of a script's console. */
  z.object({ type: z.literal('log'), stepId: z.string(), level: LogLevel, text: z.string() }),
  z.object({ type: z.literal('download'), download: Download }),
  /** A step has filed downloads. They are gone from the paths in `replaces`. `wasThere`: the folder had them already. */
  Place.extend({
    type: z.literal('kept'),
    files: z.array(Download),
    replaces: z.array(z.string()),
    wasThere: z.boolean(),
  }),
])
export type RunHappening = z.infer<typeof RunHappening>

/** `at` is in milliseconds since 1970. */
export const RunEvent = z.intersection(RunHappening, z.object({ at: z.number() }))
export type RunEvent = z.infer<typeof RunEvent>

/** Where a run stands after these events, which begin with its first. */
export function stateOf(events: readonly RunEvent[]): RunState {
  return events.findLast((event) => event.type === 'state')?.state ?? { phase: 'queued' }
}

/** A run's files after this event, given those before it. */
export function downloadsAfter(files: Download[], event: RunHappening): Download[] {
  if (event.type !== 'download' && event.type !== 'kept' && event.type !== 'filed') return files
  const added = event.type === 'download' ? [event.download] : (event.files ?? [])
  const gone = event.type === 'kept' ? event.replaces : []
  return [...files.filter(({ path }) => !gone.includes(path) && !added.some((each) => each.path === path)), ...added]
}

/** A run's files, where they are after these events. */
export const downloadsOf = (events: readonly RunHappening[]): Download[] => events.reduce(downloadsAfter, [])

export const isListRead = (event: RunHappening): boolean =>
  event.type === 'collected' || (event.type === 'extract' && Array.isArray(event.value))

/** The rows that the agent has collected or a routine has read. Of a step that was taken again, they are the last. */
export function rowsReadIn(events: readonly RunHappening[]): Row[] {
  const lists = new Map<unknown, Row[]>()
  for (const event of events) {
    if (event.type === 'follow_up') lists.clear()
    if (event.type === 'collected') lists.set(event, event.rows)
    if (event.type === 'extract' && Array.isArray(event.value)) lists.set(keyOfPlace(event), event.value)
  }
  return [...lists.values()].flat()
}

/** Every write of these events, oldest first, as it stands after them. */
export function writesOf(events: readonly RunHappening[]): (Write & { place?: Place })[] {
  const writes = new Map<number, Write & { place?: Place }>()
  for (const event of events) {
    if (event.type === 'write') writes.set(event.write.id, { ...event.write, place: event.place })
    const write = event.type === 'answer' && writes.get(event.id)
    if (write) writes.set(write.id, { ...write, reason: undefined, ...WriteAnswer.parse(event) })
  }
  return [...writes.values()]
}

/** What a run has changed or tried to. A write and the one that confirms it are one change. */
export function changesOf(events: readonly RunHappening[]): Write[] {
  const writes = writesOf(events)
  const confirmed = new Set(writes.map(({ confirms }) => confirms))
  return writes.filter(({ id }) => !confirmed.has(id)).map(({ place: _place, ...write }) => write)
}
