import { randomUUID } from 'node:crypto'
import { copyFile, mkdir, readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { groupBy } from '#main/base/group-by'
import { erase } from '#main/base/store/files'
import { messageOf, refuse } from '#shared/errors'
import { isOver } from '#shared/model/runs'
import type { FolderStart } from '#shared/model/triggers'
import { amount } from '#shared/text/format'
import { isResultsTable } from '../../batches/files/result-columns.ts'
import { type Arrival, type KnownFile, notStarted } from '../inbox.ts'
import type { TriggerParts } from '../runner.ts'
import type { TriggerServices } from '../services.ts'
import { batchSourceOf } from '../starter.ts'
import { digestOfFile, filesBeingWritten, isUnchanged, listFiles, looksWhole, seeFile, type SeenFile } from './files.ts'
import { recognise, withFile } from './known-files.ts'
import { isMeant, pathOfFolder } from './names.ts'
import { ownResults } from './own-results.ts'

/** A file that stays empty, cut off, open or unreadable for this long is reported. It still starts once it is whole. */
const STUCK_AFTER_MS = 10 * 60_000
const MAYBE_DONE = 'It may have been done already: the record of that was lost, or replaced from a backup.'

interface WatchParts extends Omit<TriggerParts, 'folder'> {
  /** Those of all triggers on this folder. Their results do not set each other off. */
  routinesOn(folder: string): string[]
}

/** A file that is not known yet, or that has changed. */
interface Candidate extends SeenFile {
  unchangedSince: number
  /** Why it is not to be started. */
  doubt?: string
}

/**
 * Finds the files that have landed in a folder, and queues each once. It compares listings, since the system's change
 * events do not come from network shares, nor for the time that Wheelhouse was shut.
 */
export class FolderWatch {
  /** Why the last look failed. */
  problem: string | undefined
  readonly #parts: WatchParts
  readonly #services: TriggerServices
  #candidates = new Map<string, Candidate>()
  #hasListed = false

  constructor(parts: WatchParts, services: TriggerServices) {
    this.#parts = parts
    this.#services = services
  }

  get arriving(): string[] {
    return [...this.#candidates.keys()]
  }

  /** Takes note of the files that are there now, but for those that `before` was watching for already. */
  async begin(start: FolderStart, before?: FolderStart): Promise<void> {
    const folder = pathOfFolder(start)
    const isWatched = (name: string): boolean => !!before && pathOfFolder(before) === folder && isMeant(name, before)
    const existing: KnownFile[] = []
    for (const file of await listFiles(start))
      if (!start.includesExisting && !isWatched(file.name))
        existing.push({
          ...file,
          digest: await digestOfFile(join(folder, file.name)).catch(() => ''),
          origin: 'existing',
        })
    await this.#parts.inbox.update(({ files, isRestored }) => ({
      files: [...files.filter(({ origin }) => !start.includesExisting || origin !== 'existing'), ...existing],
      isRestored: isRestored && before !== undefined,
    }))
  }

  /** With a `doubt`, the new files that it finds are listed with that, and not started. */
  async look(start: FolderStart, now: number, doubt?: string): Promise<void> {
    const { inbox, onChange } = this.#parts
    if (inbox.damage) return
    const shown = (): string => JSON.stringify([this.problem, this.arriving])
    const before = shown()
    try {
      const present = await listFiles(start)
      await this.#noteAbsences(present)
      this.#noteCandidates(present, now, inbox.hasGap && !this.#hasListed ? MAYBE_DONE : doubt)
      this.#hasListed = true
      const isQuiet = ({ unchangedSince }: Candidate): boolean => now - unchangedSince >= start.quietSeconds * 1000
      const candidates = [...this.#candidates.values()]
      if (candidates.some(isQuiet)) await this.#takeIn(start, candidates.filter(isQuiet), now)
      if (inbox.hasGap && candidates.every((each) => !each.doubt || isQuiet(each)))
        await inbox.update(() => ({ isRestored: false }))
      this.problem = undefined
    } catch (error) {
      this.problem = messageOf(error)
    }
    if (shown() !== before) onChange()
  }

  /** Queues a file because you have asked for it. */
  async retry(start: FolderStart, name: string, now: number): Promise<void> {
    const { inbox } = this.#parts
    if (basename(name) !== name) refuse('Give only the name of the file, without its folder.')
    const earlier = inbox.arrivals.findLast(({ file }) => file?.name === name)
    if (earlier && !isOver(earlier.outcome?.status ?? 'queued')) refuse(`${name} is running, or waits for its turn.`)
    const folder = pathOfFolder(start)
    const seen = await seeFile(folder, name)
    const kept = earlier && (await seeFile(dirname(this.#copyOf(earlier)), name)) && this.#copyOf(earlier)
    const path = seen ? join(folder, name) : (kept ?? refuse(`There is no file ${name} in ${folder}.`))
    const digest = await digestOfFile(path)
    const arrival = this.#arrivalOf(name, digest, now)
    await this.#keepCopy(path, arrival)
    await inbox.update(({ arrivals, files }) => ({
      arrivals: [...arrivals, arrival],
      files: seen ? withFile(files, { ...seen, digest, origin: 'landed' }) : files,
    }))
  }

  /** The file itself if it is still as it landed, and otherwise the copy that was made then. */
  async pathOf(arrival: Arrival): Promise<string> {
    const { start } = this.#parts.record.now
    const original = start.kind === 'folder' ? [join(pathOfFolder(start), arrival.file?.name ?? '')] : []
    for (const path of [...original, this.#copyOf(arrival)])
      if ((await digestOfFile(path).catch(() => null)) === arrival.file?.digest) return path
    return refuse('The file was changed or removed before its turn came.')
  }

  /** A copy is kept until its file is done or dismissed. */
  async tidyCopies(): Promise<void> {
    const { arrivals, failures } = this.#parts.inbox
    const open = arrivals.filter(({ outcome }) => !isOver(outcome?.status ?? 'queued'))
    const needed = new Set([...open, ...failures].map(({ id }) => id))
    for (const id of await readdir(this.#copies).catch(() => []))
      if (!needed.has(id)) await erase(join(this.#copies, id))
  }

  eraseCopies(): Promise<void> {
    return erase(this.#copies)
  }

  get #copies(): string {
    return join(this.#services.host.dataFolder, 'landed', this.#parts.record.now.id)
  }

  #copyOf({ id, file }: Arrival): string {
    return join(this.#copies, id, file?.name ?? '')
  }

  /** A file may be replaced or taken away while it waits for its turn. */
  async #keepCopy(path: string, arrival: Arrival): Promise<void> {
    await mkdir(dirname(this.#copyOf(arrival)), { recursive: true })
    await copyFile(path, this.#copyOf(arrival))
  }

  #arrivalOf(name: string, digest: string, now: number): Arrival {
    const retryOf = this.#parts.inbox.failures.find(({ file }) => file?.name === name)
    return {
      id: randomUUID(),
      at: new Date(now).toISOString(),
      file: { name, digest },
      retryOf: retryOf?.outcome?.runId ?? retryOf?.retryOf,
      outcome: null,
    }
  }

  /** A file that is unchanged is there again. One that has changed stays gone until it is admitted. */
  async #noteAbsences(present: SeenFile[]): Promise<void> {
    const { inbox } = this.#parts
    const byName = new Map(present.map((file) => [file.name, file]))
    const isGone = (known: KnownFile): boolean =>
      !byName.has(known.name) || (known.isGone === true && !isUnchanged(known, byName.get(known.name)))
    if (inbox.files.some((known) => isGone(known) !== (known.isGone ?? false)))
      await inbox.update(({ files }) => ({ files: files.map((known) => ({ ...known, isGone: isGone(known) })) }))
  }

  #noteCandidates(present: SeenFile[], now: number, doubt: string | undefined): void {
    const known = new Map(this.#parts.inbox.files.map((file) => [file.name, file]))
    const candidates = present
      .filter((file) => !isUnchanged(file, known.get(file.name)))
      .map((file): Candidate => {
        const earlier = this.#candidates.get(file.name)
        return earlier && isUnchanged(file, earlier) ? earlier : { ...file, unchangedSince: now, doubt }
      })
    this.#candidates = new Map(candidates.map((each) => [each.name, each]))
  }

  async #takeIn(start: FolderStart, quiet: Candidate[], now: number): Promise<void> {
    const folder = pathOfFolder(start)
    const whole: Candidate[] = []
    for (const file of quiet)
      if (await looksWhole(join(folder, file.name), file.bytes).catch(() => false)) whole.push(file)
    const open = whole.length > 0 ? await filesBeingWritten(folder) : new Set<string>()
    const ready = whole.filter(({ name }) => !open.has(name))
    for (const { name, modifiedMs, unchangedSince } of quiet.filter((file) => !ready.includes(file)))
      if (now - unchangedSince > STUCK_AFTER_MS + start.quietSeconds * 1000) {
        const text = `${name} is empty, cut off, unreadable or open in another program. It starts once it is whole.`
        this.#parts.alerts.aboutFile('is waiting for a file', text, `${name} ${modifiedMs}`)
      }
    if (ready.length === 0) return

    const own = await ownResults(folder, ready, this.#parts.routinesOn(folder), this.#services.runs)
    const held: Arrival[] = []
    for (const file of ready) {
      const arrival = await this.#admit(start, file, own.has(file.name), now)
      if (arrival?.outcome) held.push(arrival)
    }
    for (const [reason, same] of groupBy(held, ({ outcome }) => outcome?.reason)) {
      const names = same.map(({ file }) => file?.name).join(', ')
      this.#parts.alerts.aboutFile(
        `did not start for ${amount(same.length, 'file')}`,
        `${names}: ${reason}`,
        same[0]?.id ?? '',
      )
    }
    this.#parts.onChange()
  }

  /** Stores what a whole file is, and queues it if it is new. */
  async #admit(start: FolderStart, file: Candidate, isOwn: boolean, now: number): Promise<Arrival | undefined> {
    const { inbox, record } = this.#parts
    const { name } = file
    const folder = pathOfFolder(start)
    const path = join(folder, name)
    const digest = await digestOfFile(path).catch(() => null)
    if (digest === null) return undefined
    const { same, copied, isOwnName } = recognise({ ...file, digest }, inbox.files)
    const isResult = !same && (isOwn || isOwnName || (await this.#isBatchResults(start, path)))
    const cause = same ? 'same' : isResult ? 'own' : undefined
    const arrival = cause ? undefined : this.#arrivalOf(name, digest, now)
    const doubt = file.doubt ?? (copied && `It has the same contents as ${copied.name}, which came before.`)
    if (arrival && doubt) arrival.outcome = notStarted(arrival, doubt)
    else if (arrival) await this.#keepCopy(path, arrival).catch((error: unknown) => this.#warn(error))
    if (!isUnchanged(file, await seeFile(folder, name))) return undefined

    const entry: KnownFile = { ...file, digest, origin: same?.origin ?? (isResult ? 'own' : 'landed') }
    await inbox.update(({ files, arrivals }) => ({
      files: withFile(files, entry),
      arrivals: arrivals.concat(arrival ?? []),
    }))
    this.#candidates.delete(name)
    if (cause && !isOwnName) await record.amend({ skipped: { at: new Date(now).toISOString(), cause, file: name } })
    return arrival
  }

  async #isBatchResults(start: FolderStart, path: string): Promise<boolean> {
    const { now: trigger } = this.#parts.record
    if (start.input !== null) return false
    return batchSourceOf(trigger, start, path)
      .then((source) => this.#services.batches.preview(source, trigger.environment))
      .then(
        ({ headings }) => isResultsTable(headings),
        () => false,
      )
  }

  #warn(error: unknown): void {
    this.#services.log.warn({ err: error }, 'A file that has landed could not be copied')
  }
}
