/** All of a data folder but its secrets, as one gzipped tar file. */

import { mkdir, readdir, stat } from 'node:fs/promises'
import { isAbsolute, join } from 'node:path'
import { format } from 'date-fns'
import { z } from 'zod'
import type { Host } from '#main/host'
import { SCHEDULES } from '#main/schedules/stored'
import { Document, type Format } from '#main/store/document'
import { erase, hasCode, move } from '#main/store/files'
import { SETTINGS } from '#main/store/store'
import { messageOf, WheelhouseError } from '#shared/errors'
import { refuse } from '#shared/refuse'

/** Named one by one, so that a secret which is kept somewhere new does not get in unnoticed. */
const BACKED_UP = [
  'approvals.json',
  'backup.json',
  'batches',
  'batches.json',
  'environments.json',
  'recordings',
  'routines',
  'runs',
  'schedules.json',
  'sent-jobs.json',
  'settings.json',
]
/** It is rebuilt from the journals. */
const RUN_INDEX = ['runs.json']

/** The stages of a restore. Each rename from one to the next is a point from which it can go on after a crash. */
const [UNPACKING, WAITING, MOVING] = ['restore.unpacking', 'restore.waiting', 'restore.moving']

const Label = z.object({ wheelhouse: z.string(), writtenAt: z.iso.datetime() })
const LABEL: Format<z.infer<typeof Label> | null> = { version: 1, schema: Label.nullable(), initial: null }

const stampOf = (at: Date): string => format(at, 'yyyy-MM-dd-HHmmss')
const isBackedUp = (path: string): boolean =>
  BACKED_UP.includes(path.split(/[\\/]/)[0] ?? '') && !path.endsWith('.sealed')

function unlessMissing(error: unknown): undefined {
  if (!hasCode(error, 'ENOENT')) throw error
  return undefined
}

export async function writeBackup({ dataFolder, version }: Host, folder: string): Promise<string> {
  if (!isAbsolute(folder)) refuse(`Give the whole path of the folder, and not ${folder}.`)
  const now = new Date()
  const label = await Document.open(join(dataFolder, 'backup.json'), LABEL)
  await label.update(() => ({ wheelhouse: version, writtenAt: now.toISOString() }))
  const file = join(folder, `wheelhouse-${stampOf(now)}.tar.gz`)
  const part = `${file}.part`
  const [{ create }, names] = await Promise.all([import('tar'), readdir(dataFolder)])
  try {
    await mkdir(folder, { recursive: true })
    // Most of it is pictures, which no effort makes smaller.
    const options = { file: part, cwd: dataFolder, mode: 0o600, gzip: { level: 1 }, strict: true, filter: isBackedUp }
    // tar looks a file up before it asks the filter, and fails on one that was only there to replace another.
    await create(options, names.filter(isBackedUp))
    await move(part, file)
    return file
  } catch (error) {
    await erase(part).catch(() => {})
    throw new WheelhouseError('failed', `The backup could not be written: ${messageOf(error)}`, { cause: error })
  }
}

async function unpack(file: string, into: string, version: string): Promise<z.infer<typeof Label>> {
  const { extract } = await import('tar')
  await mkdir(into, { mode: 0o700 })
  await extract({
    file,
    cwd: into,
    strict: true,
    preserveOwner: false,
    filter: (path, entry) => isBackedUp(path) && 'type' in entry && ['File', 'Directory'].includes(entry.type),
  }).catch((error: unknown) => refuse(`${file} cannot be read as a backup: ${messageOf(error)}`))
  const { data: label } = await Document.open(join(into, 'backup.json'), LABEL)
  if (!label) refuse(`${file} is not a backup of Wheelhouse.`)
  if (label.wheelhouse.localeCompare(version, 'en', { numeric: true }) > 0)
    refuse(`${file} was written by Wheelhouse ${label.wheelhouse}. Update Wheelhouse to restore it.`)
  // What they have run since is not in the backup, and would be made up for.
  const schedules = await Document.open(join(into, 'schedules.json'), SCHEDULES)
  await schedules.update((all) => all.map((schedule) => ({ ...schedule, isPaused: true })))
  // Or the next start would delete the very runs that are being brought back.
  const settings = await Document.open(join(into, 'settings.json'), SETTINGS)
  await settings.update((all) => ({ ...all, keepRunsDays: null }))
  return label
}

/** Changes nothing that is in use. `finishRestore` does. */
export async function beginRestore({ dataFolder, version }: Host, file: string): Promise<{ writtenAt: string }> {
  const [unpacking, waiting] = [join(dataFolder, UNPACKING), join(dataFolder, WAITING)]
  await erase(unpacking)
  try {
    const { writtenAt } = await unpack(file, unpacking, version)
    await erase(waiting)
    await move(unpacking, waiting)
    return { writtenAt }
  } finally {
    await erase(unpacking)
  }
}

/** For the holder of the folder's lock, before it opens anything. What the backup replaces is set aside, and not deleted. */
export async function finishRestore(dataFolder: string): Promise<void> {
  const [waiting, moving] = [join(dataFolder, WAITING), join(dataFolder, MOVING)]
  const unpacked = await stat(waiting).catch(unlessMissing)
  if (unpacked) {
    const aside = join(dataFolder, `before-restore-${stampOf(unpacked.mtime)}`)
    await mkdir(aside, { recursive: true, mode: 0o700 })
    for (const name of [...BACKED_UP, ...RUN_INDEX])
      await move(join(dataFolder, name), join(aside, name)).catch(unlessMissing)
    await move(waiting, moving)
  }
  const names = await readdir(moving).catch(unlessMissing)
  if (!names) return
  for (const name of names) await move(join(moving, name), join(dataFolder, name))
  await erase(moving)
}
