import { SerialQueue } from '#main/base/queues'
import { explainIssues, WheelhouseError } from '#shared/errors'
import type { MouseButton } from '#shared/model/actions'
import type { PersonInput } from '#shared/model/view'
import { WebAddress } from '#shared/text/address'
import { boxInTab } from '../element.ts'
import { ActionError, Unresponsive } from '../errors.ts'
import { focusedElement } from '../locate.ts'
import type { Tab } from '../tabs/tab.ts'
import { ANSWER_MS, Turn } from '../turn.ts'
import type { Workspace } from '../workspace.ts'
import { PersonKeys } from './person-keys.ts'

const BROWSER_INPUT = new Set<PersonInput['kind']>(['navigate', 'history', 'tab', 'new_tab', 'answer'])
const OPENS_POPUP = /^( |Enter|ArrowDown|ArrowUp|F4)$/
/** Input that the person has sent is always applied, so their turns are never aborted. */
const NEVER = new AbortController().signal

/** Applies the person's input from the live view, in order. */
export class Person {
  readonly #workspace: Workspace
  readonly #turn: Turn
  readonly #onInput: (input: PersonInput) => void
  readonly #keys = new PersonKeys()
  readonly #buttons = new Set<MouseButton>()
  /**
   * Counts how often the page has hung. Input queued behind a hang is dropped, or each piece would wait for its own
   * time-out.
   */
  #hangs = 0
  readonly #queue = new SerialQueue()
  /** The last input in the queue, while it has not started. */
  #waiting: { input: PersonInput; done: Promise<void> } | undefined

  constructor(workspace: Workspace, onInput: (input: PersonInput) => void) {
    this.#onInput = onInput
    this.#workspace = workspace
    this.#turn = new Turn(workspace, NEVER)
  }

