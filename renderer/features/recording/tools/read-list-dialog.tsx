import { Crosshair } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '#renderer/engine/connection.ts'
import { usePointing } from '#renderer/features/live-view/pointing/pointing.ts'
import { OnlyThisPage } from '#renderer/features/steps/editors/extract.tsx'
import {
  ColumnsField,
  keyOfColumn,
  type OfferedColumn,
  whatColumnsLack,
} from '#renderer/features/steps/fields/columns-field.tsx'
import { ValueNameField } from '#renderer/features/steps/fields/template-field.tsx'
import { Button } from '#renderer/ui/controls/button.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { formatAmount, formatNumber } from '#renderer/ui/format.ts'
import { checked } from '#renderer/ui/forms/form.tsx'
import type { Column, PointedList } from '#shared/model/readings'
import { ExtractStep } from '#shared/model/steps/extract'
import { type Value, valueOfJson } from '#shared/model/values'
import { partOf, partsOfAddress } from '#shared/text/parts'
import { pointAt } from './point-at.ts'
import { assertNameIsFree, nameFor, type ReadProps } from './reading.ts'
import styles from './tools.module.css'

/** A column's links, and the record's number in them, if one part of them is a number that differs from row to row. */
function columnsOfLinks(column: Column, links: string[]): OfferedColumn[] {
  const [first] = links.filter(Boolean)
  if (!first) return []
  const numbers = partsOfAddress(first, 'link')
    .filter(({ part }) => part.hasDigits)
    .map(({ part }) => ({
      column: { ...column, as: `${column.as} number`, part },
      cells: links.map((link) => partOf(link, part) ?? ''),
    }))
  return [
    { column: { ...column, as: `${column.as} link`, part: { of: 'link' } }, cells: links },
    ...numbers.filter(({ cells }) => !cells.includes('') && new Set(cells).size === cells.length).slice(-1),
  ]
}

function columnsOnOffer({ columns, rows, links }: PointedList): OfferedColumn[] {
  const cellsIn = (table: Record<string, string>[], { as }: Column): string[] =>
    rows.map((_, row) => table[row]?.[as] ?? '')
  return [
    ...columns.map((column) => ({ column, cells: cellsIn(rows, column) })),
    ...columns.flatMap((column) => columnsOfLinks(column, cellsIn(links, column))),
  ]
}

/** A column that is the same link in every row, such as "View", holds no data. */
function withoutCaptions({ columns, rows, links }: PointedList): Column[] {
  const isCaption = ({ as }: Column): boolean =>
    rows.length > 1 &&
    rows.every((row, index) => row[as] === rows[0]?.[as] && links[index]?.[as]) &&
    links[0]?.[as] !== links[1]?.[as]
  const kept = columns.filter((column) => !isCaption(column))
  return kept.length > 0 ? kept : columns
}

/** An address most often ends in what its page lists. */
function lastWordOf(address: string): string | undefined {
  const words = partsOfAddress(address, 'address').filter(({ part, text }) => part.segment && /^\p{L}{3,}$/u.test(text))
  return words.at(-1)?.text
}

function countInWords({ rows, stated }: PointedList): string {
  const shown = `The page shows ${formatAmount(rows.length, 'row')}`
  return stated !== undefined && stated > rows.length ? `${shown} of ${formatNumber(stated)}.` : `${shown}.`
}

export function ReadListDialog({
  list,
  address,
  ...props
}: ReadProps & { list: PointedList; address: string }): ReactNode {
  const { runId, scope, earlier, onMark, onClose } = props
  const offered = columnsOnOffer(list)
  const cellsOf = new Map(offered.map(({ column, cells }) => [keyOfColumn(column), cells]))
  const [step, setStep] = useState<ExtractStep>(() => {
    const keptBefore = earlier?.columns?.filter((column) => cellsOf.has(keyOfColumn(column)))
    const { target } = list
    const as = earlier?.as ?? nameFor(scope, target.name || lastWordOf(address), 'list')
    const columns = keptBefore?.length ? keptBefore : withoutCaptions(list)
    return { id: crypto.randomUUID(), kind: 'extract', as, format: 'table', target, columns, next: earlier?.next }
  })
  const { columns = [] } = step
  const isPointing = usePointing((pointing) => pointing !== null)

  function add(): Promise<unknown> {
    assertNameIsFree(step.as, props)
    const lack = whatColumnsLack(columns)
    if (lack) throw new Error(lack)
    const rowsWith = (some: Column[]): Value =>
      valueOfJson(
        list.rows.map((_, row) =>
          Object.fromEntries(some.map((column) => [column.as.trim(), cellsOf.get(keyOfColumn(column))?.[row]])),
        ),
      )
    const ticked = columns.map(keyOfColumn)
    const unticked = rowsWith(list.columns.filter((column) => !ticked.includes(keyOfColumn(column))))
    const next = step.onlyThisPage ? undefined : step.next
    return onMark({ kind: 'step', step: checked(ExtractStep, { ...step, next }), gave: rowsWith(columns), unticked })
  }

  const pointAtNext = (): void =>
    pointAt(runId, 'control', async (point) =>
      setStep({ ...step, next: await call('showing.control', { runId, point }) }),
    )

  // The dialog makes way for the page, and comes back as it was.
  if (isPointing) return null
  return (
    <FormDialog
      title="Read this list"
      description={`${countInWords(list)} Name the columns as you want them, and untick those that you do not need.`}
      size="wide"
      action="Add step"
      failure="The step is not complete"
      onSubmit={add}
      onClose={onClose}
    >
      <ValueNameField label="Name" value={step.as} onChange={(as) => setStep({ ...step, as })} />
      <ColumnsField offered={offered} columns={columns} onChange={(kept) => setStep({ ...step, columns: kept })} />
      <div className={styles.pages}>
        <OnlyThisPage step={step} onChange={setStep} />
        <Button icon={Crosshair} disabled={step.onlyThisPage} onClick={pointAtNext}>
          Point at “next”
        </Button>
      </div>
    </FormDialog>
  )
}
