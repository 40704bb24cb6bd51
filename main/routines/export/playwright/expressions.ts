/** A routine's texts as JavaScript. Each becomes string literals and look-ups, and so can never become code. */

import { isOfAccount, placeholdersIn } from '#main/secrets/placeholders'
import { refuse } from '#shared/errors'
import type { Parameter } from '#shared/model/routines'
import { findNamed, foldName } from '#shared/text/names'
import { piecesOf, type Template } from '#shared/text/templates'
import { onlyNameIn } from '../../templates.ts'

export const literal = (value: unknown): string => JSON.stringify(value)

export const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`)
export const block = (head: string, body: string[], tail = '}'): string[] => [`${head} {`, ...indented(body), tail]

/** What the steps turn out to need from whoever runs the script. */
export interface Needs {
  addressKeys: Set<string>
  variables: Set<string>
  /** The names that steps have set to dates so far. */
  dates: Set<string>
}

/** `Billing` has `BILLING_PASSWORD`. Two names never share a prefix, unless only punctuation tells them apart. */
export function variablePrefix(credential: string | null): string {
  return (credential ?? 'sign in')
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/\P{ASCII}/gu, (letter) => `U${letter.codePointAt(0)}`)
    .replace(/^(?=\d)/, '_')
}

export class Expressions {
  readonly #parameters: Parameter[]
  readonly #needs: Needs
  /** Inside a sign-in, the prefix of its credential's variables. */
  readonly #signIn: string | undefined

  constructor(parameters: Parameter[], needs: Needs, signIn?: string) {
    this.#parameters = parameters
    this.#needs = needs
    this.#signIn = signIn
  }

  inSignIn(credential: string | null): Expressions {
    return new Expressions(this.#parameters, this.#needs, variablePrefix(credential))
  }

  secret(prefix: string, field: string): string {
    const variable = `${prefix}_${field.toUpperCase()}`
    this.#needs.variables.add(variable)
    return field === 'totp' ? `(await oneTimeCode(${literal(variable)}))` : `process.env.${variable}`
  }

  text(text: string): string {
    return this.#joined(text, (value) => value)
  }

  /** A `{{name}}` alone may be a list or a record. */
  value(text: string): string {
    const name = onlyNameIn(text)
    if (name === undefined) return this.text(text)
    return this.#isNamedValue(name) ? `valueAt(scopes, ${literal(name)})` : this.text(text)
  }

  noteDate(name: string): void {
    this.#needs.dates.add(foldName(name))
  }

  isDate(name: string): boolean {
    return (
      foldName(name) === 'today' ||
      findNamed(this.#parameters, name)?.type === 'date' ||
      this.#needs.dates.has(foldName(name))
    )
  }

  /** Only in what is typed does a `{{secret:…}}` stand for one. */
  typed(text: string): string {
    const [reference] = placeholdersIn(text)
    if (!reference) return this.text(text)
    if (!isOfAccount(reference))
      refuse(`Only Wheelhouse can fill in ${reference.text}, so this routine cannot be exported to Playwright.`)
    const at = text.indexOf(reference.text)
    const [before, after] = [text.slice(0, at), text.slice(at + reference.text.length)]
    const secret = this.secret(variablePrefix(reference.name), reference.field)
    return [before && this.text(before), secret, after && this.typed(after)].filter(Boolean).join(' + ')
  }

  address(address: string): string {
    return this.#joined(address, (value, { name, isPath }, isFirst) => {
      if (isFirst || /^env\./i.test(name)) return value
      return `encodeURIComponent(${value})${isPath ? '.replaceAll("%2F", "/")' : ''}`
    })
  }

  selector(selector: string): string {
    return this.#joined(selector, (value) => `css(${value}).slice(1, -1)`)
  }

  #joined(text: string, write: (value: string, template: Template, isFirst: boolean) => string): string {
    const parts = piecesOf(text).map((piece, index) => {
      if (typeof piece === 'string') return literal(piece)
      return piece.isEscaped ? literal(piece.text.slice(2)) : write(this.#value(piece.name), piece, index === 0)
    })
    return parts.join(' + ') || '""'
  }

  #isNamedValue(name: string): boolean {
    return !findNamed(this.#parameters, name) && !/^env\./i.test(name)
  }

  #value(name: string): string {
    const folded = foldName(name)
    if (this.#signIn && /^(username|password|totp)$/.test(folded)) return this.secret(this.#signIn, folded)
    if (this.#isNamedValue(name)) return `textAt(scopes, ${literal(name)})`
    if (folded.startsWith('env.')) this.#needs.addressKeys.add(folded.slice('env.'.length))
    const key = findNamed(this.#parameters, name)?.name ?? folded
    return /^[a-z_]\w*$/i.test(key) ? `values.${key}` : `values[${literal(key)}]`
  }
}
