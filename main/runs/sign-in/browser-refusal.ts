import { unlessPageFails } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import type { RunState } from '#shared/model/runs'
import { originOf, withoutQuery } from '#shared/text/address'
import { hostName } from '#shared/text/names'

/** A bare "403 Forbidden" on any other page than the first is most likely about the user's rights. */
async function refusalOn(turn: Turn, startUrl: string): Promise<string | undefined> {
  const { visible, borrowed } = turn.workspace.tabs.lease
  if (borrowed || !/^https?:/.test(turn.tab.url)) return undefined
  const wall = await turn
    .document()
    .then((document) => turn.ask(document, 'wall'))
    .catch(unlessPageFails)
  const site = hostName(originOf(turn.tab.url))
  if (wall === 'refusal') return `${site} refuses ${visible ? 'a browser that is automated' : 'the hidden browser'}.`
  const isLikely = wall === 'forbidden' && !visible && withoutQuery(turn.tab.url) === withoutQuery(startUrl)
  return isLikely ? `${site} forbids its start page, and may be refusing the hidden browser.` : undefined
}

/** Where a run cannot go on because the site will not have its browser, says that, and names the ways on. */
export async function explainRefusal(turn: Turn, state: RunState, startUrl: string): Promise<RunState> {
  const isStuck =
    state.phase === 'needs_person'
      ? [undefined, 'lost', 'stuck'].includes(state.cause)
      : state.phase === 'finished' && state.status === 'failed'
  const refusal = isStuck ? await refusalOn(turn, startUrl) : undefined
  if (!refusal) return state
  const ways = turn.workspace.tabs.lease.visible ? 'your own browser' : 'a real window or your own browser'
  const words = `${refusal} Try ${ways}.`
  if (state.phase === 'needs_person') return { ...state, cause: 'browser', reason: words, missingRow: undefined }
  return state.phase === 'finished' ? { ...state, error: `${state.error} ${words}` } : state
}
