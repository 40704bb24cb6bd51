import { isDeepStrictEqual } from 'node:util'
import { WheelhouseError } from '#shared/errors'
import { isServed, type ModelChoice } from '#shared/model/settings'
import { findApiKey, type KeySources } from './api-keys.ts'
import { type AskOptions, type Model, openModel } from './model.ts'
import { NeedsMending } from './needs-mending.ts'
import type { Question, Reply } from './tool-call.ts'

const isSameServer = (a: ModelChoice, b: ModelChoice): boolean => a.provider === b.provider && a.baseUrl === b.baseUrl

/** A run's model. When it is asked again after a `NeedsMending`, it first picks up any changes in Settings. */
export async function openMendableModel(first: ModelChoice, sources: KeySources): Promise<Model> {
  const inSettings = (): ModelChoice | null => sources.store.settings.data.model
  let choice = first
  let model = await openModel(choice, sources)
  let lastInSettings = inSettings()
  let trouble: NeedsMending | undefined
  let prefersSaved = false

  /** The keys in the order in which to try them. The run's own key goes only to the server that it was given for. */
  async function keysToTry({ flaw }: NeedsMending): Promise<{ own?: string; keys: (string | undefined)[] }> {
    if (!isServed(choice)) return { keys: [undefined] }
    const own = isSameServer(choice, first) ? sources.apiKey?.trim() : undefined
    const finding = findApiKey(choice, { ...sources, apiKey: undefined })
    if (!own) return { keys: [await finding] }
    const saved = await finding.catch(() => undefined)
    if (!saved || saved === own) return { own, keys: [own] }
    prefersSaved ||= flaw === 'key'
    // An account may have been topped up, and another should not pay unless it has to.
    return { own, keys: prefersSaved ? [saved, own] : [own, saved] }
  }

  async function askAfresh(mended: NeedsMending, question: Question, options: AskOptions): Promise<Reply> {
    const now = inSettings()
    if (now && !isDeepStrictEqual(now, lastInSettings)) {
      choice = now
      options.onNotice?.(`The run goes on with ${now.name}, the model now in Settings.`)
    }
    lastInSettings = now
    const { own, keys } = await keysToTry(mended)
    let firstRefusal: NeedsMending | undefined
    for (const apiKey of keys) {
      if (own && apiKey !== own)
        options.onNotice?.('Trying the API key in Settings instead of the one given to the run.')
      model = await openModel(choice, { ...sources, apiKey })
      try {
        const reply = await model.ask(question, options)
        prefersSaved = apiKey !== own
        return reply
      } catch (error) {
        if (!(error instanceof NeedsMending) || error.flaw === 'server') throw error
        firstRefusal ??= error
      }
    }
    throw firstRefusal
  }

  return {
    async ask(question, options) {
      // A run with a model of its own follows a change in Settings only if that is made after the model has failed.
      if (!trouble && !isDeepStrictEqual(choice, lastInSettings)) lastInSettings = inSettings()
      try {
        const reply = await (trouble ? askAfresh(trouble, question, options) : model.ask(question, options))
        trouble = undefined
        return reply
      } catch (error) {
        options.signal.throwIfAborted()
        if (error instanceof NeedsMending) trouble = error
        // A mistake in the new settings, such as a misspelt name, makes the run wait again instead of failing.
        else if (trouble && error instanceof WheelhouseError) throw new NeedsMending(error.message)
        throw error
      }
    },
  }
}
