import type { Description } from '#shared/model/descriptions'
import { mapStrings, replaceTemplates, valueNamed, type Values } from '../templates.ts'

export interface Bound {
  wanted: Description
  values: Values
}

/**
 * Numbers the templates, however they were spelt. Values stay apart from the texts, so that a value such as `[any]`
 * is never taken for a wildcard.
 */
export function bind(description: Description, given: Values): Bound {
  const texts: string[] = []
  const wanted = mapStrings(description, (text) =>
    replaceTemplates(text, (template) => {
      const value = template.isEscaped ? template.text.slice(2) : (valueNamed(given, template.name) ?? template.text)
      if (!texts.includes(value)) texts.push(value)
      return `{{${texts.indexOf(value)}}}`
    }),
  )
  return { wanted, values: Object.fromEntries(texts.entries()) }
}
