import { join } from 'node:path'
import { z } from 'zod'
import { Document, type Format } from '#main/base/store/document'
import { erase } from '#main/base/store/files'
import { ParameterValues } from '#shared/model/routines'
import { isOver, RunId } from '#shared/model/runs'
import { LastRun } from '#shared/model/triggers'

/** Of the arrivals that have ended, this many are kept, so that a caller can ask about its call or send it again. */
const MOST_ENDED = 1000

/** A file or a call. */
const Arrival = z.object({
  id: z.uuid(),
  at: z.iso.datetime(),
  file: z.object({ name: z.string(), digest: z.string() }).optional(),
  /** Those that a caller gave, with the secret ones sealed. */
  values: ParameterValues.optional(),
  /** Digests of a call's Idempotency-Key, and of the values that came with it. */
  once: z.object({ key: z.string(), values: z.string() }).optional(),
  /** The run that failed on a file of this name. */
  retryOf: RunId.optional(),
  /** Null while it waits for its turn. */
  outcome: LastRun.nullable(),
  isDismissed: z.literal(true).optional(),
})
export type Arrival = z.infer<typeof Arrival>

/** One content that a name in the folder has had. */
const KnownFile = z.object({
  name: z.string(),
  bytes: z.number(),
  modifiedMs: z.number(),
  digest: z.string(),
  /** `existing`: it was there before the trigger. `own`: the routine wrote it. */
  origin: z.enum(['landed', 'existing', 'own']),
  /** The last look found no file of this name. */
  isGone: z.boolean().optional(),
})
export type KnownFile = z.infer<typeof KnownFile>

const Contents = z.object({
  /** Oldest first, like `files`. */
  arrivals: z.array(Arrival),
  files: z.array(KnownFile),
  /** It comes from a backup, and so does not know of the files that were done after that. */
  isRestored: z.boolean().default(false),
})
type Contents = z.infer<typeof Contents>

const INBOX: Format<Contents | null> = {
  version: 1,
  schema: Contents.nullable(),
  initial: null,
  remedy: 'Restore it from a backup, or move it away: the files in the folder are then listed, and not started.',
}

export const INBOXES = 'triggers'

export function notStarted({ at, file }: Pick<Arrival, 'at' | 'file'>, reason: string): LastRun {
  return { at, runId: null, status: 'stopped', reason, file: file?.name }
}

const hasEnded = ({ outcome }: Arrival): boolean => outcome !== null && isOver(outcome.status)

/** The files whose latest try has failed, oldest first. */
function failuresAmong(arrivals: Arrival[]): Arrival[] {
  const latest = new Map(arrivals.map((arrival) => [arrival.file?.name, arrival]))
  return [...latest.values()].filter(
    (each) => each.file && !each.isDismissed && hasEnded(each) && each.outcome?.status !== 'succeeded',
  )
}

function withoutOld(arrivals: Arrival[]): Arrival[] {
  const failures = new Set(failuresAmong(arrivals))
  const old = new Set(arrivals.filter((each) => hasEnded(each) && !failures.has(each)).slice(0, -MOST_ENDED))
  return arrivals.filter((each) => !old.has(each))
}

/** What has come for one trigger. A file becomes known and joins the queue in one write, so a crash cannot part the two. */
export class Inbox {
  readonly #path: string
  readonly #document: Document<Contents | null>

  private constructor(path: string, document: Document<Contents | null>) {
    this.#path = path
    this.#document = document
  }

  static async open(dataFolder: string, triggerId: string): Promise<Inbox> {
    const path = join(dataFolder, INBOXES, `${triggerId}.json`)
    return new Inbox(path, await Document.openAtStart(path, INBOX))
  }

  get damage(): string | null {
    return this.#document.damage
  }

  get arrivals(): Arrival[] {
    return this.#contents?.arrivals ?? []
  }

  get queue(): Arrival[] {
    return this.arrivals.filter(({ outcome }) => outcome === null)
  }

  get underWay(): Arrival[] {
    return this.arrivals.filter((each) => each.outcome && !hasEnded(each))
  }

  get failures(): Arrival[] {
    return failuresAmong(this.arrivals)
  }

  get files(): KnownFile[] {
    return this.#contents?.files ?? []
  }

  /** Whether files may have been done that it does not know of: it was restored, or its file was lost. */
  get hasGap(): boolean {
    return this.#contents?.isRestored ?? true
  }

  update(change: (contents: Contents) => Partial<Contents>): Promise<void> {
    return this.#document.update((stored) => {
      const contents = stored ?? { arrivals: [], files: [], isRestored: true }
      const next = { ...contents, ...change(contents) }
      return { ...next, arrivals: withoutOld(next.arrivals) }
    })
  }

  amend(isMeant: (arrival: Arrival) => boolean, changes: (arrival: Arrival) => Partial<Arrival>): Promise<void> {
    return this.update(({ arrivals }) => ({
      arrivals: arrivals.map((each) => (isMeant(each) ? { ...each, ...changes(each) } : each)),
    }))
  }

  /** Ends all that came before this time, and still waits for its turn. */
  dropQueue(reason: string, before = Infinity): Promise<void> {
    return this.amend(
      ({ outcome, at }) => outcome === null && Date.parse(at) < before,
      (arrival) => ({ outcome: notStarted(arrival, reason), values: undefined }),
    )
  }

  async settled(): Promise<void> {
    await this.#document.settled()
  }

  async erase(): Promise<void> {
    await this.settled()
    await erase(this.#path)
  }

  get #contents(): Contents | null {
    return this.damage ? null : this.#document.data
  }
}
