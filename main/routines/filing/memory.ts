import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { z } from 'zod'
import { Document, type Format } from '#main/base/store/document'
import { Memo, type Remembered, Topic, type Undone } from '#shared/model/memory'
import { foldName } from '#shared/text/names'

/** `runId` is the run that first noted it. `at` is when it was done, or since when the value has been so. */
const Entry = Memo.omit({ topic: true, id: true }).extend({ runId: z.string(), at: z.iso.datetime() })
export type Entry = z.infer<typeof Entry>

const StoredTopic = Topic.extend({ stepId: z.string(), entries: z.record(z.string(), Entry) })
type StoredTopic = z.infer<typeof StoredTopic>

const MEMORY: Format<StoredTopic[]> = {
  version: 1,
  schema: z.array(StoredTopic),
  initial: [],
  remedy: 'Restore it from a backup, or move it away, and every item is new again.',
}

export type WantedTopic = Omit<StoredTopic, 'id' | 'entries'>

/** What one routine remembers. It lies in the routine's folder, and so is backed up and deleted with it. */
export class Memory {
  readonly #document: Document<StoredTopic[]>

  private constructor(document: Document<StoredTopic[]>) {
    this.#document = document
  }

  static async open(routineFolder: string): Promise<Memory> {
    return new Memory(await Document.open(join(routineFolder, 'memory.json'), MEMORY))
  }

  /** The id of a step's topic. It outlasts an edit that renames what tells the items apart, or that gives the step a new id. */
  async topicFor(wanted: WantedTopic, stepIds: string[]): Promise<string> {
    const isAlike = ({ kind, environment }: StoredTopic): boolean =>
      kind === wanted.kind && environment === wanted.environment
    const hasSubject = ({ subject }: StoredTopic): boolean => foldName(subject) === foldName(wanted.subject)
    const own = (topics: StoredTopic[]): StoredTopic | undefined =>
      topics.find(
        (each) => isAlike(each) && each.stepId === wanted.stepId && (each.kind === 'items' || hasSubject(each)),
      )
    if (own(this.#document.data)?.subject !== wanted.subject)
      await this.#document.update((topics) => {
        const earlier =
          own(topics) ?? topics.find((each) => isAlike(each) && hasSubject(each) && !stepIds.includes(each.stepId))
        if (!earlier) return [...topics, { ...wanted, id: randomUUID(), entries: {} }]
        return topics.map((each) => (each === earlier ? { ...each, ...wanted } : each))
      })
    return own(this.#document.data)?.id ?? ''
  }

  entriesOf(topic: string): Record<string, Entry | undefined> {
    return this.#document.data.find(({ id }) => id === topic)?.entries ?? {}
  }

  /** A run that is resumed late does not put its older values in place of newer ones. */
  async remember(memos: Memo[], { runId, at }: Pick<Entry, 'runId' | 'at'>): Promise<void> {
    const news = memos.filter(({ topic, id, value }) => {
      const entry = this.entriesOf(topic)[id]
      return !entry || (entry.value?.digest !== value?.digest && entry.at <= at)
    })
    if (news.length === 0) return
    await this.#document.update((topics) =>
      topics.map((topic) => {
        const entries = { ...topic.entries }
        for (const { id, label, value } of news.filter((memo) => memo.topic === topic.id))
          entries[id] = { label, value, at, runId: entries[id]?.runId ?? runId }
        return { ...topic, entries }
      }),
    )
  }

  /** The topics that have entries whose label holds `search`, each with at most `limit` of those. */
  list({ search = '', limit }: { search?: string; limit?: number }): Remembered[] {
    return this.#document.data.flatMap((topic) => {
      const entries = Object.entries(topic.entries)
        .map(([id, { label, value, at }]) => ({ id, label, value: value?.text, at }))
        .filter(({ label }) => foldName(label).includes(foldName(search)))
        .reverse()
        .sort((one, other) => other.at.localeCompare(one.at))
      return entries.length > 0
        ? { ...Topic.parse(topic), count: entries.length, entries: entries.slice(0, limit) }
        : []
    })
  }

  /** Those of these items that are not done, by topic. */
  undoneAmong(memos: Memo[], { search = '', limit }: { search?: string; limit?: number }): Undone[] {
    const once = [...new Map(memos.map((memo) => [memo.topic + memo.id, memo])).values()]
    return this.#document.data.flatMap((topic) => {
      const entries = once
        .filter((memo) => memo.topic === topic.id && topic.kind === 'items' && !topic.entries[memo.id])
        .filter(({ label }) => foldName(label).includes(foldName(search)))
        .map(({ id, label }) => ({ id, label }))
      return entries.length > 0
        ? { ...Topic.parse(topic), count: entries.length, entries: entries.slice(0, limit) }
        : []
    })
  }

  /** All, or one topic's, or one entry of that. Gives how many there were. */
  async forget({ topic, entry }: { topic?: string; entry?: string }): Promise<number> {
    let count = 0
    await this.#document.update((topics) =>
      topics.map((each) => {
        if (topic !== undefined && each.id !== topic) return each
        const kept = Object.entries(each.entries).filter(([id]) => entry !== undefined && id !== entry)
        count += Object.keys(each.entries).length - kept.length
        return { ...each, entries: Object.fromEntries(kept) }
      }),
    )
    return count
  }

  settled(): Promise<void> {
    return this.#document.settled()
  }
}
