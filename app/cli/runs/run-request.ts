import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { z } from 'zod'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { VaultName } from '#shared/model/accounts'
import type { ApprovalMode } from '#shared/model/approvals'
import { WrittenSchema } from '#shared/model/results'
import { BrowserChoice, type DeciderChoice, RunId, RunRequest, type Vision } from '#shared/model/runs'
import { AnyProvider, MaxCost, MaxMinutes, MaxSteps, ModelChoice } from '#shared/model/settings'
import { WebAddress } from '#shared/text/address'
import { schemaText } from './result-files.ts'

const REST_MINUTES = 10

/** The flags that every run takes. */
export interface OptionFlags {
  decider?: string
  model?: string
  baseUrl?: string
  vision?: Vision
  approve?: ApprovalMode
  rehearse?: true
  maxSteps?: number
  maxMinutes?: number
  maxCost?: number
  atLimit?: RunRequest['atLimit']
  allowOrigin?: string[]
  allowFile?: string[]
  login?: string
  window?: true
  myBrowser?: true
  cdp?: string
}

export interface OutputFlags {
  automation?: true
  csv?: string
  json?: true
}

export interface RunFlags extends OptionFlags, OutputFlags {
  goal: string
  url: string
  resultSchema?: string
  keepOpen?: number | true
}

/** Names the flag in the error, where the engine would name its own field. */
export function parse<Value>(flag: string, schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value)
  if (!result.success) throw new WheelhouseError('usage', `${flag}: ${explainIssues(result.error)}`)
  return result.data
}

export function runIdOf(id: string): string {
  if (RunId.safeParse(id).success) return id
  throw new WheelhouseError('usage', `There is no run ${id}. See wheelhouse runs list.`)
}

function modelOf(model: string, baseUrl: string | undefined): ModelChoice {
  // A model's own name may hold colons, as in `llama3.2:3b`.
  const [, prefix, name] = /^([^:]+):(.+)$/.exec(model) ?? []
  const { data: provider } = AnyProvider.safeParse(prefix)
  if (!provider) {
    throw new WheelhouseError('usage', `--model: Write PROVIDER:NAME, with one of ${AnyProvider.options.join(', ')}`)
  }
  if (provider === 'local' && baseUrl !== undefined)
    throw new WheelhouseError('usage', '--base-url: The embedded model has no server')
  const given = parse('--model', ModelChoice.shape.name, name)
  // The engine may have another working directory. A colon comes before the name of a file on Hugging Face.
  const isFile = provider === 'local' && /^[^:]*\.gguf$/i.test(given)
  return {
    provider,
    name: isFile ? resolve(given) : given,
    baseUrl: parse('--base-url', ModelChoice.shape.baseUrl, baseUrl),
  }
}

export function deciderOf({ decider, model, baseUrl }: OptionFlags): DeciderChoice | undefined {
  if (decider !== undefined) return { kind: 'endpoint', baseUrl: parse('--decider', WebAddress, decider) }
  if (model !== undefined) return { kind: 'model', model: modelOf(model, baseUrl) }
  if (baseUrl !== undefined) throw new WheelhouseError('usage', '--base-url: It goes with --model')
  return undefined
}

function browserOf({ cdp, myBrowser, window }: OptionFlags): BrowserChoice {
  if (myBrowser) return { kind: 'attached' }
  if (cdp !== undefined) return parse('--cdp', BrowserChoice, { kind: 'attached', cdpUrl: cdp })
  return { kind: window ? 'window' : 'hidden' }
}

/** The engine may have another working directory. */
function existingFile(path: string): string {
  const file = resolve(path)
  if (statSync(file, { throwIfNoEntry: false })?.isFile()) return file
  throw new WheelhouseError('usage', `--allow-file: There is no file ${file}`)
}

export function optionsOf(flags: OptionFlags): Omit<RunRequest, 'goal' | 'url'> {
  return RunRequest.omit({ goal: true, url: true }).parse({
    browser: browserOf(flags),
    vision: flags.vision,
    approve: flags.approve,
    rehearse: flags.rehearse,
    maxSteps: parse('--max-steps', MaxSteps.optional(), flags.maxSteps),
    maxMinutes: parse('--max-minutes', MaxMinutes.optional(), flags.maxMinutes),
    maxCostUsd: parse('--max-cost', MaxCost.optional(), flags.maxCost),
    atLimit: flags.atLimit,
    allowOrigins: flags.allowOrigin?.map((origin) => parse('--allow-origin', WebAddress, origin)),
    allowFiles: flags.allowFile?.map(existingFile),
    login: parse('--login', VaultName.optional(), flags.login),
    decider: deciderOf(flags),
  })
}

export function requestOf(flags: RunFlags): RunRequest {
  return {
    goal: parse('--goal', RunRequest.shape.goal, flags.goal),
    url: parse('--url', WebAddress, flags.url),
    ...optionsOf(flags),
    resultSchema: parse(
      '--result-schema',
      WrittenSchema.optional(),
      flags.resultSchema && schemaText(flags.resultSchema),
    ),
    restMinutes: parse('--keep-open', MaxMinutes.optional(), flags.keepOpen === true ? REST_MINUTES : flags.keepOpen),
  }
}
