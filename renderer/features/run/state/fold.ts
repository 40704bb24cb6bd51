import { rowInLabelOf } from '#shared/model/descriptions'
import type { Place } from '#shared/model/places'
import type { Row } from '#shared/model/results'
import type { Fix } from '#shared/model/routines'
import {
  addUsage,
  type Download,
  type Ending,
  NO_USAGE,
  type RunSpec,
  type RunState,
  type Usage,
} from '#shared/model/runs'
import { downloadsAfter, type RunEvent } from '#shared/model/runs/events'
import { withGivenHidden } from '#shared/secrets'
import { arriveAt, type Block, type Blocks, depthOf, type ItemReached } from './blocks.ts'

type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>

export interface StepEntry extends Omit<EventOf<'intent'>, 'type'> {
  kind: 'step'
  /** Null while the action is under way. `unknown`: the run ended during it, and nobody has said since how it went. */
  outcome: Pick<EventOf<'outcome'>, 'status' | 'report'> | { status: 'unknown' } | null
  /** The row that it acted in, where others have a target of the same name. */
  row?: string
}

export type Extracted = Pick<EventOf<'extract'>, 'name' | 'row' | 'value'>

export type LogLine = Pick<EventOf<'log'>, 'level' | 'text'>

/** What a routine did that is no action on the page. */
export type FlowEvent = EventOf<
  'rows' | 'branch' | 'value' | 'told' | 'picked' | 'filed' | 'kept' | 'called' | 'skipped' | 'stopped'
>

type EntryContent =
  | StepEntry
  | { kind: 'message' | 'notice' | 'note'; text: string; shownSecret?: number }
  /** `rows` are all so far, of which the last `added` are new. */
  | { kind: 'collected'; rows: Row[]; added: number }
  | { kind: 'resumed'; at: number }
  /** `after` is how the goal before it ended, and `collected` are that goal's rows. */
  | { kind: 'follow_up'; goal: string; after: Ending | null; collected: Row[] }
  | { kind: 'takeover'; at: number; endedAt: number | null; isRecorded?: true; signedIn?: true }
  | { kind: 'fix'; fix: Fix }
  | { kind: 'output'; value: unknown }
  | { kind: 'log'; lines: LogLine[] }
  | { kind: 'flow'; event: FlowEvent }
  | ItemReached
  | ({ kind: 'extract' } & Extracted)

/** A row of the timeline. `depth` counts the blocks of a routine that it is inside. */
export type TimelineEntry = EntryContent & { depth?: number }

/** All that the run screen shows. A live run and one from history are both this fold over their events. */
export interface Run {
  spec: RunSpec
  createdAt: number
  state: RunState
  entries: TimelineEntry[]
  blocks: Blocks
  /** 0 to 100. */
  progress: number
  plan: Pick<EventOf<'plan'>, 'items' | 'current'> | null
  collected: Row[]
  usage: Usage
  downloads: Download[]
  /** The steps that have a picture. */
  pictures: number[]
  /** The time that the agent has driven, up to `drivingSince`. */
  drivenMs: number
  drivingSince: number | null
  /** How often it went on after an interruption, each time in a new browser. */
  resumes: number
  /** The steps of its routine that were lost, and skipped. */
  skips: number
  /** Of its journal. */
  version: number
  /** All that `changesOf` reads, and the index at which those of the present goal begin. */
  writeEvents: RunEvent[]
  goalFrom: number
}

function created({ spec, version, at }: EventOf<'created'>): Run {
  return {
    spec,
    createdAt: at,
    state: { phase: 'queued' },
    entries: [],
    blocks: [],
    progress: 0,
    plan: null,
    collected: [],
    usage: NO_USAGE,
    downloads: [],
    pictures: [],
    drivenMs: 0,
    drivingSince: null,
    resumes: 0,
    skips: 0,
    version,
    writeEvents: [],
    goalFrom: 0,
  }
}

