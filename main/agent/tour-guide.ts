import { setTimeout as sleep } from 'node:timers/promises'
import type { Action } from '#shared/model/actions'
import type { Decider, Decision, Situation } from './decider.ts'

export const TOUR_GOAL = 'Fetch invoices from Lanternfish Billing: sign in as guest, download LF-2044 and list them.'

/** Long enough for a newcomer to read one step before the next. */
const PACE_MS = 1500

const decision = (progress: number, reasoning: string, action: Action): Decision => ({ action, reasoning, progress })
const ask = (reason: string): Action => ({ type: 'ask_person', reason })

function lineOf({ observation }: Situation, role: string, name: string): string | undefined {
  return observation.split('\n').find((line) => line.includes(`${role} "${name}"`))
}

/** An action on the named element, or a scroll toward it when the person left it off the screen. */
function actOn(situation: Situation, role: string, name: string, action: Action): Action {
  const ref = lineOf(situation, role, name)?.match(/\[ref=(\w+)\]/)?.[1]
  return ref ? { ...action, ref } : { type: 'scroll', y: 0 }
}

function onSignIn(situation: Situation): Decision {
  if (!lineOf(situation, 'textbox', 'Username')?.includes('guest')) {
    const type = actOn(situation, 'textbox', 'Username', { type: 'type', text: 'guest' })
    return decision(25, 'The username is no secret, so I can fill it in myself.', type)
  }
  return decision(
    35,
    'Passwords are for you to type. Nothing is watched or kept while you drive.',
    ask('Please sign in: type the password shown on the page, pass the check after it, then hand back.'),
  )
}

function onInvoices(situation: Situation): Decision {
  const [, invoice, period, amount] = situation.observation.match(/(LF-\d+) \| (\w+) \| (\S+) \| Due/) ?? []
  if (!invoice) return decision(75, 'The invoice that is due is not in sight.', { type: 'scroll', y: 0 })
  if (!situation.observation.includes(`Downloaded: "${invoice}`)) {
    const click = actOn(situation, 'link', `Download ${invoice}`, { type: 'click' })
    return decision(85, `${invoice} is the only invoice marked Due.`, click)
  }
  if (!situation.history.some((entry) => entry.kind === 'step' && entry.ok && entry.action.type === 'extract')) {
    const read = actOn(situation, 'link', `Download ${invoice}`, { type: 'extract', as: 'invoices', format: 'table' })
    return decision(95, 'I read the whole table, so that a routine can put it into a spreadsheet.', read)
  }
  return decision(100, 'The invoice is downloaded and the list is read, which was the goal.', {
    type: 'complete',
    result: `Downloaded invoice ${invoice} for ${period}: ${amount} is due.`,
  })
}

/** What to do on each page of the practice site, by its heading. */
const PAGES: Record<string, (situation: Situation) => Decision> = {
  'Your bills, all in one place': (situation) =>
    decision(10, 'Invoices are behind the sign-in.', actOn(situation, 'link', 'Sign in', { type: 'click' })),
  'Sign in to your account': onSignIn,
  'Show that you are a person': () =>
    decision(
      50,
      'This check is meant for a person, so I leave it to you.',
      ask('One check is left: click the anchor, then hand back.'),
    ),
  'Your account': (situation) =>
    decision(70, 'You signed in, so I go on from here.', actOn(situation, 'link', 'Invoices', { type: 'click' })),
  Invoices: onInvoices,
}

/** A script in place of a model. It goes by the page in front of it, so the person may hand back anywhere. */
export function tourGuide(): Decider {
  /** From here the site itself leads to whichever of the sign-in and the check is still to do. */
  let accountUrl: string | undefined

  function next(situation: Situation): Decision {
    const onPage = Object.entries(PAGES).find(([heading]) => lineOf(situation, 'heading', heading))?.[1]
    // Another site may have a heading such as "Invoices" too.
    if (onPage && situation.observation.includes('Lanternfish Billing')) {
      accountUrl = new URL('account', situation.url).href
      return onPage(situation)
    }
    return decision(
      5,
      'This is not the practice site, and my script knows no other.',
      accountUrl ? { type: 'navigate', url: accountUrl } : ask('Please go back to the practice site, then hand back.'),
    )
  }

  return {
    alwaysSees: false,
    knowsWalls: true,
    async decide(situation, { signal }) {
      await sleep(PACE_MS, undefined, { signal })
      return next(situation)
    },
    check: async ({ observation }) =>
      /^Downloaded: "LF-/m.test(observation)
        ? { isMet: true }
        : { isMet: false, left: 'No invoice has been downloaded.' },
  }
}
