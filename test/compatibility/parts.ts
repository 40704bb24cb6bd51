/** A surface is a tree of names. One that ends in `!` must be given by the caller. */

import type { z } from 'zod'
import { Document, isAlias, isMap, isScalar, parse, visit } from 'yaml'

export type Parts = { [name: string]: Parts | null }
export type JsonSchema = z.core.JSONSchema.BaseSchema
export type Direction = 'input' | 'output'

export const named = (name: string, isRequired = false) => (isRequired ? `${name}!` : name)
export const leaves = (names: readonly string[]): Parts => Object.fromEntries(names.map((name) => [name, null]))
export const merged = (all: Parts[]): Parts => Object.assign({}, ...all)

/** What a program that was written against `before` would trip over. */
export function breaksOf(before: Parts | null, now: Parts | null, path: string[] = []): string[] {
  const byName = (parts: Parts | null) =>
    new Map(Object.entries(parts ?? {}).map(([key, inner]) => [key.replace(/!$/, ''), { key, inner }]))
  const [old, current] = [byName(before), byName(now)]
  return [...new Set([...old.keys(), ...current.keys()])].flatMap((name) => {
    const [was, is, here] = [old.get(name), current.get(name), [...path, name]]
    if (!is) return `${here.join(' > ')} is gone`
    const demand = is.key.endsWith('!') && was?.key !== is.key ? [`${here.join(' > ')} has become required`] : []
    return [...demand, ...(was ? breaksOf(was.inner, is.inner, here) : [])]
  })
}

/** The fields, types and choices of a schema. Its limits and its words are no part of the surface. */
export function partsOfSchema(root: JsonSchema, direction: Direction): Parts {
  function partsOf(schema: JsonSchema | boolean | undefined, seen: string[], isVariant = false): Parts {
    if (typeof schema !== 'object') return {}
    const { $ref, properties, required = [], items, additionalProperties } = schema
    if ($ref) return seen.includes($ref) ? {} : partsOf(root.$defs?.[$ref.split('/').at(-1)!], [...seen, $ref])
    const variants = schema.anyOf ?? schema.oneOf
    if (variants) return merged(variants.map((each) => partsOf(each, seen, true)))
    if (schema.allOf) return merged(schema.allOf.map((each) => partsOf(each, seen)))
    if (choicesOf(schema).length > 0) return leaves(choicesOf(schema))
    if (items) return { '[]': partsOf(items as JsonSchema, seen) }
    if (!properties)
      return additionalProperties ? { '*': partsOf(additionalProperties, seen) } : leaves([schema.type ?? []].flat())

    const entries = Object.entries(properties)
    const fields = (without?: string) =>
      entries
        .filter(([name]) => name !== without)
        .map(([name, field]) => ({
          [named(name, direction === 'input' && required.includes(name))]: partsOf(field, seen),
        }))
    // Each kind of a tagged union has its own fields, so that a new kind may require what it likes.
    const [tag, kinds] = (isVariant && entries.find(([name]) => /^(kind|type|phase|state)$/.test(name))) || []
    const own = merged(fields(choicesOf(kinds).length > 0 ? tag : undefined))
    return choicesOf(kinds).length > 0 ? merged(choicesOf(kinds).map((kind) => ({ [tag + kind]: own }))) : own
  }
  return partsOf(root, [])
}

function choicesOf(schema: JsonSchema | boolean | undefined): string[] {
  if (typeof schema !== 'object') return []
  return (schema.enum ?? (schema.const === undefined ? [] : [schema.const])).map((value) => `=${value}`)
}

export const readParts = (text: string): Parts => parse(text, { maxAliasCount: -1 })

/** A large branch that recurs is written once, under the name that it first had. */
export function writeParts(parts: Parts): string {
  const known = new Map<string, Parts>()
  const shared = JSON.parse(JSON.stringify(parts), (_, branch: Parts | null) => {
    const json = JSON.stringify(branch)
    if (json === '{}') return null
    return branch && json.length > 100 ? (known.get(json) ?? known.set(json, branch).get(json)) : branch
  })
  const document = new Document(shared)
  const anchors = new Map<string, string>()
  visit(document, {
    Pair(_, pair) {
      const { key, value } = pair
      if (isScalar(value)) pair.value = null
      if (isAlias(value)) value.source = anchors.get(value.source)!
      if (!isMap(value)) return
      value.flow = value.items.every((item) => isScalar(item.value))
      if (!value.anchor) return
      const stem = String(key).replace(/\W+/g, ' ').trim().replaceAll(' ', '-') || 'item'
      const count = [...anchors.values()].filter((name) => name.startsWith(`${stem}.`)).length
      value.anchor = anchors.set(value.anchor, `${stem}.${count + 1}`).get(value.anchor)
    },
  })
  return document.toString({ lineWidth: 0, nullStr: '' })
}
