import type { Action } from '#shared/model/actions'
import { addedBy } from '#shared/model/steps/action'
import type { ActionTraits, Category, TextSort } from './definition.ts'
import { definitionOf } from './parse.ts'

/** A program's own action declares no text fields. These go by their names, and any other is plain text. */
const USUAL_TEXT_FIELDS: Record<string, TextSort> = { url: 'address', files: 'file', key: 'code' }

/** A program's own action has none. */
export function traitsOf({ type }: Action): ActionTraits {
  return definitionOf(type) ?? {}
}

export function isIn(action: Action | undefined, ...categories: Category[]): boolean {
  const category = action && traitsOf(action).category
  return category !== undefined && categories.includes(category)
}

/** What it types, chooses or picks. */
export function enteredBy(action: Action): string | undefined {
  if (action.type === 'edit') return addedBy(action)
  const { text, option, date } = action
  const value = text ?? option ?? date
  return typeof value === 'string' ? value : undefined
}

/** The fields in which a routine may use its inputs. */
export function textFieldsOf({ type, ...fields }: Action): Record<string, TextSort> {
  const definition = definitionOf(type)
  const own = definition
    ? definition.textFields
    : { ...Object.fromEntries(Object.keys(fields).map((field) => [field, 'text'] as const)), ...USUAL_TEXT_FIELDS }
  return { ...own, selector: 'code' }
}

/** Without the page, any click or key may be the one that pays. */
export function mayWrite(action: Action): boolean {
  const definition = definitionOf(action.type)
  return definition?.mayWrite?.(action) ?? (definition?.changes ?? 'page') === 'page'
}
