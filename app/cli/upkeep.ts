import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { findOwner } from '#main/store/lock'
import { examineWithoutEngine } from '#main/upkeep/doctor'
import { reportOf } from '#shared/run-report'
import { dataFolder } from '../data-folder.ts'
import { columns } from './columns.ts'
import { EXIT_CODES } from './exit.ts'
import { nodeHost } from './node-host.ts'
import { runIdOf } from './run-request.ts'
import { printJson, printText } from './terminal.ts'
import { callEngine, withEngine } from './with-engine.ts'

const NO_SECRETS = { opensVault: false }

export async function doctor({ report, json }: { report?: true; json?: true }): Promise<void> {
  const examination = await withEngine((client) => client.call('doctor.examine', {})).catch((error: unknown) =>
    examineWithoutEngine(nodeHost(), error),
  )
  const { findings } = examination
  // The findings name paths and servers, which a report must not.
  if (json)
    printJson(
      report
        ? {
            report: examination.report,
            findings: findings.map(({ subject, verdict }) => ({ subject, verdict })),
          }
        : examination,
    )
  else
    printText(
      report ? examination.report : columns(findings.map(({ verdict, subject, words }) => [verdict, subject, words])),
    )
  if (findings.some(({ verdict }) => verdict === 'problem')) process.exitCode = EXIT_CODES.failed
}

export async function backUp(folder: string): Promise<void> {
  printText((await callEngine('backup.write', { folder: resolve(folder) })).file)
}

export async function restore(file: string): Promise<void> {
  await callEngine('backup.restore', { file: resolve(file) })
  if (await findOwner(dataFolder()))
    return printText('The backup is ready. Quit Wheelhouse and start it again to finish.')
  await withEngine(() => Promise.resolve(), NO_SECRETS)
  printText(
    `The backup is restored, with its schedules paused. What it replaced is in the newest before-restore folder in ${dataFolder()}.`,
  )
}

export async function report(id: string, { out }: { out?: string }): Promise<void> {
  const { fileName, text } = await withEngine((client) => reportOf(client, runIdOf(id)), NO_SECRETS)
  const path = resolve(out ?? fileName)
  await writeFile(path, text, { mode: 0o600 })
  printText(path)
}
