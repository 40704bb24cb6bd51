import { isDeepStrictEqual } from 'node:util'
import type { SiteState } from './site-state.ts'

type Cookie = SiteState['cookies'][number]
type Storage = SiteState['origins'][number]

/** `base` is what a run began with, `next` what it ended with, and `stored` what is kept by now. */
interface Versions<Value> {
  stored: Value
  base: Value
  next: Value
}

function each<From, To>({ stored, base, next }: Versions<From>, pick: (value: From) => To): Versions<To> {
  return { stored: pick(stored), base: pick(base), next: pick(next) }
}

/** The three versions of everything that any of the lists holds. */
function align<Item>(lists: Versions<Item[]>, keyOf: (item: Item) => string): [string, Versions<Item | undefined>][] {
  const maps = each(lists, (items) => new Map(items.map((item) => [keyOf(item), item])))
  return [...new Set([...maps.stored.keys(), ...maps.next.keys()])].map((key) => [
    key,
    each(maps, (map) => map.get(key)),
  ])
}

function mergeItems<Item>(
  lists: Versions<Item[]>,
  keyOf: (item: Item) => string,
  valueOf: (item: Item) => unknown = (item) => item,
): Item[] {
  const isSame = (a?: Item, b?: Item): boolean => isDeepStrictEqual(a && valueOf(a), b && valueOf(b))
  return align(lists, keyOf).flatMap(([, { stored, base, next }]) => {
    if (isDeepStrictEqual(base, next)) return stored ?? []
    if (isSame(stored, base)) return next ?? []
    // Another run has changed it too. A new value wins, but deleting or extending the old value is out of date.
    return (next && !isSame(next, base) ? next : stored) ?? []
  })
}

const cookieKey = ({ name, domain, path, partitionKey }: Cookie): string =>
  JSON.stringify([name, domain, path, partitionKey])
const nameOf = ({ name }: { name: string }): string => name

function mergeStorage(origin: string, versions: Versions<Storage | undefined>): Storage[] {
  const local = each(versions, (storage) => storage?.localStorage ?? [])
  const session = each(versions, (storage) => storage?.sessionStorage ?? [])
  const databases = each(versions, (storage) => storage?.indexedDB ?? [])
  const merged = {
    localStorage: mergeItems(local, nameOf),
    sessionStorage: mergeItems(session, nameOf),
    indexedDB: mergeItems(databases, nameOf),
  }
  return Object.values(merged).some((items) => items.length > 0) ? [{ origin, ...merged }] : []
}

/** Applies to `stored` only what the run changed, so that the run that ends last does not put back a stale token. */
export function mergeStates(states: Versions<SiteState>): SiteState {
  const cookies = each(states, (state) => state.cookies)
  const storages = each(states, (state) => state.origins)
  return {
    cookies: mergeItems(cookies, cookieKey, ({ value }) => value),
    origins: align(storages, ({ origin }) => origin).flatMap(([origin, versions]) => mergeStorage(origin, versions)),
  }
}
