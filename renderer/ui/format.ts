const LOCALE = 'en'
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumFractionDigits: 1 })
const whole = new Intl.NumberFormat(LOCALE)
const dollars = new Intl.NumberFormat(LOCALE, { style: 'currency', currency: 'USD' })
const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' })
const date = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' })
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

export const formatCount = (count: number): string => compact.format(count)
export const formatNumber = (count: number): string => whole.format(count)
export const formatDay = (at: number): string => date.format(at)
export const formatMoment = (at: number): string => moment.format(at)

export function formatAmount(count: number, noun: string): string {
  return `${whole.format(count)} ${noun}${count === 1 ? '' : 's'}`
}

export function formatCost(usd: number): string {
  return usd > 0 && usd < 0.01 ? `<${dollars.format(0.01)}` : dollars.format(usd)
}

export function formatDuration(ms: number): string {
  const seconds = Math.floor(ms / 1000)
  const minutes = Math.floor(seconds / 60)
  if (minutes === 0) return `${seconds}s`
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`
}

export function formatAge(at: number, now: number): string {
  const minutes = Math.floor((now - at) / 60_000)
  if (minutes < 1) return 'now'
  if (minutes < 60) return `${minutes}m`
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h` : day.format(at)
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return formatAmount(bytes, 'byte')
  if (bytes < 1e6) return `${Math.round(bytes / 1000)} kB`
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`
}

/** An address's host, or the text itself when it has none. */
export function formatSite(url: string): string {
  try {
    return new URL(url).host || url
  } catch {
    return url
  }
}

/** An address without its scheme and its query. */
export function formatPage(url: string): string {
  return url.replace(/^https?:\/\//, '').replace(/\/?([?#].*)?$/s, '')
}

/** HTTPS goes without saying. Plain HTTP is another origin, and is spelled out. */
export function formatOrigins(origins: string[]): string {
  return origins.map((origin) => origin.replace(/^https:\/\//, '')).join(', ')
}
