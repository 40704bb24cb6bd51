/** What stands in a secret's place, wherever it is hidden. */
export const REDACTED = '[secret]'

/** A value that is encrypted under the vault. It can be stored and passed back, and only the engine can open it. */
export const isSealed = (text: string): boolean => /^\{\{sealed:[\w-]+\}\}$/.test(text)
