import type { CDPSession, Dialog, FileChooser } from 'playwright-core'
import { z } from 'zod'
import type { Changes } from '#main/base/changes'
import { loginForProxy } from '#main/base/network/proxies'
import type { DeclinedPrompt } from '#shared/model/declined-prompts'
import type { Prompt, PromptAnswer } from '#shared/model/view'

const DialogType = z.enum(['alert', 'confirm', 'prompt', 'beforeunload']).catch('alert')

export interface OpenPrompt {
  prompt: Prompt
  /** Any answer of another kind than the prompt's cancels it. */
  answer(answer: PromptAnswer): Promise<unknown>
}

interface BasicLogin {
  username: string
  password: string
}

export interface AuthHooks {
  /** Whether the person is at a real window, where the browser's own sign-in box will do. */
  browserAsks(): boolean
  storedLogin(origin: string): Promise<BasicLogin | undefined>
}

const stopsPage = ({ prompt }: OpenPrompt): boolean => ['dialog', 'auth', 'certificate'].includes(prompt.kind)

/** The browser UI that a tab has open, which neither a screencast nor a walk of the page can see. */
export class Prompts {
  /** What the hidden browser has declined since the last action or click. */
  declined: DeclinedPrompt | null = null
  /** A prompt that we can neither see nor answer takes the page's input. */
  swallowsInput = false
  /** The person is closing the tab, so a dialog that opens now is the page's question about that. */
  isTabClosing = false
  readonly #changes: Changes
  #open: OpenPrompt[] = []

  constructor(changes: Changes) {
    this.#changes = changes
  }

  get current(): Prompt | null {
    return this.#open.at(-1)?.prompt ?? null
  }

  /** Whether the page is stopped until the prompt is answered. */
  get isBlocking(): boolean {
    return this.#open.some(stopsPage)
  }

  async answer(answer: PromptAnswer): Promise<void> {
    const open = this.#open.at(-1)
    this.#close((each) => each === open)
    await open?.answer(answer)
  }

  show(open: OpenPrompt): void {
    this.#close((each) => !stopsPage(each))
    this.#open.push(open)
    this.#changes.notify()
  }

  /** Lists, pickers and file choosers go away unanswered when the attention moves on. */
  closeLists(): void {
    this.declined = null
    this.#close((open) => !stopsPage(open))
  }

  noteDeclined(prompt: DeclinedPrompt): void {
    this.declined = prompt
    this.#changes.notify()
  }

  showDialog(dialog: Dialog): void {
    this.show({
      prompt: {
        kind: 'dialog',
        type: DialogType.parse(dialog.type()),
        message: dialog.message(),
        defaultText: dialog.defaultValue(),
      },
      answer: (answer) =>
        answer.kind === 'dialog' ? dialog.accept(answer.text ?? dialog.defaultValue()) : dialog.dismiss(),
    })
  }

  async showChooser(chooser: FileChooser, pathOfDownload: (name: string) => string | undefined): Promise<void> {
    const accept = (await chooser.element().getAttribute('accept')) ?? ''
    this.show({
      prompt: { kind: 'files', multiple: chooser.isMultiple(), accept },
      answer: async (answer) => {
        if (answer.kind === 'download') await chooser.setFiles(pathOfDownload(answer.name) ?? [])
        if (answer.kind !== 'files') return
        await chooser.setFiles(
          answer.files.map(({ base64, ...file }) => ({ ...file, buffer: Buffer.from(base64, 'base64') })),
        )
      },
    })
  }

  async attach(cdp: CDPSession, on: CDPSession['on'], hooks: AuthHooks): Promise<void> {
    // In a real window the person can answer a dialog without us.
    on('Page.javascriptDialogClosed', () => {
      this.isTabClosing = false
      this.#close(({ prompt }) => prompt.kind === 'dialog')
    })
    on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId === undefined) this.#close(({ prompt }) => prompt.kind !== 'dialog')
    })
    on('Fetch.requestPaused', ({ requestId }) => void cdp.send('Fetch.continueRequest', { requestId }).catch(() => {}))
    const tried = new Set<string>()
    const authenticate = async (
      requestId: string,
      origin: string,
      realm: string,
      isProxy: boolean,
    ): Promise<unknown> => {
      const respond = (response: 'Default' | 'CancelAuth' | 'ProvideCredentials', login = {}): Promise<unknown> =>
        cdp.send('Fetch.continueWithAuth', { requestId, authChallengeResponse: { response, ...login } }).catch(() => {})
      const provide = ({ username, password }: BasicLogin): Promise<unknown> =>
        respond('ProvideCredentials', { username, password })
      // One request may be challenged by a proxy and then by its site.
      const attempt = `${requestId} ${origin}`
      const ofProxy = isProxy && !tried.has(attempt) ? loginForProxy(origin) : undefined
      if (!ofProxy && hooks.browserAsks()) return respond('Default')
      // A second challenge to the same request means that the stored credential was refused.
      const stored = ofProxy ?? (tried.has(attempt) ? undefined : await hooks.storedLogin(origin))
      tried.add(attempt)
      if (stored) return provide(stored)
      return this.show({
        prompt: { kind: 'auth', origin, realm },
        answer: (answer) => (answer.kind === 'auth' ? provide(answer) : respond('CancelAuth')),
      })
    }
    on(
      'Fetch.authRequired',
      ({ requestId, authChallenge: { origin, realm, source } }) =>
        void authenticate(requestId, origin, realm, source === 'Proxy'),
    )
    await cdp.send('Fetch.enable', { handleAuthRequests: true, patterns: [{ resourceType: 'Document' }] })
  }

  #close(isClosed: (open: OpenPrompt) => boolean): void {
    this.#open = this.#open.filter((open) => !isClosed(open))
    this.#changes.notify()
  }
}
