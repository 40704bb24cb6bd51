import type { PageElement } from '#main/browser/element'
import type { Turn } from '#main/browser/turn'
import type { Description } from '#shared/descriptions'

export function rowKeyOf({ row }: Description): string | undefined {
  return row?.[0]
}

export function anyRow(description: Description): Description {
  return { ...description, row: undefined, inFirstRow: true }
}

export async function rowsLike(
  _turn: Turn,
  _sample: Description,
  _values: Record<string, string>,
  _containing?: string,
): Promise<string[]> {
  return []
}

export async function tableAt(_turn: Turn, _element: PageElement | null): Promise<Record<string, string>[]> {
  return []
}
