import type { OutputOf } from '#shared/commands'
import type { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import { ParameterName, RoutineName } from '#shared/model/routines'
import type { Caveat } from '#shared/model/saving'
import { withVaultIfOpen } from '../engine/with-engine.ts'
import { deciderOf, parse, runIdOf } from '../runs/run-request.ts'
import { apiKeyFor } from '../runs/run.ts'
import { agrees, canAsk } from '../terminal/ask.ts'
import { oneLine, printJson, printNote } from '../terminal/terminal.ts'
import { contentsOf, printRoutine, section } from './routines.ts'

export interface SaveFlags {
  name: string
  param?: Record<string, string>
  suggest?: true
  model?: string
  baseUrl?: string
  yes?: true
  acceptShortfalls?: true
  json?: true
}

type Suggestion = NonNullable<OutputOf<'routines.suggestForRun'>['suggestion']>

function caveatsInWords(caveats: Caveat[]): string[] {
  const lines = (areShortfalls: boolean): string =>
    caveats.flatMap(({ text, isShortfall }) => (isShortfall === areShortfalls ? oneLine(text) : [])).join('\n')
  return [...section('What it will not do', lines(true)), ...section('Good to know', lines(false))]
}

async function suggestionFor(runId: string, flags: SaveFlags, client: Client): Promise<Suggestion> {
  const decider = deciderOf(flags)
  const model = decider?.kind === 'model' ? decider.model : undefined
  const used = model ?? (await client.call('routines.previewRun', { runId })).model
  const apiKey = used && (await apiKeyFor(client, { kind: 'model', model: used }))
  let told = 0
  for await (const { work, suggestion } of client.watch('routines.suggestForRun', { runId, model, apiKey })) {
    for (const note of work.notes.slice(told)) printNote(oneLine(note))
    told = work.notes.length
    if (work.status === 'failed')
      throw new WheelhouseError('failed', `The model did not finish, and nothing was saved. ${work.outcome}`)
    if (suggestion) return suggestion
  }
  throw new WheelhouseError('failed', 'The model did not finish, and nothing was saved.')
}

/** A model's work is saved only once somebody has seen it, or has said beforehand that they need not. */
async function review({ preview }: Suggestion): Promise<void> {
  printNote([...contentsOf(preview.procedure), ...caveatsInWords(preview.caveats), ''].join('\n'))
  if (!canAsk()) throw new WheelhouseError('usage', 'Nothing was saved. Add --yes to save what the model suggests.')
  if (!(await agrees('Save it like this?'))) throw new WheelhouseError('failed', 'Nothing was saved.')
}

export async function save(id: string, flags: SaveFlags): Promise<void> {
  const runId = runIdOf(id)
  const name = parse('--name', RoutineName, flags.name)
  const parameters = Object.entries(flags.param ?? {}).map(([key, value]) => {
    if (value === '') throw new WheelhouseError('usage', `--param ${key}: Give the value that the run used`)
    return { name: parse(`--param ${key}`, ParameterName, key), value }
  })
  const asksModel = Boolean(flags.suggest ?? deciderOf(flags))
  const acceptsShortfalls = flags.acceptShortfalls
  const saved = await withVaultIfOpen(async (client) => {
    const suggestion = asksModel ? await suggestionFor(runId, flags, client) : undefined
    if (suggestion && !flags.yes) await review(suggestion)
    return client.call('routines.saveRun', { runId, name, parameters, acceptsShortfalls, suggestionId: suggestion?.id })
  })
  if (flags.json) return printJson(saved)

  const fallsShort = !acceptsShortfalls && saved.caveats.some(({ isShortfall }) => isShortfall)
  const remedy = asksModel
    ? 'Add what is missing'
    : 'Save it again with --suggest for a model’s help, or add what is missing'
  const advice = `\nIts last step makes each run end unconfirmed. ${remedy} in the window, and remove that step.`
  printRoutine(`Saved "${name}".`, saved, flags, [...caveatsInWords(saved.caveats), ...(fallsShort ? [advice] : [])])
}
