/** Whether the command line asks for any of these parts. With none named it asks for all, and a stray name ends it. */
export function wantedAmong(known: string[]) {
  const named = process.argv.slice(2)
  const stray = named.find((name) => !known.includes(name))
  if (stray !== undefined) {
    console.error(`There is no part "${stray}". The parts are: ${[...new Set(known)].join(', ')}.`)
    process.exit(2)
  }
  return (...parts: string[]) => named.length === 0 || parts.some((part) => named.includes(part))
}
