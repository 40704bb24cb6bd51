/** From flags to the settings of a trigger. What is not given stays as it was, and an empty text is none. */

import { resolve } from 'node:path'
import { localZone } from '#main/automation/schedules/time-zones'
import { valueNamed } from '#main/routines/templates'
import type { InputOf } from '#shared/commands'
import type { Client } from '#shared/commands/client'
import { refuse } from '#shared/errors'
import type { ApprovalMode } from '#shared/model/approvals'
import type { Parameter, ParameterValues } from '#shared/model/routines'
import { FolderStart, type Start, type Trigger, type TriggerSettings } from '#shared/model/triggers'
import { findNamed, foldName } from '#shared/text/names'
import { type BatchFlags, encodingOf } from '../batches/batch-source.ts'
import { withWholePaths } from '../routines/routine-run.ts'
import { parse } from '../runs/run-request.ts'

const READING_FLAGS = ['column', 'sheet', 'encoding', 'dateOrder', 'allowEmpty', 'skipProblems'] as const
const FOLDER_FLAGS = ['pattern', 'input', 'batch', 'existing', 'quietSeconds', ...READING_FLAGS] as const

export interface TriggerFlags extends Pick<BatchFlags, (typeof READING_FLAGS)[number]> {
  when?: string
  folder?: string
  address?: true
  pattern?: string
  input?: string
  batch?: true
  existing?: true
  quietSeconds?: number
  timeZone?: string
  param?: ParameterValues
  environment?: string
  login?: string
  approve?: ApprovalMode
  heal?: boolean
  missed?: TriggerSettings['missed']
  waitMinutes?: number
  json?: true
}

/** A routine with one input that takes a file gets the file there. One with none gets the rows. */
function usualInput(parameters: Parameter[], { param = {} }: TriggerFlags): string | null {
  const [only, other] = parameters.filter(({ type, name }) => type === 'file' && valueNamed(param, name) === undefined)
  return other ? refuse('Say which input gets the file with --input, or give --batch.') : (only?.name ?? null)
}

function folderStartOf(flags: TriggerFlags, parameters: Parameter[], old?: FolderStart): FolderStart {
  const { folder, dateOrder } = flags
  const { reading } = old ?? {}
  return parse('The folder', FolderStart, {
    kind: 'folder',
    // The engine may have another working directory.
    folder: folder && !folder.startsWith('~') ? resolve(folder) : (folder ?? old?.folder),
    pattern: flags.pattern ?? old?.pattern,
    input: flags.batch ? null : (flags.input ?? (old ? old.input : usualInput(parameters, flags))),
    includesExisting: flags.existing ?? (folder === undefined && old?.includesExisting),
    quietSeconds: flags.quietSeconds ?? old?.quietSeconds,
    reading: {
      sheet: flags.sheet ?? reading?.sheet,
      encoding: flags.encoding ? encodingOf(flags.encoding) : reading?.encoding,
      columns: { ...reading?.columns, ...flags.column },
      dateOrders: dateOrder ? Object.fromEntries(parameters.map(({ name }) => [name, dateOrder])) : reading?.dateOrders,
      allowsEmpty: flags.allowEmpty ?? reading?.allowsEmpty,
      skipsProblems: flags.skipProblems ?? reading?.skipsProblems,
    },
  })
}

function startOf(flags: TriggerFlags, parameters: Parameter[], old?: Start): Start {
  const kind = flags.when ? 'time' : flags.folder !== undefined ? 'folder' : flags.address ? 'address' : old?.kind
  if (kind === 'folder') return folderStartOf(flags, parameters, old?.kind === 'folder' ? old : undefined)
  if (FOLDER_FLAGS.some((name) => flags[name] !== undefined)) refuse('The flags about files go with --folder.')
  if (flags.when) return { kind: 'time', when: flags.when }
  return flags.address ? { kind: 'address' } : (old ?? refuse('Say what starts it: --when, --folder or --address.'))
}

function valuesOf(given: ParameterValues, old: ParameterValues, parameters: Parameter[]): ParameterValues {
  const changed = new Set(Object.keys(given).map(foldName))
  const kept = Object.entries(old).filter(([name]) => findNamed(parameters, name) && !changed.has(foldName(name)))
  // A value for an input that is gone may be meant for a new one, which must not fall back on its default.
  const lost = Object.keys(old).find((name) => !findNamed(parameters, name))
  const open = parameters.find(({ name }) => valueNamed({ ...old, ...given }, name) === undefined)
  if (lost !== undefined && open)
    refuse(`The routine has no input "${lost}" any more. Give --param ${open.name}=VALUE.`)
  return { ...Object.fromEntries(kept), ...given }
}

export async function settingsOf(
  client: Client,
  routine: string,
  flags: TriggerFlags,
  old?: Trigger,
): Promise<InputOf<'triggers.add'>> {
  const { parameters } = (await client.call('routines.get', { routine })).procedure
  const given = await withWholePaths(client, { routine, values: flags.param ?? {} })
  return {
    routine,
    start: startOf(flags, parameters, old?.start),
    timeZone: flags.timeZone ?? old?.timeZone ?? localZone(),
    values: valuesOf(given, old?.values ?? {}, parameters),
    environment: (flags.environment ?? old?.environment) || null,
    login: (flags.login ?? old?.login) || null,
    approve: flags.approve ?? old?.approve,
    heals: flags.heal ?? old?.heals,
    missed: flags.missed ?? old?.missed,
    waitMinutes: flags.waitMinutes ?? old?.waitMinutes,
    fleet: old?.fleet,
  }
}
