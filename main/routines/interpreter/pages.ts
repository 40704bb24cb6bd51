/** Makes sure that a replay is on a page that it can work with, and not on one that stands in its place. */

import { navigate } from '#main/actions/kinds/navigate'
import { parseAction, type ParsedAction } from '#main/actions/parse'
import { unlessPageFails } from '#main/browser/errors'
import type { Obstacle } from '#main/browser/in-page/observe/obstacles'
import { obstacleInWords } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import { Lost } from './task.ts'

/** The site wants the run to sign in, where the routine did not expect that. */
export class SignedOut extends Lost {
  constructor(message = 'The site has signed this run out, and shows its sign-in page.') {
    super(message)
  }
}

export class OnErrorPage extends Lost {}

export function obstacleOn(turn: Turn): Promise<Obstacle | null | undefined> {
  return turn
    .document()
    .then((document) => turn.ask(document, 'obstacle'))
    .catch(unlessPageFails)
}

/** Throws if this is a sign-in page or an error page, which is then the cause of whatever else is amiss. */
export async function assertRightPage(turn: Turn): Promise<void> {
  const obstacle = await obstacleOn(turn)
  if (obstacle?.kind === 'sign_in') throw new SignedOut()
  if (!obstacle) return
  const words = turn.workspace.redactor.text(await turn.ask(await turn.document(), 'openingWords'))
  throw new OnErrorPage(`The site shows ${obstacleInWords(obstacle)}.${words && ` It says: ${JSON.stringify(words)}`}`)
}

/** As `navigate`, but the page comes afresh even if only its fragment differs, and what was typed into it is given up. */
export function reopening(url: string): ParsedAction {
  const parsed = parseAction({ type: 'navigate', url })
  const perform: typeof navigate.perform = async (turn, ...rest) => {
    const { tab } = turn
    const leave = (): void => {
      const prompt = tab.prompts.current
      if (prompt?.kind === 'dialog' && prompt.type === 'beforeunload')
        void tab.prompts.answer({ kind: 'dialog' }).catch(() => {})
    }
    const stopListening = turn.workspace.changes.listen(leave)
    try {
      const { document } = tab
      await navigate.perform(turn, ...rest)
      if (!url.includes('#') || tab.document !== document) return
      tab.traffic.expect('navigation')
      await turn.touch(async () => (await tab.cdp).send('Page.reload'))
      await turn.settle()
    } finally {
      stopListening()
    }
  }
  return { ...parsed, definition: { ...navigate, perform } }
}
