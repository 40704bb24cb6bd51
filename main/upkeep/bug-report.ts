/**
 * The report is put together from what is known to be harmless: our own fixed words, numbers, the codes of errors and
 * places in our code. No text of a site, a server, the system or the user is copied, so there is nothing to take out.
 */

import { readFile } from 'node:fs/promises'
import { release } from 'node:os'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '#main/base/json'
import type { Host } from '#main/host'

const MOST_LINES = 20
const MOST_FRAMES = 5
const MOST_CAUSES = 5
const WARNING = 40

const LogWarning = z.object({
  level: z.number().min(WARNING),
  time: z.iso.datetime(),
  /** The engine logs only fixed sentences, so anything else is replaced. */
  msg: z
    .string()
    .regex(/^[A-Z][a-z]*(?: [A-Za-z]+,?)+$/)
    .catch('Something went wrong'),
  err: z
    .looseObject({ stack: z.string().catch('') })
    .optional()
    .catch(undefined),
})

const ErrorName = z
  .string()
  .regex(/^[A-Za-z]*Error$/)
  .optional()
  .catch(undefined)
const Traits = z.object({
  /** The log records an error's class as `type`. */
  type: ErrorName,
  name: ErrorName,
  code: z
    .string()
    .regex(/^(?:E[A-Z]+|[A-Z]+(?:_[A-Z]+)+)$/)
    .optional()
    .catch(undefined),
  statusCode: z.int().optional().catch(undefined),
  cause: z.unknown().optional(),
})

/** The classes, codes and HTTP statuses of an error and its causes, such as `TypeError, ECONNREFUSED`. */
export function traitsOf(error: unknown): string {
  const traits = new Set<string | number | undefined>()
  for (let depth = 0, next = error; depth < MOST_CAUSES; depth++) {
    const { type, name, code, statusCode, cause } = Traits.safeParse(next).data ?? {}
    traits
      .add(type ?? name)
      .add(code)
      .add(statusCode)
    next = cause
  }
  return [...traits].filter((trait) => trait !== undefined && trait !== 'Error').join(', ')
}

/** A stack begins with the error's message, which may hold a page's own stack. */
function framesOf(stack: string, codeFolder: string): string[] {
  const places = stack.split(codeFolder).slice(1)
  return places
    .flatMap((place) => /^[\\/]main[\\/]([\w\\/-]+\.cjs:\d+:\d+)/.exec(place)?.[1] ?? [])
    .slice(0, MOST_FRAMES)
}

/** `findings` are one line each, and must hold only harmless text as well. */
export async function bugReportOf({ version, dataFolder, rendererFolder }: Host, findings: string[]): Promise<string> {
  const log = await readFile(join(dataFolder, 'engine.log'), 'utf8').catch(() => '')
  const warnings = log.split('\n').flatMap((line) => LogWarning.safeParse(parseJson(line)).data ?? [])
  const { node, electron } = process.versions
  // A kernel's release may go on with the name of whoever built it.
  const system = `${process.platform} ${/^\d+(?:\.\d+){0,2}/.exec(release())?.[0]} ${process.arch}`
  const lines = [
    `Wheelhouse ${version}, on ${system}, Node ${node}${electron ? `, Electron ${electron}` : ''}`,
    '',
    ...findings,
    '',
    warnings.length > 0 ? 'The last warnings and errors:' : 'The log has no warning or error.',
    ...warnings
      .slice(-MOST_LINES)
      .flatMap(({ time, msg, err }) => [
        `${time} ${msg}${traitsOf(err) && ` (${traitsOf(err)})`}`,
        ...framesOf(err?.stack ?? '', dirname(rendererFolder)).map((place) => `    at ${place}`),
      ]),
  ]
  return `${lines.join('\n')}\n`
}
