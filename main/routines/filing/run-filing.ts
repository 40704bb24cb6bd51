import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { digestOf } from '#main/base/digest'
import { groupBy } from '#main/base/group-by'
import type { Redactor } from '#main/secrets/redactor'
import type { Sender } from '#main/spreadsheets/receipts'
import { type Table, type TableCell, tableOf, textOfCell } from '#main/spreadsheets/table'
import { messageOf } from '#shared/errors'
import type { Memo, Topic } from '#shared/model/memory'
import { keyOfPlace } from '#shared/model/places'
import type { Procedure } from '#shared/model/routines'
import { type Download, routineOf, type RunSpec } from '#shared/model/runs'
import type { RunHappening } from '#shared/model/runs/events'
import type { Filed } from '#shared/model/runs/filing'
import { allSteps } from '#shared/model/steps'
import { REDACTED } from '#shared/secrets'
import { originOf } from '#shared/text/address'
import { findNamed } from '#shared/text/names'
import type { Frame } from '../interpreter/position.ts'
import { isHiddenText } from '../interpreter/scope.ts'
import { Lost } from '../interpreter/task.ts'
import type { Cells, Deferred, RoutineMemo } from './deferred.ts'
import type { Filing } from './filing.ts'
import type { Memory } from './memory.ts'
import { Recall } from './recall.ts'

interface RunFilingOptions {
  /** Absent on a worker. */
  filing: Filing | undefined
  runId: string
  spec: RunSpec
  procedure: Procedure
  redactor: Redactor
  note: (happening: RunHappening) => void
}

const keyOfMemo = ({ topic, id }: Memo): string => topic + id

async function filesAt(paths: string[]): Promise<Download[]> {
  const found = paths.map((path) =>
    stat(path).then(
      ({ size }) => ({ path, name: basename(path), bytes: size }),
      () => [],
    ),
  )
  return (await Promise.all(found)).flat()
}

function lose(error: unknown, lead = ''): never {
  throw error instanceof Lost ? error : new Lost(lead + messageOf(error))
}

/** One run's use of files and of memory. A rehearsal reads both, and changes neither. Its methods throw `Lost`. */
export class RunFiling {
  readonly #options: RunFilingOptions
  readonly #takenOn = new Set<string>()

