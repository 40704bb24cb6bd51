import type { Locator } from 'playwright-core'
import { z } from 'zod'
import type { ParsedAction } from '#main/actions/parse'
import { ActionError } from '#main/browser/errors'
import type { Tab } from '#main/browser/tabs/tab'
import type { Turn } from '#main/browser/turn'
import { explainIssues } from '#shared/errors'

/** What one try at a call works with. */
export interface Scene {
  turn: Turn
  tab: Tab
  locator: () => Locator
  /** How long this try may wait for the page. */
  timeout: number
  /** What is left of the call's own time, and of the script's. */
  callMs: number
  scriptMs: number
}

/** An action that a call comes to. */
export interface CallAction {
  parsed: ParsedAction
  /** Doing it twice does no harm. */
  isRepeatable?: boolean
  /** What the call returns, once the action is done. */
  value?: (turn: Turn) => Promise<unknown>
}

export type CallResult = CallAction | { value: unknown }

export interface Method {
  /** `read`: in any tab, and while an earlier call waits. `look`: in the current tab. `act`: there too, and in order. */
  sort: 'read' | 'look' | 'act'
  attempt(scene: Scene, args: unknown[]): Promise<CallResult> | CallResult
}

/** The page is not ready for a call, which is tried again for as long as it has time. */
export class NotYet extends ActionError {}

/** Those that are named, and a timeout. Any other fails by name. */
export function options<Shape extends z.ZodRawShape>(shape: Shape): z.ZodOptional<z.ZodNullable<z.ZodObject<Shape>>> {
  // Every action waits for what it causes, and types and moves at its own pace.
  const moot = z.unknown().optional()
  const common = { timeout: z.number().optional(), delay: moot, noWaitAfter: moot, waitUntil: moot, polling: moot }
  return (z.strictObject({ ...common, ...shape }) as unknown as z.ZodObject<Shape>).nullish()
}

export function method<const Items extends readonly [z.ZodType, ...z.ZodType[]]>(
  sort: Method['sort'],
  items: Items,
  attempt: (scene: Scene, ...args: z.output<z.ZodTuple<Items, null>>) => Promise<CallResult> | CallResult,
): Method {
  const schema = z.tuple(items)
  return {
    sort,
    attempt(scene, args) {
      const { data, error } = schema.safeParse(args)
      if (error?.issues.some(({ code, path }) => code === 'too_small' && path.length === 0))
        throw new ActionError('An argument is missing, or is undefined.')
      if (error) throw new ActionError(`These arguments are not available in scripts. ${explainIssues(error)}`)
      return attempt(scene, ...data)
    },
  }
}
