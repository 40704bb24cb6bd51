/** A routine as a YAML file that people can read, edit and pass on. */

import { stringify } from 'yaml'
import { z } from 'zod'
import { explainIssues, refuse } from '#shared/errors'
import { Procedure, RoutineName } from '#shared/model/routines'
import { mapWrittenSteps, stepsOfKind } from '#shared/model/steps'
import { isSealed } from '#shared/secrets'
import { chosenFoldersOf } from '../chosen-folders.ts'
import { newStepId } from '../record/distil.ts'
import { withoutTaughtWrites } from '../taught-writes.ts'
import { withFieldsEscaped } from '../upgrade.ts'
import { readYaml } from './read-yaml.ts'

export interface NamedProcedure {
  name: string
  procedure: Procedure
}

const FORMAT = 'wheelhouse-routine'
const VERSION = 2
const MOST_ISSUES_TOLD = 5
/** YAML would make 7 of `default: 007`. */
const TEXT_KEYS = new Set([
  ...'name id intent default text option key reason goal containing credential account user code'.split(' '),
  ...'as value message routine inputs.* list file folder sheet rows rows.*'.split(' '),
  ...'row column section beside testId field href hint drawing title after'.split(' '),
])
/** As a file is pasted from a chat. */
const FENCED = /^\s*```\w*\n(.*\n)```\s*$/s

const Heading = z.object({ format: z.literal(FORMAT), version: z.int().min(1) })
const RoutineFile = Heading.extend({ name: RoutineName, ...Procedure.shape })

export function writeRoutineFile({ name, procedure }: NamedProcedure): string {
  const file = { format: FORMAT, version: VERSION, name, ...procedure, steps: withoutTaughtWrites(procedure.steps) }
  const unlessEmpty = (key: unknown, value: unknown): unknown =>
    key === 'expects' && JSON.stringify(value) === '{}' ? undefined : value
  return stringify(file, unlessEmpty, { aliasDuplicateObjects: false, lineWidth: 0 })
}

/** The schemas drop what they do not know, and a misspelt `row` must not leave a target without its row. */
function droppedKeys(given: unknown, kept: unknown, path: string[] = []): string[] {
  if (typeof given !== 'object' || typeof kept !== 'object' || !given || !kept) return []
  // A repeat is read as a for each, whose list has its other fields.
  const moved = 'kind' in given && given.kind === 'repeat' && 'list' in kept ? Object(kept.list) : {}
  const keptByKey = new Map(Object.entries({ ...kept, ...moved }))
  return Object.entries(given).flatMap(([key, value]) =>
    keptByKey.has(key) ? droppedKeys(value, keptByKey.get(key), [...path, key]) : [...path, key].join('.'),
  )
}

/** Whoever writes a step by hand need not make up an id for it. */
function withStepIds(holder: unknown): unknown {
  return mapWrittenSteps(holder, (step) => ({ id: newStepId(), ...step }))
}

/** For a file that becomes a routine of its own, and so loses the folders that it names. */
export function noticeOfFolders(procedure: Procedure): string | undefined {
  const folders = chosenFoldersOf(procedure)
  if (folders.length === 0) return undefined
  return `Its files go to its own folder, and not to ${folders.join(' or ')}, since an import cannot choose one. Choose the folder in its steps, or give the same file to "routine update".`
}

export function noticeOfImport({ steps }: Procedure): string | undefined {
  const { length } = stepsOfKind(steps, 'script')
  if (length === 0) return undefined
  const scripts = length === 1 ? 'a script' : `${length} scripts`
  return `This routine was imported with ${scripts}. A script can do anything on the pages that it opens, so read the code.`
}

/** A file may be somebody else's, so a file or a sealed secret is no default, and a step loses its record of writes. */
export function readRoutineFile(text: string): NamedProcedure {
  const content = readYaml(text.replace(/\r\n?/g, '\n').replace(FENCED, '$1'), TEXT_KEYS)
  const { data: heading } = Heading.safeParse(content)
  if (!heading) refuse(`That is not a routine's file, which starts with "format: ${FORMAT}" and "version: ${VERSION}".`)
  if (heading.version > VERSION) {
    refuse(
      `That file is version ${heading.version} of ${FORMAT}, and this Wheelhouse reads up to ${VERSION}. Update Wheelhouse.`,
    )
  }
  const written = withStepIds(content)
  const { data, error } = RoutineFile.safeParse(written)
  if (error) refuse(`The file is not valid. ${explainIssues(new z.ZodError(error.issues.slice(0, MOST_ISSUES_TOLD)))}`)
  const [unknown] = droppedKeys(written, data)
  if (unknown) refuse(`The file is not valid. ${unknown}: A routine has no such field`)

  const { name, url, intent, account, steps } = data
  const parameters = data.parameters.map((each) =>
    each.type === 'file' || isSealed(each.default ?? '') ? { ...each, default: null } : each,
  )
  const procedure = { url, intent, account, parameters, steps: withoutTaughtWrites(steps) }
  return { name, procedure: heading.version === 1 ? withFieldsEscaped(procedure) : procedure }
}
