import { join } from 'node:path'
import { z } from 'zod'
import { Changes } from '#main/base/changes'
import { SerialQueue } from '#main/base/queues'
import { Document, type Format } from '#main/base/store/document'
import { erase } from '#main/base/store/files'
import type { Log } from '#main/base/store/log'
import { Alert, AlertEvent, Destination } from '#shared/model/alerts'

/** Where an alert goes. It is always in the log of `serve`. */
export const Reach = z.enum(['desktop', 'destinations', 'everywhere'])
export type Reach = z.infer<typeof Reach>

const Waiting = z.object({
  alert: Alert,
  /** The ids of the destinations that have yet to get it. */
  to: z.array(z.uuid()),
  /** The key of the question that it asks. */
  question: z.string().optional(),
  /** Which of its results are not attached, and why. */
  leftOut: z.string().optional(),
})
export type Waiting = z.infer<typeof Waiting>

const Line = Destination.pick({ lastSentAt: true, problem: true }).extend({
  /** The id of the alert that is on its way. If a start finds one, it may have arrived. */
  sending: z.uuid().optional(),
  /** The time that the server has asked us to wait for. */
  notBefore: z.number().optional(),
  /** The desktop has shown the problem. */
  isProblemTold: z.boolean().optional(),
})
/** How sending to one destination stands. */
export type Line = z.infer<typeof Line>

const Trouble = z.object({
  subject: z.string(),
  triggerId: z.string().optional(),
  event: AlertEvent,
  /** Of a notice's text. */
  digest: z.string().optional(),
  isInDoubt: z.boolean().optional(),
  at: z.number(),
})
export type Trouble = z.infer<typeof Trouble>

const Contents = z.object({
  /** Of the latest alerts, oldest first. */
  keys: z.array(z.string()),
  /** What has been told about a subject since it last went well. */
  troubles: z.array(Trouble),
  /** Messages that wait to go out as one alert. */
  gathered: z.array(z.object({ group: z.string(), alert: Alert, reach: Reach, count: z.int() })),
  /** Oldest first. */
  outbox: z.array(Waiting),
  lines: z.record(z.uuid(), Line),
})
type Contents = z.infer<typeof Contents>

const LEDGER: Format<Contents> = {
  version: 1,
  schema: Contents,
  initial: { keys: [], troubles: [], gathered: [], outbox: [], lines: {} },
}

/**
 * What has been told, and what waits to be sent. It is one file, so that no crash leaves an alert noted as told and
 * not queued. It is changed in memory and then saved. No backup holds it.
 */
export class Ledger {
  readonly data: Contents
  readonly changes = new Changes()
  readonly #document: Document<Contents>
  readonly #log: Log
  readonly #saves = new SerialQueue()
  #nextSave: Promise<boolean> | undefined

  private constructor(document: Document<Contents>, log: Log) {
    this.data = structuredClone(document.data)
    this.#document = document
    this.#log = log
  }

  /** A damaged file is given up, since otherwise no alert could ever say that something is wrong. */
  static async open(folder: string, log: Log): Promise<Ledger> {
    const path = join(folder, 'ledger.json')
    const document = await Document.open(path, LEDGER).catch(async (error: unknown) => {
      log.error({ err: error }, 'The alerts that were waiting are lost')
      await erase(path)
      return Document.open(path, LEDGER)
    })
    return new Ledger(document, log)
  }

  /** Resolves to whether all changes so far are on the disk. Calls that come during a write share the next one. */
  save(): Promise<boolean> {
    this.changes.notify()
    return (this.#nextSave ??= this.#saves.add(async () => {
      this.#nextSave = undefined
      try {
        await this.#document.update(() => this.data)
        return true
      } catch (error) {
        this.#log.error({ err: error }, 'The alerts could not be saved')
        return false
      }
    }))
  }

  async close(): Promise<void> {
    await this.#saves.settled
  }
}