  /** Moves and wheel turns that queue up are merged, so that a click never waits behind them. */
  send(input: PersonInput): Promise<void> {
    const last = this.#waiting
    if (last?.input.kind === 'move' && input.kind === 'move') {
      last.input = input
      return last.done
    }
    if (last?.input.kind === 'wheel' && input.kind === 'wheel') {
      last.input = { ...input, deltaX: last.input.deltaX + input.deltaX, deltaY: last.input.deltaY + input.deltaY }
      return last.done
    }
    const hangs = this.#hangs
    const next: { input: PersonInput; done: Promise<void> } = {
      input,
      done: this.#enqueue(async () => {
        if (this.#waiting === next) this.#waiting = undefined
        if (this.#hangs > hangs && !BROWSER_INPUT.has(next.input.kind)) return
        await this.#apply(next.input).catch((error: unknown) => {
          if (error instanceof Unresponsive) this.#hangs++
          ignorePageTrouble(error)
        })
      }),
    }
    this.#waiting = next
    return next.done
  }

  copy(cut: boolean): Promise<string> {
    return this.#enqueue(async () => {
      const focused = await focusedElement(this.#turn)
      return focused ? this.#turn.tell(focused.document, 'copyAsPerson', cut) : ''
    })
  }

  /** Lets go of every key and button, and waits until the page has reported all that was typed. */
  async letGo(): Promise<void> {
    const { page, prompts } = this.#turn.tab
    prompts.closeLists()
    const releases = [this.#keys.releaseAll(), ...Array.from(this.#buttons, (button) => page.mouse.up({ button }))]
    this.#buttons.clear()
    await this.#untilReported(releases)
  }

  /** After the input so far. */
  reportSecrets(): Promise<void> {
    return this.#enqueue(() => this.#untilReported())
  }

  async #untilReported(releases: Promise<unknown>[] = []): Promise<void> {
    const documents = this.#workspace.tabs.all.flatMap((tab) => tab.documents.all)
    const reports = documents.map((each) => each.call('reportSecrets'))
    await this.#turn.wait(Promise.allSettled([...releases, ...reports]), 1000).catch(ignorePageTrouble)
  }

  #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#waiting = undefined
    return this.#queue.add(work)
  }

  async #apply(input: PersonInput): Promise<void> {
    const turn = this.#turn
    const { tabs } = this.#workspace
    const { page, prompts, cdp } = turn.tab
    this.#onInput(input)
    switch (input.kind) {
      case 'move':
      case 'button':
      case 'wheel':
        await turn.touch(() => this.#point(input))
        if (input.kind === 'button' && !input.down) await this.#takeOverPopup()
        return
      case 'key':
        await turn.touch(() => this.#keys.send(turn.tab, input))
        if (!input.down && OPENS_POPUP.test(input.key)) await this.#takeOverPopup()
        return
      case 'compose': {
        const { text } = input
        await turn.touch(async () =>
          (await cdp).send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length }),
        )
        return
      }
      case 'paste': {
        const focused = await focusedElement(turn)
        if (focused?.facts.secret) this.#workspace.redactor.root.add(input.text.trim())
        if (focused && (await turn.tell(focused.document, 'pasteAsPerson', input.text))) return
        return turn.touch(() => page.keyboard.insertText(input.text))
      }
      case 'insert':
        return turn.touch(() => page.keyboard.insertText(input.text))
      case 'navigate':
        return this.#navigate(input.url)
      case 'history':
        if (input.go === 'reload') (await cdp).send('Page.reload').catch(() => {})
        else await turn.wait(turn.tab.go(input.go === 'back' ? -1 : 1))
        return
      case 'tab': {
        const tab = tabs.all[input.index]
        if (tab && !input.close) tabs.select(tab)
        else if (tab) await this.#close(tab)
        return
      }
      case 'new_tab':
        await tabs.openBlank()
        return
      case 'answer':
        return prompts.answer(input.answer)
    }
  }

  async #point(input: Extract<PersonInput, { kind: 'move' | 'button' | 'wheel' }>): Promise<void> {
    const { tab } = this.#turn
    const { mouse } = tab.page
    await this.#keys.holdModifiers(tab, input.modifiers)
    const moved = mouse.move(input.x, input.y)
    if (input.kind === 'move') return moved
    if (input.kind === 'wheel') return moved.then(() => mouse.wheel(input.deltaX, input.deltaY))

    const options = { button: input.button, clickCount: input.clicks }
    if (!input.down) {
      this.#buttons.delete(input.button)
      return moved.then(() => mouse.up(options))
    }
    tab.prompts.closeLists()
    this.#buttons.add(input.button)
    // A move alone waits for the next frame. With a press behind it, it is delivered at once.
    await Promise.all([moved, mouse.down(options)])
  }

  /** A page with unsaved work may ask first, as in any browser. One that cannot answer is closed without that. */
  async #close(tab: Tab): Promise<void> {
    const { page, prompts } = tab
    if (prompts.current?.kind === 'dialog' && prompts.current.type === 'beforeunload') return
    if (prompts.isBlocking || tab.hasCrashed) return page.close()
    prompts.isTabClosing = true
    page.close({ runBeforeUnload: true }).catch(() => {})
    if (!(await this.#turn.until(() => page.isClosed() || prompts.isBlocking, ANSWER_MS))) await page.close()
  }

  /** Does not wait for the page: one that fails to load says so itself, and the person may change their mind. */
  #navigate(typed: string): void {
    const { data: url, error } = WebAddress.safeParse(typed)
    if (error) throw new WheelhouseError('usage', explainIssues(error))
    this.#turn.tab.navigate(url).catch(() => {})
  }

  /** If the input opened a native list or picker, closes that unseen one and has the view draw its own. */
  async #takeOverPopup(): Promise<void> {
    const turn = this.#turn
    const { traffic, prompts, page } = turn.tab
    const control = traffic.isExpecting || traffic.destination ? null : await focusedElement(turn)
    if (!control || !/^(select|input)$/.test(control.facts.tag)) return
    const { document, id } = control
    const popup = await turn.ask(document, 'openPopup', id)
    if (!popup) return
    await turn.touch(() => page.keyboard.press('Escape'))
    prompts.show({
      prompt: { ...popup, box: await boxInTab(turn, document, popup.box) },
      answer: async (answer) => {
        if (answer.kind === 'select') await turn.tell(document, 'chooseAsPerson', id, answer.index)
        if (answer.kind === 'picker') await turn.tell(document, 'setAsPerson', id, answer.value)
      },
    })
  }
}

/** The person sees for themselves that the page has moved on or opened a dialog. */
function ignorePageTrouble(error: unknown): void {
  if (!(error instanceof ActionError)) throw error
}