function withEntry(run: Run, entry: TimelineEntry): Run {
  // These are about the whole run.
  const depth = entry.kind === 'notice' || entry.kind === 'resumed' ? 0 : depthOf(run.blocks)
  return { ...run, entries: [...run.entries, depth > 0 ? { depth, ...entry } : entry] }
}

function goneTo(run: Run, place: Place): Run {
  const { blocks, reached } = arriveAt(run.blocks, place)
  return { ...run, blocks, entries: reached.length > 0 ? [...run.entries, ...reached] : run.entries }
}

const withFlow = (run: Run, event: FlowEvent): Run => withEntry(goneTo(run, event), { kind: 'flow', event })

const entering = (run: Run, block: Block): Run => ({ ...run, blocks: [...run.blocks, block] })

function cutOff(entry: TimelineEntry): TimelineEntry {
  return entry.kind === 'step' && !entry.outcome ? { ...entry, outcome: { status: 'unknown' } } : entry
}

function withState(run: Run, { state, at }: EventOf<'state'>): Run {
  const ending = state.phase === 'finished' || state.phase === 'resting' ? state.status : null
  // An interruption may be written days after the engine died, so the clock stops at the last sign of life.
  const drivenUntil = ending === 'interrupted' ? (lastStep(run)?.at ?? 0) : at
  const next: Run = {
    ...run,
    state,
    entries: ending ? run.entries.map(cutOff) : run.entries,
    progress: ending === 'succeeded' ? 100 : run.progress,
    drivenMs: activeMs(run, drivenUntil),
    drivingSince: state.phase === 'running' ? at : null,
  }
  if (state.phase === run.state.phase) return next
  if (state.phase === 'takeover')
    return withEntry(next, { kind: 'takeover', at, endedAt: null, isRecorded: state.isRecorded })
  const end = (entry: TimelineEntry): TimelineEntry =>
    entry.kind === 'takeover' && entry.endedAt === null ? { ...entry, endedAt: at } : entry
  return run.state.phase === 'takeover' ? { ...next, entries: next.entries.map(end) } : next
}

/** A later outcome, such as the operator's word on a step that was cut off, replaces the earlier one. */
function withOutcome(run: Run, { step, status, report, move }: EventOf<'outcome'>): Run {
  const target = move?.target
  const row = target?.hasNamesakes && target.rowKind !== 'itself' ? rowInLabelOf(target) : undefined
  const settle = (entry: TimelineEntry): TimelineEntry =>
    entry.kind === 'step' && entry.step === step
      ? { ...entry, outcome: { status, report }, row: row ?? entry.row }
      : entry
  const progress = (status === 'done' ? lastStep(run)?.progress : undefined) ?? run.progress
  return { ...run, progress, entries: run.entries.map(settle) }
}

/** Lines that follow one another share an entry. */
function withLine(run: Run, line: LogLine): Run {
  const last = run.entries.at(-1)
  if (last?.kind !== 'log') return withEntry(run, { kind: 'log', lines: [line] })
  return { ...run, entries: run.entries.with(-1, { ...last, lines: [...last.lines, line] }) }
}

/** In a routine, the plan is that of one step, and says nothing of the whole. */
function withPlan(run: Run, { items, current }: EventOf<'plan'>): Run {
  if (run.spec.kind !== 'goal' || items.length === 0) return { ...run, plan: null }
  return { ...run, plan: { items, current }, progress: (100 * (current - 1)) / items.length }
}

