import type { Description } from '#shared/descriptions'

export function parameterise(description: Description, value: string, template: string): Description {
  const put = (text: string): string => (text === value ? template : text)
  return { ...description, name: put(description.name), row: description.row?.map(put) }
}

export function textsOf({ row = [], name }: Description): string[] {
  return [...new Set([...row, name])].filter(Boolean)
}
