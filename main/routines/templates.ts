import type { Action } from '#shared/model/actions'
import { foldName } from '#shared/text/names'
import { piecesOf, type Template } from '#shared/text/templates'

export type Values = Record<string, string>

export function namesIn(text: string): string[] {
  return piecesOf(text).flatMap((piece) => (typeof piece === 'string' || piece.isEscaped ? [] : piece.name))
}

/** The name, if the text is a `{{name}}` and nothing else. */
export function onlyNameIn(text: string): string | undefined {
  const [first, second] = piecesOf(text)
  return typeof first === 'object' && !first.isEscaped && !second ? first.name : undefined
}

/** A copy of a JSON value with each of its strings changed. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_, each: unknown) => (typeof each === 'string' ? change(each) : each))
}

/** A template for which `replace` has nothing stays as it is. */
export function replaceTemplates(
  text: string,
  replace: (template: Template, isFirst: boolean) => string | undefined,
): string {
  return piecesOf(text)
    .map((piece, index) => (typeof piece === 'string' ? piece : (replace(piece, index === 0) ?? piece.text)))
    .join('')
}

export function valueNamed<Value>(values: Record<string, Value>, name: string): Value | undefined {
  if (Object.hasOwn(values, name)) return values[name]
  return Object.entries(values).find(([key]) => foldName(key) === foldName(name))?.[1]
}

function fill(
  text: string,
  values: Values,
  write: (value: string, template: Template, isFirst: boolean) => string,
): string {
  return replaceTemplates(text, (template, isFirst) => {
    if (template.isEscaped) return template.text.slice(2)
    const value = valueNamed(values, template.name)
    return value === undefined ? undefined : write(value, template, isFirst)
  })
}

/** In one pass, so that a value is never taken for a template itself. Names that are not given stay. */
export function fillText(text: string, values: Values): string {
  return fill(text, values, (value) => value)
}

/** A value is percent-encoded, unless it is the whole address or its start. */
export function fillAddress(address: string, values: Values): string {
  return fill(address, values, (value, { isPath }, isFirst) => {
    if (isFirst) return value
    const encoded = encodeURIComponent(value.toWellFormed())
    return isPath ? encoded.replaceAll('%2F', '/') : encoded
  })
}

/** CSS reads these escapes alike in a name and between quotes. */
function fillSelector(selector: string, values: Values): string {
  return fill(selector, values, (value) =>
    value.replace(/^[\d-]|[^\w-]/gu, (c) => `\\${c.codePointAt(0)?.toString(16)} `),
  )
}

export function fillAction({ type, ...fields }: Action, values: Values): Action {
  function filled(field: string, content: unknown): unknown {
    if (Array.isArray(content)) return content.map((each) => filled(field, each))
    if (typeof content !== 'string') return content
    if (field === 'url') return fillAddress(content, values)
    return field === 'selector' ? fillSelector(content, values) : fillText(content, values)
  }
  return { type, ...Object.fromEntries(Object.entries(fields).map(([field, each]) => [field, filled(field, each)])) }
}
