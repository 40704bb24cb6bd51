import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { SerialQueue } from '#main/base/queues'
import { Document, type Format } from '#main/base/store/document'
import type { Destinations } from '../../destinations.ts'
import { AnswerTopic, type Ntfy } from './answer-topic.ts'

export const TRIAL_MINUTES = 10

type LastAnswers = Record<string, string>

/** By destination, the last answer that was acted on. One that comes while the engine is shut is then met only once. */
const LAST_ANSWERS: Format<LastAnswers> = {
  version: 1,
  schema: z.record(z.string(), z.string()),
  initial: {},
  standIn: {},
}

export const openLastAnswers = (dataFolder: string): Promise<Document<LastAnswers>> =>
  Document.openAtStart(join(dataFolder, 'ntfy-answers.json'), LAST_ANSWERS)

/** The topics that are listened to. To remove a destination, or to change its settings, voids its buttons. */
export class AnswerTopics {
  readonly #lastAnswers: Document<LastAnswers>
  readonly #onLapsed: (destination: Ntfy) => void
  readonly #topics = new Map<string, AnswerTopic>()
  readonly #renewals = new SerialQueue()
  #renew = (): void => {}
  #trial: AnswerTopic | undefined
  #isClosed = false

  constructor(lastAnswers: Document<LastAnswers>, onLapsed: (destination: Ntfy) => void) {
    this.#lastAnswers = lastAnswers
    this.#onLapsed = onLapsed
  }

  /** Without `listensAlways`, a topic is listened to only once it has buttons. */
  follow(destinations: Destinations, listensAlways: boolean): void {
    const renew = async (): Promise<void> => {
      const saved = listensAlways
        ? destinations.list().filter(({ shown }) => 'takesAnswers' in shown && shown.takesAnswers)
        : []
      for (const id of new Set([...this.#topics.keys(), ...saved.map((each) => each.id)])) {
        // While the vault is locked, nothing is listened to.
        const destination = await destinations.open(id).catch(() => undefined)
        if (destination?.kind === 'ntfy' && destination.takesAnswers) this.of(destination)
        else this.#drop(id)
      }
    }
    this.#renew = () => void (this.#isClosed || this.#renewals.add(renew))
    destinations.changes.listen(this.#renew)
    this.#renew()
  }

  of(destination: Ntfy): AnswerTopic {
    const { id } = destination
    const known = this.#topics.get(id)
    if (known && isDeepStrictEqual(known.destination, destination)) return known
    this.#drop(id)
    const topic = new AnswerTopic(destination, {
      since: this.#lastAnswers.data[id],
      keep: (last) => this.#lastAnswers.update((all) => ({ ...all, [id]: last })).catch(() => {}),
      onLapsed: () => this.#onLapsed(destination),
    })
    this.#topics.set(id, topic)
    if (this.#isClosed) void topic.close()
    // The destination may have been changed or removed while an alert was being made for it.
    this.#renew()
    return topic
  }

  /** For the button of a test, whose settings may never be saved. */
  forTrial(destination: Ntfy): AnswerTopic {
    void this.#trial?.close()
    const topic = new AnswerTopic({ ...destination, id: randomUUID(), answerMinutes: TRIAL_MINUTES })
    setTimeout(() => void topic.close(), TRIAL_MINUTES * 60_000).unref()
    return (this.#trial = topic)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([
      this.#renewals.settled,
      this.#trial?.close(),
      ...[...this.#topics.values()].map((each) => each.close()),
    ])
    await this.#lastAnswers.settled()
  }

  #drop(id: string): void {
    void this.#topics.get(id)?.close()
    this.#topics.delete(id)
  }
}
