/** The names and values in a request, whichever way it packs them. */

import { parseJson } from '#main/base/json'
import type { HeldRequest } from '#main/browser/network/held'

const DEEPEST = 12
/** Socket.IO and its like put a few digits before the JSON. */
const FRAMED_JSON = /^[\d\s]*(?:\/[^,]*,\d*)?(?=[[{])/

export interface Field {
  /** In JSON, the keys that lead to it, with dots between them. */
  name: string
  value: string
  /** The field is in the address, and not in the body. */
  isInQuery?: true
  isFile?: true
}

export const jsonIn = (text: string): unknown =>
  FRAMED_JSON.test(text) ? parseJson(text.replace(FRAMED_JSON, '')) : undefined

function flatten(value: unknown, path: string[]): Field[] {
  const name = path.join('.')
  if (typeof value !== 'object' || value === null)
    return [{ name, value: value === null ? '' : String(value as string) }]
  const entries = Object.entries(value)
  if (entries.length === 0) return [{ name, value: '' }]
  if (path.length >= DEEPEST) return [{ name, value: '(nested too deeply to show)' }]
  return entries.flatMap(([key, inner]) => flatten(inner, [...path, key]))
}

const PACKED_FORM = /^[\w%.[\]-]+=[^\s&]*(&[\w%.[\]-]+=[^\s&]*)*$/

/** A value may itself be JSON or a form, with a token or a password inside. */
export function unpacked(field: Field): Field[] {
  const { name, value } = field
  const isForm = value.includes('&') && PACKED_FORM.test(value)
  const inner = isForm
    ? [...new URLSearchParams(value)]
    : Object.entries((value.startsWith('{') && parseJson(value)) || {})
  return inner.length > 0 ? inner.flatMap(([key, each]) => flatten(each, [name, key])) : [field]
}

async function formFields(body: Buffer, type: string): Promise<Field[] | undefined> {
  const form = await new Response(new Uint8Array(body), { headers: { 'content-type': type } })
    .formData()
    .catch(() => {})
  if (!form) return undefined
  return [...form].map(([name, value]) =>
    typeof value === 'string' ? { name, value } : { name, value: value.name, isFile: true },
  )
}

async function bodyFields({ body, headers }: Pick<HeldRequest, 'body' | 'headers'>): Promise<Field[]> {
  if (body.length === 0) return []
  const text = body.toString()
  // Pages post JSON and forms under any type, or none.
  const json = jsonIn(text)
  if (json !== undefined) return flatten(json, [])
  const type = PACKED_FORM.test(text) ? 'application/x-www-form-urlencoded' : (headers['content-type'] ?? '')
  const fields = /multipart/.test(type) || /[=&]/.test(text) ? await formFields(body, type) : undefined
  const isBinary = /[\0\uFFFD]/.test(text)
  return fields ?? [isBinary ? { name: '', value: `(${body.length} bytes)`, isFile: true } : { name: '', value: text }]
}

export async function fieldsOf(request: Pick<HeldRequest, 'url' | 'via' | 'body' | 'headers'>): Promise<Field[]> {
  // A socket's address is that of its connection, and no part of the message.
  const query = request.via === 'socket' ? [] : [...new URL(request.url).searchParams]
  return [...(await bodyFields(request)), ...query.map(([name, value]): Field => ({ name, value, isInQuery: true }))]
}

/** `title` of `variables.input.title`, and `name` of `user[name]`. */
export const lastKeyOf = (name: string): string => name.split(/[.[\]]+/).findLast((key) => /\D/.test(key)) ?? ''
