const TIME = /^(\d\d?)(?:[:.h](\d\d)(?::(\d\d(?:\.\d{1,3})?))?)? ?(?:([ap])\.?m\.?|(h|uhr))?$/i

/** A time of day as `17:45`, with its seconds if it has any. Without am or pm it is on the clock of 24 hours. */
export function readTime(text: string): string | undefined {
  const [, hours, minutes, seconds, half, unit] = TIME.exec(text.normalize('NFKC').trim()) ?? []
  if (!(minutes ?? half ?? unit) || Number(minutes) > 59 || Number(seconds) >= 60) return undefined
  if (half ? Number(hours) < 1 || Number(hours) > 12 : Number(hours) > 23) return undefined
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours)
  return [String(hour).padStart(2, '0'), minutes ?? '00', ...(Number(seconds) > 0 ? [seconds] : [])].join(':')
}