  constructor(options: RunFilingOptions) {
    this.#options = options
    options.filing?.live.set(options.runId, this.#takenOn)
  }

  /** So is the replay that brings a recording to the place where a step is shown. */
  get isRehearsal(): boolean {
    const { rehearse, kind } = this.#options.spec
    return rehearse === true || kind === 'recording'
  }

  async recall(wanted: Pick<Topic, 'kind' | 'subject'> & { stepId: string }, frame: Frame): Promise<Recall> {
    const { runId, redactor, spec } = this.#options
    const { subject } = wanted
    if (spec.kind === 'recording')
      return new Recall({ topic: '', subject, entries: {}, runId, redactor, isTakenOn: () => false })
    if (!frame.routine) throw new Lost('Only a saved routine remembers anything.')
    const { environment = null, startsAt } = routineOf(spec) ?? {}
    const memory = await this.#memoryOf(frame.routine.id)
    const stepIds = allSteps(frame.procedure.steps).map(({ id }) => id)
    // Another start page is another site, just as an environment is.
    const site = environment ?? (startsAt ? originOf(startsAt) : null)
    const topic = await memory.topicFor({ ...wanted, environment: site }, stepIds).catch(lose)
    const others = [...this.#filing.live].flatMap(([id, taken]) => (id === runId ? [] : [taken]))
    const isTakenOn = (memo: Memo): boolean => others.some((taken) => taken.has(keyOfMemo(memo)))
    return new Recall({ topic, subject, entries: memory.entriesOf(topic), runId, redactor, isTakenOn })
  }

  /** No other run takes these new items while this one is under way. */
  takeOn(memos: Memo[]): void {
    if (!this.isRehearsal) for (const memo of memos) this.#takenOn.add(keyOfMemo(memo))
  }

  /** Before each step. It remembers the items that have been done, and stops at one that another run has done meanwhile. */
  async catchUp({ deferred, newItem }: Frame): Promise<void> {
    await this.#remember(deferred.takeDue())
    const entry = newItem && (await this.#memoryOf(newItem.routineId)).entriesOf(newItem.topic)[newItem.id]
    if (entry && entry.runId !== this.#options.runId)
      throw new Lost('Another run has done this item since. Stop this one, and start the routine afresh.')
  }

  /** `identities` tell each row from others, whenever it was read. */
  append(filed: Filed, rows: Cells[], identities: unknown[]): Promise<void> {
    return this.#write(filed, rows, this.#sender(this.#work, filed, identities))
  }

  /** For a run whose steps have succeeded. */
  async finish(deferred: Deferred): Promise<void> {
    const { batchId } = routineOf(this.#options.spec) ?? {}
    for (const { filed, rows } of deferred.replacements) {
      const sender = batchId ? this.#sender(batchId, filed, []) : undefined
      await this.#write({ ...filed, outcome: 'replaced', rows: rows.length }, rows, sender)
    }
    await this.#remember(deferred.all)
  }

  /** Once a run has succeeded, the next is no try at the same rows. */
  async close(hasSucceeded: boolean): Promise<void> {
    const { filing, runId } = this.#options
    filing?.live.delete(runId)
    if (!filing || !hasSucceeded || this.isRehearsal) return
    await filing.spreadsheets.dropReceipts((receipt) => receipt.work === this.#work && !filing.live.has(receipt.runId))
  }

  /** Throws on a worker. */
  get #filing(): Filing {
    return this.#options.filing ?? lose('This step runs only on your own computer, and not on a worker.')
  }

  /** The same routine, with the same inputs on the same site. */
  get #work(): string {
    const { spec, procedure, runId } = this.#options
    const routine = routineOf(spec)
    if (!routine) return spec.retryOf ?? runId
    const values = Object.entries(routine.values).filter(([name]) => !findNamed(procedure.parameters, name)?.secret)
    return digestOf([routine.id, routine.environment, values])
  }

  #sender(work: string, filed: Filed, identities: unknown[]): Sender {
    const { runId, spec } = this.#options
    const { live } = this.#filing
    const rows = identities.map(digestOf)
    return { routineId: routineOf(spec)?.id, work, runId, place: keyOfPlace(filed), rows, isLive: (id) => live.has(id) }
  }

  #memoryOf(routineId: string): Promise<Memory> {
    return this.#filing.memoryOf(routineId).catch(lose)
  }

  async #remember(memos: RoutineMemo[]): Promise<void> {
    if (this.isRehearsal) return
    const by = { runId: this.#options.runId, at: new Date().toISOString() }
    for (const [routineId, own] of groupBy(memos, (memo) => memo.routineId))
      await (await this.#memoryOf(routineId)).remember(own, by).catch(lose)
  }

  async #write(filed: Filed, rows: Cells[], sender?: Sender): Promise<void> {
    const { path, sheet } = filed
    const table = this.#withoutSecrets(tableOf(rows))
    const delivery = await this.#filing.spreadsheets
      .write(path, { sheet, mode: filed.outcome === 'added' ? 'append' : 'replace', table }, sender)
      .catch((error: unknown) => lose(error, `${path} could not be written, and is as it was. `))
    const hasHidden = table.rows.some((row) => row.some((cell) => isHiddenText(textOfCell(cell)))) || undefined
    const files = await filesAt(delivery.waitsIn ? [path, delivery.waitsIn] : [path])
    this.#options.note({ ...filed, ...delivery, files, hasHidden })
  }

  /** A username stays, as it does in a table that is read. */
  #withoutSecrets({ headings, rows }: Table): Table {
    const hidden = <Cell extends TableCell>(cell: Cell): Cell | string => {
      const redacted = this.#options.redactor.text(textOfCell(cell))
      return redacted.includes(REDACTED) ? redacted : cell
    }
    return { headings: headings.map(hidden), rows: rows.map((row) => row.map(hidden)) }
  }
}
