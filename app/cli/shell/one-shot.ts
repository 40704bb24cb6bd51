import { withEngine } from '../engine/with-engine.ts'
import { readArguments } from './arguments.ts'
import { notPossible, openRequestOf, ShellBrowser } from './browser.ts'
import { OpeningFlags } from './flags.ts'
import { perform } from './perform.ts'
import { remark, type Result } from './result.ts'
import { readStep } from './step.ts'

/** A fresh browser, and one action. */
export async function oneShot(argv: string[]): Promise<Result> {
  const surroundings = { cwd: process.cwd(), archive: process.env.SEE_ACT_ARCHIVE_DIR }
  const { flags, step } = readStep(OpeningFlags, readArguments(argv), surroundings)
  const opening = openRequestOf('Shell', flags)
  return withEngine(async (client) => {
    const browser = await ShellBrowser.open(client, opening, flags.viewport)
    const outcome = await browser.attend(remark, () => perform(browser, step, { timeoutMs: flags['timeout-ms'] }))
    await browser.close()
    return outcome
  }).catch(notPossible)
}
