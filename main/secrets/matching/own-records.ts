/** Tells the keywords, ids and times in our own records from text. A password that is "running" must not break them. */

import { z } from 'zod'
import { commands, streams } from '#shared/commands'

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/
const OWN_ADDRESS = /^(http|ws):\/\/127\.0\.0\.1:\d+\/[\w/.-]*$/
/** How a JPEG and a PNG begin, in base64. */
const PICTURE = /^(\/9j\/|iVBORw0KGgo)/

/** A longer list shares its rows with its copy where it can, or each copy of a large table would take as much memory again. */
const LONG_LIST = 1000

const FORMATS = new Map([
  ...['id', 'runId', 'onlyRunId', 'approvalId', 'routineId', 'recordingId'].map((field): [string, RegExp] => [
    field,
    UUID,
  ]),
  ['createdAt', TIME],
  ['updatedAt', TIME],
  ['liveViewEndpoint', OWN_ADDRESS],
  ['watchEndpoint', OWN_ADDRESS],
  ['automationEndpoint', OWN_ADDRESS],
  ['stepId', /^[\da-f]{8}$/],
  ['ref', /^e\d{1,7}$/],
  ['version', /^\d+\.\d+\.\d+(-[a-z]+\.\d+)?$/],
])

/**
 * The keywords that no schema lists: those of a routine's own steps, of what a script does, and of a decider's history.
 */
const ENGINE_KEYWORDS = {
  type: 'check extract script blur evaluate forward new_tab reload',
  kind: 'step takeover resumed message follow_up',
}

const schemas: z.ZodType[] = Object.values({ ...commands, ...streams }).flatMap(({ input, output }) => [input, output])
let keywords: Set<string> | undefined

/** For records that are defined above this layer, and that the command table does not spell out. */
export function addKeywordsOf(...more: z.ZodType[]): void {
  schemas.push(...more)
  keywords = undefined
}

/** Every keyword as `field value`. They are taken from the command table, so that a new enum needs no mention here. */
function allKeywords(): Set<string> {
  const found = new Set(
    Object.entries(ENGINE_KEYWORDS).flatMap(([field, words]) => words.split(/\s+/).map((word) => `${field} ${word}`)),
  )
  const collect = (node: unknown, field: string): void => {
    if (node === null || typeof node !== 'object') return
    for (const [key, inner] of Object.entries<unknown>({ ...node })) {
      if (key === 'const' || key === 'enum') for (const word of [inner].flat()) found.add(`${field} ${String(word)}`)
      else if (key !== 'properties') collect(inner, field)
      else for (const [name, schema] of Object.entries<unknown>(Object(inner))) collect(schema, name)
    }
  }
  for (const schema of schemas) collect(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), '')
  return found
}

/** The field's name alone is not enough: a decider can put anything into a `ref`. */
function isOurs(field: string, value: string): boolean {
  return FORMATS.get(field)?.test(value) ?? (keywords ??= allKeywords()).has(`${field} ${value}`)
}

/** Whether it holds only texts, none of which would change. */
function isPlainRow(item: unknown, redact: (text: string) => string): boolean {
  return (
    typeof item === 'object' &&
    item !== null &&
    Object.values(item).every((text) => typeof text === 'string' && redact(text) === text)
  )
}

/** A copy of a JSON value with `redact` applied to all of its text. */
export function mapText(value: unknown, redact: (text: string) => string, field = ''): unknown {
  if (typeof value === 'string') {
    if (field === 'base64' && PICTURE.test(value)) return value
    const redacted = redact(value)
    return redacted === value || isOurs(field, value) ? value : redacted
  }
  if (Array.isArray(value))
    return value.map((item) =>
      value.length > LONG_LIST && isPlainRow(item, redact) ? item : mapText(item, redact, field),
    )
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapText(item, redact, name)]))
}
