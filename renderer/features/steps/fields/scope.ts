import { useState } from 'react'
import { useFollow, useStream } from '#renderer/engine/use-stream.ts'
import type { Description } from '#shared/model/descriptions'
import type { Procedure } from '#shared/model/routines'
import { added, type Slot } from '#shared/model/slots'
import { allSteps, pathTo, type Step, stepsOfKind, valuesAt } from '#shared/model/steps'
import type { NamedValue } from '#shared/model/steps/kind'
import { foldName } from '#shared/text/names'

export interface KnownValue extends NamedValue {
  /** Those that are known to be in it, if it is a table, a row of one, or a record. It may have others. */
  columns: string[]
  isSecret?: boolean
}

/** What a step's form can choose from, at its place in the routine. */
export interface Scope {
  /** Absent for the draft of a recording. */
  routineId: string | undefined
  /** The steps around it, outermost first. */
  holders: Step[]
  /** The routine's inputs, and what earlier steps have read and set. */
  values: KnownValue[]
  /** The elements that the routine's steps act on or read. */
  targets: Description[]
}

export const referenceTo = (name: string, column?: string): string =>
  `{{${name}${column === undefined ? '' : `.${column}`}}}`

/** A heading without the signs that would end a reference. */
export const asColumn = (heading: string): string => heading.replace(/[{}|]/g, '')

/** The name and the column, if the text is one reference and nothing else. */
export function parseReference(text: string): { name: string; column?: string } | undefined {
  const [, name, column] = /^\{\{([^{}.|]+)(?:\.([^{}|]*))?\}\}$/.exec(text) ?? []
  return name === undefined ? undefined : { name, column }
}

export const isSameName = (one: string, other: string): boolean => foldName(one) === foldName(other)

/** Whether it is a record, or may turn out to be one when the routine runs. */
export const mayHaveColumns = ({ type }: NamedValue): boolean => type === undefined || type === 'record'

/** What can follow its name after a dot. The columns of a list are those of its items. */
export const fieldsOfKnown = ({ type, columns }: KnownValue): string[] => (type === 'list' ? [] : columns)

/** The columns of each table, by its name. */
export type Tables = ReadonlyMap<string, string[]>

/** The tables that the routine read in its latest run. Only a run can tell the columns of one whose step names none. */
export function useTablesRead(routineId: string | undefined): Tables {
  const [tables, setTables] = useState<Tables>(new Map())
  const latest = useStream('history.search', routineId ? { routineId } : null).data?.runs[0]
  useFollow('runs.events', latest ? { runId: latest.id, lastSteps: 1 } : null, (events) => {
    const read = events.flatMap((event): [string, string[]][] =>
      event.type === 'extract' && Array.isArray(event.value) ? [[event.name, Object.keys(event.value[0] ?? {})]] : [],
    )
    if (read.length > 0) setTables((earlier) => new Map([...earlier, ...read]))
  })
  return tables
}

export const inputsOf = ({ parameters }: Procedure): KnownValue[] =>
  parameters.map(({ name, type, secret }) => ({ name, type, isSecret: secret, columns: [] }))

/** The scope of the step with this id, which the procedure holds. */
export function scopeAt(procedure: Procedure, id: string, routineId?: string, tables?: Tables): Scope {
  const { steps } = procedure
  const holders = pathTo(steps, id).slice(0, -1)
  const references = (JSON.stringify(steps).match(/\{\{[^{}\\]+\}\}/g) ?? []).flatMap(
    (text) => parseReference(text) ?? [],
  )

  function columnsOfList(name: string): string[] {
    const read = stepsOfKind(steps, 'extract').findLast(({ as }) => isSameName(as, name))
    return read?.columns?.map(({ as }) => as) ?? tables?.get(name) ?? []
  }

  function columnsOf(name: string): string[] {
    const list = holders.filter((holder) => holder.kind === 'for_each').findLast(({ as }) => as === name)?.list
    const table = typeof list === 'string' ? parseReference(list)?.name : undefined
    const used = references.flatMap((each) => (isSameName(each.name, name) && each.column) || [])
    return [...new Set([...(table ? columnsOfList(table) : []), ...used])]
  }

  const values: KnownValue[] = [
    ...inputsOf(procedure),
    ...valuesAt(steps, id).map((value) => ({
      ...value,
      columns: value.type === 'list' ? columnsOfList(value.name) : mayHaveColumns(value) ? columnsOf(value.name) : [],
    })),
  ]
  return {
    routineId,
    holders,
    // A name that is given twice has its later meaning.
    values: [...new Map(values.map((value) => [foldName(value.name), value])).values()],
    targets: allSteps(steps).flatMap((step) => ('target' in step && step.target) || []),
  }
}

/** The scope that a new step would have there. */
export function scopeAtSlot(procedure: Procedure, slot: Slot, routineId?: string, tables?: Tables): Scope {
  const standIn: Step = { id: 'the new step', kind: 'skip' }
  return scopeAt({ ...procedure, steps: added(procedure.steps, standIn, slot) }, standIn.id, routineId, tables)
}

/** A name for a new value: `wanted`, with a number after it if that is taken. */
export function freeName(scope: Scope, wanted: string, number = 1): string {
  const name = number === 1 ? wanted : `${wanted}_${number}`
  return scope.values.some((value) => isSameName(value.name, name)) ? freeName(scope, wanted, number + 1) : name
}
