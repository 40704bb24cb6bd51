import { Blocked, Gone } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import { Lost } from './task.ts'

/** How long a page that has settled gets to show what a step needs. */
export const PATIENCE_MS = 6000
/** The same, for what may well not come. */
export const GLANCE_MS = 1500
const LOOK_EVERY_MS = 80

/** Looks until `look` gives something or the time is up. A page that is changing under it counts as nothing yet. */
export function lookUntil<Found>(
  turn: Turn,
  patienceMs: number,
  look: () => Promise<Found | undefined | false> | Found | undefined | false,
): Promise<Found | undefined> {
  async function lookOnce(): Promise<Found | undefined | false> {
    try {
      return await look()
    } catch (error) {
      if (error instanceof Gone) return undefined
      throw error instanceof Blocked ? blockage(turn) : error
    }
  }
  return turn.keepLooking(lookOnce, { forMs: patienceMs, everyMs: LOOK_EVERY_MS })
}

function blockage({ tab }: Turn): Lost {
  const prompt = tab.prompts.current
  if (prompt?.kind === 'dialog')
    return new Lost(`A dialog is open that was not before: ${JSON.stringify(prompt.message)}.`)
  return new Lost('The browser asks for a username and password.')
}
