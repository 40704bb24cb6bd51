import { unlessPageFails } from '#main/browser/errors'
import { shownDocuments } from '#main/browser/locate'
import type { Message, Scene } from '#main/browser/network/scene'
import type { Turn } from '#main/browser/turn'
import type { Look } from './verdict.ts'

const BAD_NEWS = /\b(error|fail\w*|invalid|denied|cannot|could not|unable)\b/i

/** Tells the messages that a page shows because of a write from those that it showed anyway. */
export class Looks {
  readonly #seen = new Set<string>()
  /** For each message that has refused a write, the contents of those writes. */
  readonly #refusals = new Map<string, Set<string>>()

  noteScene(scene: Scene | undefined): void {
    for (const { text } of scene?.messages ?? []) this.#seen.add(text)
  }

  /** `digest` stands for the write's content. */
  noteRefusal({ news }: Look, digest: string): void {
    for (const { text } of news) this.#refusals.set(text, (this.#refusals.get(text) ?? new Set()).add(digest))
  }

  /**
   * Reads the page, and returns a function that gives it as the answer to a write of some digest. Undefined if the page
   * cannot be read.
   */
  async take(turn: Turn): Promise<((digest: string) => Look) | undefined> {
    const page = await read(turn).catch(unlessPageFails)
    if (!page) return undefined
    const { messages, ...rest } = turn.workspace.redactor.json(page)
    const seen = new Set(turn.workspace.redactor.json([...this.#seen]))
    // A refusal that is said again, or still stands after the very same write, is a refusal again.
    const isNews = ({ text, isNew }: Message, digest: string): boolean => {
      const refused = this.#refusals.get(text)
      return refused ? isNew || refused.has(digest) : !seen.has(text)
    }
    return (digest) => ({ ...rest, news: messages.filter((message) => isNews(message, digest)) })
  }
}

async function read(turn: Turn): Promise<Omit<Look, 'news'> & { messages: Message[] }> {
  const { url, prompts } = turn.tab
  const prompt = prompts.current
  if (prompt?.kind === 'dialog') {
    const tone = BAD_NEWS.test(prompt.message) ? 'error' : 'alert'
    const messages: Message[] = prompt.type === 'alert' ? [{ text: prompt.message, tone, isNew: true }] : []
    return { url, obstacle: null, heading: '', messages }
  }
  const [top, ...frames] = await shownDocuments(turn)
  const document = top ?? (await turn.document())
  const [obstacle, heading, ...messages] = await Promise.all([
    turn.ask(document, 'obstacle'),
    turn.ask(document, 'openingWords'),
    turn.ask(document, 'messages'),
    ...frames.map((frame) => turn.ask(frame, 'messages').catch(unlessPageFails)),
  ])
  return { url, obstacle, heading, messages: messages.flatMap((each) => each ?? []) }
}
