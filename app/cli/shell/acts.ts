import { z } from 'zod'
import { SerialQueue } from '#main/base/queues'
import { readArguments } from './arguments.ts'
import type { ShellBrowser } from './browser.ts'
import type { Call } from './control-server.ts'
import { ActFlags } from './flags.ts'
import { logged } from './log.ts'
import { perform } from './perform.ts'
import type { Result } from './result.ts'
import { readStep } from './step.ts'

const ActRequest = z.object({ argv: z.array(z.string()), cwd: z.string(), archive: z.string().optional() })

/** A named session's acts, one after the other, each with its line in the log. */
export class Acts {
  readonly #log: string
  readonly #timeoutMs: number | undefined
  readonly #browser: Promise<ShellBrowser>
  readonly #line = new SerialQueue()

  constructor(log: string, timeoutMs: number | undefined, browser: Promise<ShellBrowser>) {
    this.#log = log
    this.#timeoutMs = timeoutMs
    this.#browser = browser
  }

  get settled(): Promise<unknown> {
    return this.#line.settled
  }

  add({ body, remark, gone }: Call): Promise<Result> {
    const { argv, ...surroundings } = ActRequest.parse(body)
    const given = readArguments(argv)
    return this.#line.add(() =>
      logged(this.#log, given, async () => {
        const { flags, step } = readStep(ActFlags, given, surroundings)
        const timeoutMs = flags['timeout-ms'] ?? this.#timeoutMs
        const browser = await this.#browser
        return browser.attend(remark, () => perform(browser, step, { timeoutMs, gone }))
      }),
    )
  }
}
