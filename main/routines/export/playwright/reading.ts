/** A step that reads, as statements for Playwright. */

import type { Description } from '#shared/model/descriptions'
import type { ExtractStep } from '#shared/model/steps/extract'
import type { Exporting } from '../../steps/definition.ts'
import { literal } from './expressions.ts'
import { Locators } from './locators.ts'

function tableCode(target: Description | undefined, exporting: Exporting): string {
  const locators = new Locators(exporting.write)
  if (target?.role !== 'list') return target ? locators.of(target) : 'page.locator("body")'
  if (target.card !== undefined) exporting.refuse('reads a list of cards')
  if (target.tag !== 'table') exporting.refuse('reads a grid that draws its own rows')
  if (target.hasNamesakes || !target.headings?.length)
    exporting.refuse('reads a table that its headings do not tell from others')
  return `tableHeaded(${locators.frame(target.frames)}, ${literal(target.headings)})`
}

function valueCode(target: Description, exporting: Exporting): string {
  const { write } = exporting
  const locators = new Locators(write)
  const scope = locators.frame(target.frames)
  const { name, column, row = [], inFirstRow, position, path, section: [title] = [] } = target
  if (position || (row.length > 0 && !column) || name.includes('[any]'))
    exporting.refuse('reads a value that its label does not tell from others')
  if (column) {
    const rows = `tableHeaded(${scope}, ${literal([column])}).locator("tr:has(td)")`
    const own = inFirstRow
      ? `${rows}.first()`
      : `rowWith(${scope}, ${scope}.locator("tr"), ${row.map((key) => write.text(key)).join(', ')})`
    return `(await cellOf(${own}, ${literal(column)}))${path ? `.locator(${literal(path)})` : ''}`
  }
  const all = `${scope}.locator(${literal(path ?? '*')}).filter({ visible: true })`
  const placed = title ? `under(${write.text(title)}, ${all})` : all
  return name === '' ? placed : `(await valueLabelled(${placed}, ${write.text(name)}))`
}

function textCode({ target, part }: ExtractStep, exporting: Exporting): string {
  const locator = (): string =>
    !target
      ? 'page.locator("body")'
      : target.role === 'value'
        ? valueCode(target, exporting)
        : new Locators(exporting.write).of(target)
  const label = target?.role === 'value' && target.nameFrom === 'label' ? `, ${exporting.write.text(target.name)}` : ''
  const whole =
    part?.of === 'address'
      ? 'page.url()'
      : part?.of === 'link'
        ? `await linkOf(${locator()})`
        : `await textOf(${locator()}${label})`
  return part ? `partOf(${whole}, ${literal(part)})` : whole
}

function rowsCode({ target, next, columns, onlyThisPage }: ExtractStep, exporting: Exporting): string {
  const isNamed = next && !/^\d+$/.test(next.name)
  const control =
    isNamed &&
    new Locators(exporting.write).of({
      ...next,
      position: undefined,
      toldBy: undefined,
      row: undefined,
      href: undefined,
      section: undefined,
    })
  const options = [
    control && `next: ${control}`,
    columns && `columns: ${literal(columns)}`,
    onlyThisPage && 'onlyThisPage: true',
  ]
  return `await allRowsOf(${tableCode(target, exporting)}, { ${options.filter(Boolean).join(', ')} })`
}

export function extractCode(step: ExtractStep, exporting: Exporting): string[] {
  const read = (step.format === 'table' ? rowsCode : textCode)(step, exporting)
  return [`outputs.set(${literal(step.id)}, extracted(outcome, scopes, ${literal(step.as)}, ${read}))`]
}
