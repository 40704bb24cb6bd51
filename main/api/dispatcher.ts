import { z } from 'zod'
import type { Log } from '#main/base/store/log'
import type { Redactor } from '#main/secrets/redactor'
import { commands, streams } from '#shared/commands'
import type { Contract } from '#shared/commands/contract'
import { explainIssues, kindOf, messageOf, WheelhouseError } from '#shared/errors'
import type { Caller, Handlers } from './handlers.ts'
import { checkRights, itemFor } from './live-view-rights.ts'
import type { Access } from './tokens.ts'

const MOST_ISSUES_TOLD = 10

type Contracts = Record<string, { input: z.ZodType<object> } & Pick<Contract, 'inLiveView'>>

function unknown(name: string): never {
  throw new WheelhouseError('usage', `There is no command "${name}".`)
}

function checkName<Table extends Contracts>(table: Table, name: string): asserts name is string & keyof Table {
  if (!Object.hasOwn(table, name)) unknown(name)
}

/** The result is `never` so that it fits the handler that the same name picks, which TypeScript cannot see. */
function admit(name: string, contract: Contracts[string], input: unknown, access: Access): never {
  checkRights(name, contract, input, access)
  const { data, error } = contract.input.safeParse(input ?? {})
  if (error) throw new WheelhouseError('usage', explainIssues(new z.ZodError(error.issues.slice(0, MOST_ISSUES_TOLD))))
  return data as never
}

/** Whatever stands behind a channel. */
export interface Answerer {
  call(name: string, input: unknown, caller: Caller): Promise<unknown>
  watch(name: string, input: unknown, access: Access, signal: AbortSignal): AsyncGenerator<unknown, void>
}

/** A worker has only those of a live run. */
export type SomeHandlers = { [Kind in keyof Handlers]: Partial<Handlers[Kind]> }

/** The one way in: it checks each request's scope and input, and redacts whatever comes out, errors included. */
export class Dispatcher implements Answerer {
  readonly #handlers: SomeHandlers
  readonly #redactor: Redactor
  readonly #log: Log

  constructor(handlers: SomeHandlers, redactor: Redactor, log: Log) {
    this.#handlers = handlers
    this.#redactor = redactor
    this.#log = log
  }

  /** The handler has begun by the time this returns, so handlers begin in the order of their requests. */
  async call(name: string, input: unknown, caller: Caller): Promise<unknown> {
    try {
      checkName(commands, name)
      const handle = this.#handlers.commands[name] ?? unknown(name)
      const output = (await handle(admit(name, commands[name], input, caller), caller)) ?? null
      return 'unredacted' in commands[name] ? output : this.#redactor.json(output)
    } catch (error) {
      throw this.#explain(name, error)
    }
  }

  /** Each item is made only when it is asked for. */
  async *watch(name: string, input: unknown, access: Access, signal: AbortSignal): AsyncGenerator<unknown, void> {
    try {
      checkName(streams, name)
      const follow = this.#handlers.streams[name] ?? unknown(name)
      for await (const whole of follow(admit(name, streams[name], input, access), signal)) {
        const item = itemFor(access, name, whole)
        yield 'unredacted' in streams[name] ? item : this.#redactor.json(item)
      }
    } catch (error) {
      if (!signal.aborted) throw this.#explain(name, error)
    }
  }

  #explain(name: string, error: unknown): WheelhouseError {
    // An error of the live view could quote what the person typed.
    const isWorthLogging = !(error instanceof WheelhouseError) && !name.startsWith('view.')
    if (isWorthLogging) this.#log.error({ err: error, command: name }, 'A command failed')
    return new WheelhouseError(kindOf(error), this.#redactor.text(messageOf(error)))
  }
}
