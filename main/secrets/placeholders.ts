export interface Placeholder {
  /** As it is written. */
  text: string
  name: string
  /** One of `FIELDS`, unless it is misspelt. */
  field: string
}

/** The fields of secrets that a run holds itself, and that belong to no account. */
const HELD_FIELDS = ['new_password', 'given', 'shown']
export const FIELDS = ['username', 'password', 'totp', ...HELD_FIELDS]

export const isPlaceholderField = (field: string): boolean => FIELDS.includes(field)
export const isOfAccount = ({ field }: Placeholder): boolean => !HELD_FIELDS.includes(field)

/** Matches misspelt placeholders too, which must be refused and not typed. */
const PLACEHOLDER = /\{\{\s*secret\s*:([^{}]*)\}\}/gi

function parse(text: string, inside: string): Placeholder {
  const [, name = inside, field = ''] = /^(.*)\.([^.]*)$/s.exec(inside) ?? []
  return { text, name: name.trim(), field: field.trim().toLowerCase() }
}

export function placeholdersIn(text: string): Placeholder[] {
  return Array.from(text.matchAll(PLACEHOLDER), ([whole, inside = '']) => parse(whole, inside))
}

/** In one pass, so that a value is never taken for a placeholder itself. */
export function fillPlaceholders(text: string, values: ReadonlyMap<string, string>): string {
  return text.replace(PLACEHOLDER, (whole) => values.get(whole) ?? whole)
}
