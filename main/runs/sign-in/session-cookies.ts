import { ofOrigins, SIGNED_OUT, type SiteState } from '#main/accounts/site-state/site-state'
import { readCookies } from '#main/browser/launch/site-state'
import type { Tabs } from '#main/browser/tabs/tabs'
import { originOf } from '#shared/text/address'

export type Cookies = SiteState['cookies']

export const cookiesOf = async ({ lease }: Tabs): Promise<Cookies> =>
  ((await readCookies(lease)) ?? []).map((cookie) => ({ ...cookie }))

/** Signing in by a passkey, a link or another device types no secret, but gets a cookie that scripts cannot read. */
export async function hasGainedSession(tabs: Tabs, earlier: Promise<Cookies>): Promise<boolean> {
  const origin = originOf(tabs.current.url)
  if (!/^https?:/.test(origin)) return false
  const names = (cookies: Cookies): string[] =>
    ofOrigins({ ...SIGNED_OUT, cookies }, [origin]).cookies.flatMap(({ name, httpOnly }) => (httpOnly ? [name] : []))
  const before = names(await earlier)
  return names(await cookiesOf(tabs)).some((name) => !before.includes(name))
}
