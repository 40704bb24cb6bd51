import { isUtf8 } from 'node:buffer'
import { readFile, stat, writeFile } from 'node:fs/promises'
import { hasCode } from '#main/base/store/files'
import { noticeOfImport, readRoutineFile } from '#main/routines/export/routine-file'
import { withTaughtWritesOf } from '#main/routines/taught-writes'
import { MAX_ROUTINE_FILE_CHARACTERS } from '#shared/commands/routines'
import { messageOf, WheelhouseError } from '#shared/errors'
import { callWithVault, withEngine, withVaultIfOpen } from '../engine/with-engine.ts'
import { listOfDependents } from '../terminal/ask.ts'
import { printNote, printText } from '../terminal/terminal.ts'
import { printRoutine } from './routines.ts'

export interface ExportFlags {
  format: 'routine' | 'playwright'
  atVersion?: number
  out?: string
}

function refuseFor(what: string): (error: unknown) => never {
  return (error) => {
    const reason = hasCode(error, 'ENOENT') ? 'There is no such file or folder.' : messageOf(error)
    throw new WheelhouseError('usage', `Could not ${what}: ${reason}`, { cause: error })
  }
}

export async function exportRoutine(routine: string, { format, atVersion, out }: ExportFlags): Promise<void> {
  const { text } = await withEngine((client) => client.call('routines.export', { routine, format, version: atVersion }))
  if (out === undefined) return void process.stdout.write(text)
  await writeFile(out, text).catch(refuseFor(`write ${out}`))
  printText(`Wrote ${out}.`)
}

/** Windows PowerShell writes UTF-16 when an export is sent to a file with `>`. */
async function readText(file: string): Promise<string> {
  const stats = await stat(file)
  if (stats.isDirectory()) throw new Error('It is a folder.')
  if (stats.size > MAX_ROUTINE_FILE_CHARACTERS) throw new Error(`It is over ${MAX_ROUTINE_FILE_CHARACTERS / 1e6} MB.`)
  const bytes = await readFile(file)
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)]
  if (!encoding && !isUtf8(bytes)) throw new Error('It is no text, or is in an older encoding. Save it as UTF-8.')
  return new TextDecoder(encoding, { fatal: true }).decode(bytes)
}

export async function importRoutine(file: string, flags: { name?: string; json?: true }): Promise<void> {
  const text = await readText(file).catch(refuseFor(`read ${file}`))
  const routine = await callWithVault('routines.import', { text, name: flags.name })
  printRoutine(`Imported "${routine.name}".`, routine, flags)
}

export async function updateRoutine(name: string, file: string, flags: { json?: true }): Promise<void> {
  const { procedure } = readRoutineFile(await readText(file).catch(refuseFor(`read ${file}`)))
  const { routine, dependents } = await withVaultIfOpen(async (client) => {
    const { version: base, procedure: earlier } = await client.call('routines.get', { routine: name })
    const change = { routine: name, procedure: withTaughtWritesOf(earlier, procedure) }
    return {
      dependents: await client.call('routines.dependents', change),
      routine: await client.call('routines.update', { ...change, base }),
    }
  })
  const notice = noticeOfImport(procedure)
  if (notice) process.stderr.write(`${notice}\n`)
  printRoutine(`Saved version ${routine.version} of "${routine.name}".`, routine, flags)
  if (dependents.length > 0) printNote(`\nThis affects:${listOfDependents(dependents)}`)
}
