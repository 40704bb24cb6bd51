import { z } from 'zod'
import { Changes } from '#main/base/changes'
import type { Host, ScriptProcess } from '#main/host'
import { excessOfJson } from '#shared/commands/json-limits'
import { LogLevel } from '#shared/model/runs/events'
import core from './guest/core.js?raw'
import locators from './guest/locators.js?raw'
import pages from './guest/pages.js?raw'
import type { Program } from './interpreter.ts'
import { STOPS } from './limits.ts'

const PRELUDE = `(function (log) {'use strict';${core}\n${locators}\n${pages}\nreturn { begin, receive, flush } })`

/** One step from a page to a locator, such as `['getByRole', ['button', { name: 'Save' }]]`. */
export const Chain = z.array(z.tuple([z.string(), z.array(z.unknown())])).max(100)
export type Chain = z.infer<typeof Chain>

export const Call = z.object({
  id: z.int(),
  /** Such as `page.goto` or `locator.click`. */
  method: z.string(),
  page: z.int(),
  chain: Chain,
  args: z.array(z.unknown()),
  timeoutMs: z.number().min(0),
  line: z.int().nullable(),
})
export type Call = z.infer<typeof Call>

const Ending = z.union([z.object({ json: z.string() }), z.object({ error: z.string(), line: z.int().nullable() })])
const Line = z.object({ level: LogLevel, text: z.string() })
/** The script has gone as far as it can without an answer. */
const Rest = z.object({ calls: z.array(Call), ending: Ending.optional() })
const Message = z.union([Line, Rest])

export type Reply = { id: number } & ({ value: unknown } | { error: string; name?: string })

/** The engine's end of a script's process. The script runs only from a `tell` until it rests, and is not trusted. */
export class Sandbox {
  /** Those that await a reply, oldest first. */
  calls: Call[] = []
  ending: z.infer<typeof Ending> | undefined
  #isBusy = false
  readonly #process: ScriptProcess
  readonly #changes = new Changes()

  constructor(host: Pick<Host, 'startScriptProcess'>, code: string, onLog: (line: z.infer<typeof Line>) => void) {
    this.#process = host.startScriptProcess({
      onMessage: (text) => {
        if (this.ending) return
        const message = read(String(text))
        if (typeof message === 'string') return this.stop(message)
        if ('level' in message) return onLog(message)
        this.calls.push(...message.calls)
        this.ending = message.ending
        this.#isBusy = false
        this.#changes.notify()
      },
      onExit: (exit) =>
        this.stop(Object.values(STOPS).find((each) => each.code === exit)?.reason ?? 'Its process died.'),
    })
    this.#process.send(JSON.stringify({ prelude: PRELUDE, code } satisfies Program))
  }

  tell(news: object): void {
    this.#isBusy = true
    this.#process.send(JSON.stringify(news))
  }

  async untilAtRest(signal: AbortSignal, timeoutMs: number): Promise<boolean> {
    return this.#changes.until(() => !this.#isBusy || this.ending !== undefined, { signal, timeoutMs })
  }

  /** The reason counts only if the script has not ended by itself. */
  stop(reason: string): void {
    this.ending ??= {
      error: `The script was stopped. ${reason}`,
      line: this.#isBusy ? null : (this.calls[0]?.line ?? null),
    }
    this.#process.kill()
    this.#changes.notify()
  }
}

/** Returns a string that says why, if the message is not valid. */
function read(text: string): z.infer<typeof Message> | string {
  try {
    return excessOfJson(text) ?? Message.parse(JSON.parse(text))
  } catch {
    return 'It sent something that is no call.'
  }
}
