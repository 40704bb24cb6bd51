import { randomUUID } from 'node:crypto'
import { Changes } from '#main/base/changes'
import { openModel } from '#main/models/model'
import { inferredType, proposeParameters } from '#main/routines/inputs/parameters'
import { completeWithModel } from '#main/routines/record/review/model/runs/complete-with-model'
import {
  draftOfRun,
  routineOfDraft,
  type RunDraft,
  type SavingChoices,
  valuesOf,
} from '#main/routines/record/saving/run-draft'
import { rewrite } from '#main/routines/rewrite'
import { withoutTaughtWrites } from '#main/routines/taught-writes'
import { RunSecrets } from '#main/secrets/run-secrets'
import type { OutputOf, ParsedInputOf } from '#shared/commands'
import type { RunPreview } from '#shared/commands/routines'
import { messageOf, refuse, WheelhouseError } from '#shared/errors'
import type { ModelWork } from '#shared/model/drafts'
import type { Procedure } from '#shared/model/routines'
import { addUsage, NO_USAGE } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import { isServed, type ModelChoice } from '#shared/model/settings'
import { findNamed } from '#shared/text/names'
import type { Handlers } from '../handlers.ts'
import { noticeOfAuthor } from './routine-commands.ts'
import type { Services } from './services.ts'

const LONGEST_PROPOSED_NAME = 60
const MOST_SUGGESTIONS_KEPT = 20

interface SavingHandlers {
  commands: Pick<Handlers['commands'], 'routines.previewRun' | 'routines.saveRun'>
  streams: Pick<Handlers['streams'], 'routines.suggestForRun'>
}

/** The start of a goal, cut at the end of a phrase, or else visibly. */
function nameFor({ intent }: Procedure): string {
  const [line = ''] = intent.split(/\n|\.\s|\.$/)
  if (line.length <= LONGEST_PROPOSED_NAME) return line.trim() || 'Routine'
  const start = line.slice(0, LONGEST_PROPOSED_NAME).trim()
  return /^(.{20,}?)(?:[,;:]| and| then) /.exec(start)?.[1] ?? `${start.replace(/\s+\S*$/, '')}…`
}

/** Saving a run as a routine. */
export function savingHandlers(services: Services): SavingHandlers {
  const { library, allRuns, redactor, store, vault } = services
  /** What a model has made of runs. It is kept here, so that what is saved is just what was reviewed. */
  const suggestions = new Map<string, { runId: string; draft: RunDraft }>()

  /** That which has seen the run's pages already, or else that of Settings. */
  function modelFor([first]: RunEvent[]): ModelChoice | undefined {
    const own = first?.type === 'created' && first.spec.decider.kind === 'model' ? first.spec.decider.model : null
    return [own, store.settings.data.model].find((model) => model && isServed(model)) ?? undefined
  }

  /** Their usernames tell whether the routine has a password. A locked vault does not keep it from being saved. */
  const openAccounts = (): Promise<void> => vault.accounts.open().catch(() => {})

  function previewOf(draft: RunDraft, events: RunEvent[], choices: SavingChoices = {}): RunPreview {
    const { procedure, caveats } = routineOfDraft(draft, { ...choices, acceptsShortfalls: true }, vault.accounts)
    const proposals = proposeParameters(procedure, procedure.intent).map((each) => ({
      ...each,
      name: findNamed(valuesOf(procedure), each.name) ? `new_${each.name}` : each.name,
      type: inferredType(procedure, each.value),
    }))
    const model = modelFor(events)
    const named = model && { provider: model.provider, name: model.name }
    return { name: library.freeName(nameFor(procedure)), procedure, proposals, caveats, model: named }
  }

  /** The secrets of the addresses that the run was given are put back, to be sealed. */
  async function withWholeAddresses(draft: RunDraft, runId: string, events: RunEvent[]): Promise<RunDraft> {
    if (!/[=:]\[secret\]/.test(JSON.stringify({ ...draft.procedure, intent: '' }))) return draft
    const secrets = RunSecrets.of(redactor, await allRuns.request(runId, events))
    return { ...draft, procedure: rewrite(draft.procedure, { address: (address) => secrets.fillAddress(address) }) }
  }

  async function* suggest(
    { runId, model: wanted, apiKey }: ParsedInputOf<'routines.suggestForRun'>,
    signal: AbortSignal,
  ): AsyncIterable<OutputOf<'routines.suggestForRun'>> {
    const [events] = await Promise.all([allRuns.eventsSoFar(runId), openAccounts()])
    const given = draftOfRun(redactor.json(events))
    const choice = wanted ?? modelFor(events)
    if (!choice) throw new WheelhouseError('unavailable', 'No model is set. Choose one in Settings, or save without.')
    const model = await openModel(choice, { store, vault, redactor, apiKey })

    const changes = new Changes()
    let work: ModelWork = { status: 'working', request: null, notes: [], outcome: null, usage: NO_USAGE }
    let suggestion: OutputOf<'routines.suggestForRun'>['suggestion']
    function report(news: Partial<ModelWork>): void {
      work = redactor.json({ ...work, ...news })
      changes.notify()
    }
    const note = (text: string): void => report({ notes: [...work.notes, text] })
    const onUsage = (usage: ModelWork['usage']): void => report({ usage: addUsage(work.usage, usage) })
    void completeWithModel(model, given, { signal, redactor, onEdit: note, onNotice: note, onUsage })
      .then(({ draft, summary }) => {
        suggestion = { id: randomUUID(), preview: previewOf(draft, events) }
        suggestions.set(suggestion.id, { runId, draft })
        for (const old of [...suggestions.keys()].slice(0, -MOST_SUGGESTIONS_KEPT)) suggestions.delete(old)
        report({ status: 'done', outcome: summary })
      })
      .catch((error: unknown) => report({ status: 'failed', outcome: messageOf(error) }))
    for await (const latest of changes.follow(() => work, signal)) {
      yield { work: latest, suggestion }
      if (latest.status !== 'working') return
    }
  }

  function draftOf(runId: string, events: RunEvent[], suggestionId: string | undefined): RunDraft {
    if (!suggestionId) return draftOfRun(redactor.json(events))
    const kept = suggestions.get(suggestionId)
    return kept?.runId === runId ? kept.draft : refuse('What the model suggested is no longer here. Ask it again.')
  }

  return {
    commands: {
      'routines.previewRun': async ({ runId, suggestionId, ...choices }) => {
        const [events] = await Promise.all([allRuns.eventsSoFar(runId), openAccounts()])
        return { ...previewOf(draftOf(runId, events, suggestionId), events, choices), suggestionId }
      },
      'routines.saveRun': async ({ runId, name, suggestionId, by, ...choices }) => {
        const [events] = await Promise.all([allRuns.eventsSoFar(runId), openAccounts()])
        const whole = await withWholeAddresses(draftOf(runId, events, suggestionId), runId, events)
        const { procedure, caveats } = routineOfDraft(whole, choices, vault.accounts)
        const told = { caveats: redactor.json(caveats) }
        if (!by) return { ...(await library.create(name, procedure, 'Saved from a run')), ...told }
        const untaught = { ...procedure, steps: withoutTaughtWrites(procedure.steps) }
        const own = await library.prepared(untaught, { isProgramsOwn: true })
        return { ...(await library.create(name, own, `Saved from a run by ${by}`, noticeOfAuthor(by))), ...told }
      },
    },
    streams: { 'routines.suggestForRun': suggest },
  }
}
