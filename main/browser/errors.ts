import { messageOf } from '#shared/errors'
import type { Prompt } from '#shared/model/view'
import { originOf } from '#shared/text/address'
import { quote } from '#shared/text/quote'
import type { Tab } from './tabs/tab.ts'
import type { Workspace } from './workspace.ts'

/** Why an action could not take effect, in words that tell the decider what to do instead. */
export class ActionError extends Error {}

/** The element, or its whole document, is no longer there. */
export class Gone extends ActionError {
  constructor() {
    super('That element is no longer on the page. Use a ref from the current observation.')
  }
}

/** The browser supplies the text of a `beforeunload` dialog, so the page gives none. */
export const wordsOfDialog = ({ type, message }: Extract<Prompt, { kind: 'dialog' }>): string =>
  type === 'beforeunload' ? 'Leave this page? Changes may not be saved.' : message

/** Undefined for a prompt that does not stop the page. */
export function blockageInWords(prompt: Prompt | null): string | undefined {
  if (prompt?.kind === 'dialog') return `A dialog is open: ${quote(wordsOfDialog(prompt), 200)}.`
  if (prompt?.kind === 'auth') return `${prompt.origin} asks for a username and password.`
  if (prompt?.kind !== 'certificate') return undefined
  return `${prompt.origin} seems to ask for a certificate, which can be chosen only in a real window.`
}

/** A dialog or a sign-in prompt has stopped the page, which answers nothing until that is answered. */
export class Blocked extends ActionError {
  constructor({ tab, workspace: { secrets, redactor } }: { tab: Tab; workspace: Workspace }) {
    const { current } = tab.prompts
    // No observation has yet looked for a secret in it.
    if (current?.kind === 'dialog') secrets.takeShown(current.message, originOf(tab.url))
    super(`${blockageInWords(redactor.json(current)) ?? 'A dialog is open.'} Answer it with the dialog action first.`)
  }
}

/** The tab has got to a page that is closed to the agent, as when the person left it there. */
export class Closed extends ActionError {
  constructor(reason: string) {
    super(`${reason} Use navigate or back to leave this page.`)
  }
}

export class Unresponsive extends ActionError {
  constructor({ hasCrashed }: { hasCrashed: boolean }) {
    super(hasCrashed ? 'The tab has crashed.' : 'The page is not responding.')
  }
}

/** For `.catch`: returns null if the element or its document has gone. */
export function unlessGone(error: unknown): null {
  if (error instanceof Gone) return null
  throw error
}

/** For `.catch` on an optional query of the page: returns undefined instead of failing the step. */
export function unlessPageFails(error: unknown): undefined {
  if (error instanceof ActionError) return undefined
  throw error
}

/**
 * For `.catch` on the preparations for an action. A dialog that opens then has prevented the action, so it is an error.
 */
export function failIfBlocked(error: unknown): never {
  if (!(error instanceof Blocked)) throw error
  throw new ActionError(`A dialog opened before this could be done. ${error.message}`)
}

/** Playwright's messages start with the name of the call and end with its log. */
export function reasonOf(error: unknown): string {
  return (messageOf(error).split('\n')[0] ?? '').replace(/^\w+\.\w+: /, '')
}