/** The run after one more event. It is null until it has been `created`. */
export function fold(run: Run | null, event: RunEvent): Run | null {
  if (event.type === 'created') return created(event)
  if (!run) return null
  switch (event.type) {
    case 'state':
      return withState(run, event)
    case 'intent': {
      const { type: _type, ...intent } = event
      // A routine's figure counts this step, and so holds only once it is done.
      const progress = run.spec.kind === 'routine' || run.spec.kind === 'steps' ? run.progress : event.progress
      // A routine's own last step, which only finishes, comes after all of its blocks.
      const blocks = event.action.type === 'complete' && !event.place ? [] : run.blocks
      return withEntry({ ...run, progress, blocks }, { kind: 'step', ...intent, outcome: null })
    }
    case 'outcome':
      return withOutcome(run, event)
    case 'resumed':
      return withEntry(
        { ...run, state: { phase: 'queued' }, resumes: run.resumes + 1 },
        { kind: 'resumed', at: event.at },
      )
    case 'picture':
      return { ...run, pictures: [...run.pictures, event.step] }
    case 'usage':
      return { ...run, usage: addUsage(run.usage, event.usage) }
    case 'notice':
      return withEntry(
        { ...run, skips: run.skips + (event.isSkip ? 1 : 0) },
        { kind: 'notice', text: event.text, shownSecret: event.shownSecret },
      )
    case 'message':
    case 'note':
      return withEntry(run, { kind: event.type, text: withGivenHidden(event.text) })
    case 'download':
      return { ...run, downloads: downloadsAfter(run.downloads, event) }
    case 'kept':
      return withFlow({ ...run, downloads: downloadsAfter(run.downloads, event) }, event)
    case 'filed':
      // Outside a for each, the line that says that they were written follows soon enough.
      if (event.outcome === 'held' && !event.within) return run
      return withFlow({ ...run, downloads: downloadsAfter(run.downloads, event) }, event)
    case 'fix':
      return withEntry(run, { kind: 'fix', fix: event.fix })
    case 'reached':
      return goneTo(run, event)
    case 'rows':
      return entering(withFlow(run, event), { stepId: event.stepId, items: event.rows })
    case 'branch':
    case 'called':
      return entering(withFlow(run, event), { stepId: event.stepId })
    case 'value':
    case 'told':
    case 'picked':
    case 'skipped':
    case 'stopped':
      return withFlow(run, event)
    case 'extract':
      return withEntry(run, { kind: 'extract', name: event.name, row: event.row, value: event.value })
    case 'follow_up': {
      const after = run.state.phase === 'resting' ? run.state : null
      const afresh = { ...run, progress: 0, plan: null, collected: [], goalFrom: run.writeEvents.length }
      return withEntry(afresh, {
        kind: 'follow_up',
        goal: withGivenHidden(event.goal),
        after,
        collected: run.collected,
      })
    }
    case 'output':
      return withEntry(run, { kind: 'output', value: event.value })
    case 'log':
      return withLine(run, event)
    case 'plan':
      return withPlan(run, event)
    case 'collected': {
      const rows = [...run.collected, ...event.rows]
      return withEntry({ ...run, collected: rows }, { kind: 'collected', rows, added: event.rows.length })
    }
    case 'write':
    case 'answer':
      return { ...run, writeEvents: [...run.writeEvents, event] }
    case 'signed_in':
    case 'sighted':
      return run
    case 'handed_back': {
      const takeover = run.entries.findLast((entry) => entry.kind === 'takeover')
      if (!takeover || !event.signedIn) return run
      return {
        ...run,
        entries: run.entries.map((entry) => (entry === takeover ? { ...takeover, signedIn: true } : entry)),
      }
    }
  }
}

export function activeMs({ drivenMs, drivingSince }: Run, now: number): number {
  return drivenMs + (drivingSince === null ? 0 : Math.max(0, now - drivingSince))
}

export const followUpsOf = (run: Run): Extract<TimelineEntry, { kind: 'follow_up' }>[] =>
  run.entries.filter((entry) => entry.kind === 'follow_up')

export function lastStep(run: Run): StepEntry | undefined {
  return run.entries.findLast((entry) => entry.kind === 'step')
}

/** The step whose picture stands for `step`: itself, or else the nearest earlier one that has a picture. */
export function pictureFor(run: Run, step: number): number | null {
  const candidates = run.pictures.filter((pictured) => pictured <= step)
  return candidates.length > 0 ? Math.max(...candidates) : null
}
