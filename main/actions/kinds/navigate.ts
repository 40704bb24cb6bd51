import { z } from 'zod'
import { ActionError, Unresponsive } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import { isCommandAddress } from '#main/writes/addresses'
import { BLANK_PAGE, completeAddress } from '#shared/text/address'
import { defineAction } from '../definition.ts'

const HIDDEN = /=(\[secret\]|\{\{secret:)|%5Bsecret%5D@/

function resolve(url: string, { tab, workspace: { secrets } }: Turn): string {
  const written = /^[/?#]|^\.\.?\//.test(url) ? url : secrets.fillAddress(completeAddress(url))
  if (!URL.canParse(written, tab.url)) throw new ActionError(`${url} is not a web address.`)
  const address = secrets.fillAddress(new URL(written, tab.url).href)
  if (HIDDEN.test(address))
    throw new ActionError('That address holds a secret which is not known for it. Click the link that leads there.')
  secrets.takeAddress(address)
  return address
}

export const navigate = defineAction({
  type: 'navigate',
  aliases: ['open'],
  description: 'Open an address in the current tab.',
  fields: z.object({ url: z.string().trim().min(1) }),
  target: 'none',
  changes: 'page',
  category: 'navigation',
  textFields: { url: 'address' },
  sentence: ({ url }) => `Open ${url}`,
  stakes: ({ url }, _, turn) => ({ opens: resolve(url, turn) }),
  async perform(turn, { url }) {
    const address = resolve(url, turn)
    if (turn.tab.hasCrashed) await turn.workspace.tabs.replaceCurrent()
    const { tab } = turn
    turn.signal.throwIfAborted()
    turn.isUnsettled = true
    try {
      // The browser closes its own prompts only when the tab goes to another site.
      if (tab.prompts.swallowsInput) await turn.wait(tab.page.goto(BLANK_PAGE, { waitUntil: 'commit' }))
      tab.prompts.swallowsInput = false
      await turn.wait(tab.navigate(address))
    } catch (error) {
      // Left alone, the page would arrive later, under the hands of whoever drives then.
      if (turn.signal.aborted || error instanceof Unresponsive) await tab.stopLoading()
      throw error instanceof Unresponsive ? new ActionError(`${address} did not answer in time.`) : error
    }
  },
  mayWrite: ({ url }) => isCommandAddress(String(url)),
  recorded: (action, { stakes }) => ({ ...action, url: stakes.opens }),
  replay: { isIdempotent: true, needsNoPage: true },
  playwright({ action }, code) {
    const address = code.address(String(action.url))
    return [`await page.goto(${/^https?:/.test(String(action.url)) ? address : `addressFrom(page, ${address})`})`]
  },
})
