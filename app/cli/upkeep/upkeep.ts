import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { examineWithoutEngine } from '#main/upkeep/doctor'
import { reportOf } from '#shared/text/run-report'
import { nodeHost } from '../engine/node-host.ts'
import { withEngine, withoutSecrets } from '../engine/with-engine.ts'
import { runIdOf } from '../runs/run-request.ts'
import { EXIT_CODES } from '../terminal/exit.ts'
import { columns, printJson, printText } from '../terminal/terminal.ts'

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

export async function report(id: string, { out }: { out?: string }): Promise<void> {
  const { fileName, text } = await withoutSecrets((client) => reportOf(client, runIdOf(id)))
  const path = resolve(out ?? fileName)
  await writeFile(path, text, { mode: 0o600 })
  printText(path)
}
