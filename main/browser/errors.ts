import { messageOf } from '#shared/errors'

/** Why an action could not take effect, in words that tell the decider what to do instead. */
export class ActionError extends Error {}

/** The element, or its whole document, is no longer there. */
export class Gone extends ActionError {
  constructor() {
    super('That element is no longer on the page. Use a ref from the current observation.')
  }
}

/** A dialog or a sign-in prompt has stopped the page, which answers nothing until that is answered. */
export class Blocked extends ActionError {
  constructor() {
    super('A dialog is open. Answer it with the dialog action first.')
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
  throw new ActionError('A dialog opened before this could be done. Answer it, and try again.')
}

/** Playwright's messages start with the name of the call and end with its log. */
export function reasonOf(error: unknown): string {
  return (messageOf(error).split('\n')[0] ?? '').replace(/^\w+\.\w+: /, '')
}
