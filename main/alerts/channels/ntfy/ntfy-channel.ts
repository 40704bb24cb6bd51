import { Changes } from '#main/base/changes'
import type { Document } from '#main/base/store/document'
import type { Log } from '#main/base/store/log'
import type { Client } from '#shared/commands/client'
import { kindOf, messageOf } from '#shared/errors'
import type { Alert } from '#shared/model/alerts'
import type { NtfySettings } from '#shared/model/alerts/ntfy'
import { deadlineInWords } from '../../deadline.ts'
import type { Destinations } from '../../destinations.ts'
import { type Channel, SendFailure } from '../channel.ts'
import type { Ntfy } from './answer-topic.ts'
import { AnswerTopics, openLastAnswers, TRIAL_MINUTES } from './answer-topics.ts'
import { inBrief, questionText } from './question-text.ts'
import { type Asked, openQuestionOf, outcomeOf } from './run-news.ts'
import { fitsWhole, type Message, proveWayBack, publish, refusalOfAnswers } from './server.ts'

const REPLY_MS = 10_000

const AT_THE_DESK = 'Answer at the computer.'
const NOT_WHOLE = 'This cannot be shown whole here, so it can be approved only at the computer.'
const DID_NOTHING = 'Your answer did nothing'
const ANSWERED = 'That was answered already, or the run no longer waits for it.'
const LAPSED: Message = {
  title: DID_NOTHING,
  text: 'Those buttons have expired, or Wheelhouse has restarted since. If the run still waits, answer at the computer.',
}
const TRIED: Message = { title: 'Your answer has arrived', text: 'You can approve and reject from this phone.' }

/** The run may stop waiting before the buttons expire. */
function termsOf({ answerMinutes }: Ntfy, waitsUntil: string | undefined): string {
  const expiresAt = Date.now() + answerMinutes * 60_000
  return waitsUntil && Date.parse(waitsUntil) <= expiresAt
    ? `Your answer is for this one time. If none comes by ${deadlineInWords(waitsUntil)}, the run stops.`
    : `Your answer is for this one time, and must come by ${deadlineInWords(expiresAt)}.`
}

/** Sends alerts to ntfy, and takes the answers that their buttons give. It reaches runs as any other client does. */
export class NtfyChannel implements Channel<NtfySettings> {
  readonly #topics: AnswerTopics
  readonly #log: Log
  readonly #replies = new Set<Promise<void>>()
  readonly #starting = new Changes()
  #client: Client | undefined

  private constructor(lastAnswers: Document<Record<string, string>>, log: Log) {
    this.#topics = new AnswerTopics(lastAnswers, (destination) => this.#reply(destination, LAPSED))
    this.#log = log
  }

  static async open(dataFolder: string, log: Log): Promise<NtfyChannel> {
    return new NtfyChannel(await openLastAnswers(dataFolder), log)
  }

  /** Call it once the engine takes commands. */
  start(client: Client, destinations: Destinations, { listensAlways }: { listensAlways: boolean }): void {
    this.#client = client
    this.#starting.notify()
    this.#topics.follow(destinations, listensAlways)
  }

  async send(destination: Ntfy, alert: Alert, signal: AbortSignal): Promise<void> {
    const { event, title, text } = alert
    // Its own text says so, but at its end.
    const note = event === 'needs_person' && !fitsWhole(text) ? AT_THE_DESK : undefined
    const plain = { title, text, note, isUrgent: event !== 'finished' && event !== 'notice' }
    const offer = event === 'needs_approval' && (await this.#offer(destination, alert, signal))
    await publish(destination, { ...plain, ...offer }, signal)
  }

  /** Proves the way back too, and gives the phone a button with which to prove its own part. */
  async test(destination: Ntfy, { title, text }: Alert, signal: AbortSignal): Promise<void> {
    if (!destination.takesAnswers) return publish(destination, { title, text }, signal)
    await proveWayBack(destination, signal)
    const button = this.#topics.forTrial(destination).button('Test', async () => this.#reply(destination, TRIED))
    const note = `To try an answer, press Test within ${TRIAL_MINUTES} minutes, while Wheelhouse is running.`
    await publish(destination, { title, text, note, buttons: [button] }, signal)
  }

  async close(): Promise<void> {
    await this.#topics.close()
    await Promise.all(this.#replies)
  }

  /** The whole question and its buttons, or else why the alert has none. */
  async #offer(
    destination: Ntfy,
    { runId, routine, approvalId, waitsUntil }: Alert,
    signal: AbortSignal,
  ): Promise<Partial<Message>> {
    if (!destination.takesAnswers || !runId) return { note: AT_THE_DESK }
    const refusal = await refusalOfAnswers(destination, signal)
    if (refusal) return { note: `${AT_THE_DESK} ${refusal}` }
    await this.#starting.until(() => this.#client !== undefined, { timeoutMs: REPLY_MS })
    const client = this.#client
    if (!client) throw new SendFailure('not_taken', 'Wheelhouse is still starting.')
    const question = await openQuestionOf(client, runId).catch(() => null)
    if (!question || (approvalId && question.id !== approvalId))
      return { note: 'If it still waits, answer at the computer.' }

    const asked = { client, runId, routine, question }
    const topic = this.#topics.of(destination)
    const reject = topic.button('Reject', () => this.#answer(destination, asked, false))
    const text = questionText(question)
    if (text === null) return { note: NOT_WHOLE, buttons: [reject] }
    const approve = topic.button('Approve', () => this.#answer(destination, asked, true))
    return { text, note: termsOf(destination, waitsUntil), buttons: [approve, reject] }
  }

  /** It is the run that takes only one answer to a question, from wherever that comes first. */
  async #answer(destination: Ntfy, asked: Asked, approved: boolean): Promise<void> {
    const { client, runId, routine, question } = asked
    const about = (title: string, news: string): Message => ({
      title: routine ? `${title}: "${routine}"` : title,
      text: `${news}\n\n${inBrief(question)}`,
    })
    try {
      await client.call('runs.answerApproval', { runId, approvalId: question.id, approved, isFromPhone: true })
    } catch (error) {
      const unsure = about('Your answer may not have reached the run', `${messageOf(error)} Look at the computer.`)
      return this.#reply(destination, kindOf(error) === 'usage' ? about(DID_NOTHING, ANSWERED) : unsure)
    }
    if (!approved) return this.#reply(destination, about('Rejected', 'This was not done.'))
    const outcome = outcomeOf(asked).catch(() => 'Look at the run for what came of it.')
    this.#reply(
      destination,
      outcome.then((news) => about('Approved', news)),
    )
  }

  #reply(destination: Ntfy, message: Message | Promise<Message>): void {
    const sending = Promise.resolve(message)
      .then((ready) => publish(destination, ready, AbortSignal.timeout(REPLY_MS)))
      .catch(() => this.#log.warn({ destination: destination.name }, 'An answer could not be confirmed to the phone'))
      .finally(() => this.#replies.delete(sending))
    this.#replies.add(sending)
  }
}
