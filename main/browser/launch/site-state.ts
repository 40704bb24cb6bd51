/** Saves and restores the cookies and storage that keep a browser signed in. */

import type { Cookie } from 'playwright-core'
import { z } from 'zod'
import { SiteState } from '#main/accounts/site-state/site-state'
import { originOf } from '#shared/text/address'
import type { Tab } from '../tabs/tab.ts'
import type { Tabs } from '../tabs/tabs.ts'
import type { Lease } from './pool.ts'

/** Reading storage needs the page, which may hang or be stopped by a dialog. */
const TAB_MS = 1000
const CONTEXT_MS = 5000

type OriginState = SiteState['origins'][number]

const EncodedDatabase = z.object({
  stores: z.array(z.object({ records: z.array(z.object({ valueEncoded: z.unknown().optional() })) })),
})

const emptyAt = (origin: string): OriginState => ({ origin, localStorage: [], sessionStorage: [], indexedDB: [] })

/** Resolves to null if the work fails or takes too long. */
function within<Result>(ms: number, work: Promise<Result>): Promise<Result | null> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, null)
    void work.then(resolve, () => resolve(null)).finally(() => clearTimeout(timer))
  })
}

/** Resolves to null if the cookies cannot be read. A context that is closing may never answer. */
export const readCookies = ({ context }: Lease): Promise<Cookie[] | null> => within(CONTEXT_MS, context.cookies())

/** Whether the current tab still asks to sign in. False if the tab does not answer. */
export async function stillAsksToSignIn({ current: { prompts, document } }: Tabs): Promise<boolean> {
  if (prompts.isBlocking || !document) return prompts.current?.kind === 'auth'
  const obstacle = await within(TAB_MS, document.call('obstacle'))
  return obstacle?.kind === 'sign_in' || obstacle?.status === 401
}

/** Empties the cookies and every kind of storage of the whole context. Chromium reads `*` as all origins. */
export async function clearSiteState({ lease, current }: Tabs): Promise<void> {
  if (lease.persistent) throw new Error('A lasting browser must not be cleared.')
  await (await current.cdp).send('Storage.clearDataForOrigin', { origin: '*', storageTypes: 'all' })
}

/** Playwright writes a `CryptoKey`, a `Blob` and whatever else it cannot copy as it does an empty object. */
function mayHaveLostValues(json: unknown): boolean {
  const hasEmptyObject = (encoded: unknown): boolean =>
    Array.isArray(encoded) && (encoded.length === 1 ? encoded[0] === 'o' : encoded.some(hasEmptyObject))
  const stores = EncodedDatabase.safeParse(json).data?.stores ?? []
  return stores.some(({ records }) => records.some(({ valueEncoded }) => hasEmptyObject(valueEncoded)))
}

/** Marks the databases whose empty objects an open tab finds to be just that. */
async function confirmDatabases({ origin, indexedDB }: OriginState, tabs: readonly Tab[]): Promise<void> {
  const document = tabs.find(({ url }) => originOf(url) === origin)?.document
  for (const database of indexedDB) {
    if (document && !database.isComplete && mayHaveLostValues(database))
      database.isComplete = (await within(TAB_MS, document.call('isDatabaseCopyable', origin, database.name))) === true
  }
}

/**
 * The context must still be empty, and its first tab blank. A database that has lost a value is left out whole: a site
 * can make its database anew, but breaks on a wrong or a missing record.
 */
export async function restoreSiteState({ context, page }: Lease, state: SiteState): Promise<void> {
  const origins = state.origins.map((each) => ({
    ...each,
    indexedDB: each.indexedDB.filter((database) => database.isComplete ?? !mayHaveLostValues(database)),
  }))
  await context.setStorageState({ ...state, origins })
  const withSessionStorage = state.origins.filter(({ sessionStorage }) => sessionStorage.length > 0)
  if (withSessionStorage.length === 0) return

  // sessionStorage belongs to a tab, so the tab itself visits each origin, which is answered with an empty page.
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }))
  for (const { origin, sessionStorage } of withSessionStorage) {
    await page.goto(origin)
    for (const { name, value } of sessionStorage) await page.sessionStorage.setItem(name, value)
  }
  await page.goto('about:blank')
  await page.unroute('**')
  const cdp = await context.newCDPSession(page)
  await cdp.send('Page.resetNavigationHistory')
  await cdp.detach()
}

async function webStorageOf({ document }: Tab): Promise<Omit<OriginState, 'indexedDB'> | null> {
  const storage = await document?.call('webStorage')
  return storage && /^https?:/.test(storage.origin) ? storage : null
}

/**
 * The cookies, and the storage of the open tabs. `whole` adds IndexedDB and the origins visited earlier, which is slow.
 * What cannot be read stays as it is in `earlier`.
 */
export async function captureSiteState(
  { lease, all, current }: Tabs,
  earlier: SiteState,
  { whole }: { whole: boolean },
): Promise<SiteState> {
  const readable = [...all.filter((tab) => tab !== current), current].filter(({ prompts }) => !prompts.isBlocking)
  const [cookies, stored, ...open] = await Promise.all([
    readCookies(lease),
    whole && readable.length === all.length
      ? within(CONTEXT_MS, lease.context.storageState({ indexedDB: true }))
      : null,
    ...readable.map((tab) => within(TAB_MS, webStorageOf(tab))),
  ])
  const origins = new Map(
    earlier.origins.map((each) => [each.origin, stored ? { ...each, localStorage: [], indexedDB: [] } : each]),
  )
  const inTabs = open.filter((part) => part !== null)
  // Each tab has a sessionStorage of its own, and a popup's empty one must not replace its opener's.
  const sessionStorageOf = (origin: string): OriginState['sessionStorage'] => {
    const items = inTabs.flatMap((part) => (part.origin === origin ? part.sessionStorage : []))
    return [...new Map(items.map((item) => [item.name, item])).values()]
  }
  const merged = inTabs.map((part) => ({ ...part, sessionStorage: sessionStorageOf(part.origin) }))
  for (const part of [...(stored?.origins ?? []), ...merged]) {
    origins.set(part.origin, { ...(origins.get(part.origin) ?? emptyAt(part.origin)), ...part })
  }
  const state = SiteState.parse({ cookies: cookies ?? earlier.cookies, origins: [...origins.values()] })
  if (stored) await Promise.all(state.origins.map((each) => confirmDatabases(each, readable)))
  return state
}
