/** Checks that a step had the effect that it had when it was first done. */

import { isPdfFile } from '#main/actions/pdfs'
import { unlessGone } from '#main/browser/errors'
import type { Tab } from '#main/browser/tabs/tab'
import type { Turn } from '#main/browser/turn'
import type { Expectation } from '#shared/model/steps/action'
import { withoutFragment } from '#shared/text/address'
import { lookUntil, PATIENCE_MS } from '../../interpreter/looking.ts'
import { Lost } from '../../interpreter/task.ts'

/** A report can take a server a long while to make. */
const DOWNLOAD_MS = 60_000

/** The step found its target and was taken, but did not have its effect. */
export class NoEffect extends Lost {}

/** How things stood just before a step. */
export interface Baseline {
  tab: Tab
  url: string
  /** The step leads to the page that is open, as it may for the second item of a loop. */
  isThereAlready: boolean
  downloads: number
  /** Null where the step is not one that a page answers with a complaint. */
  complaints: string[] | null
}

export async function complaintsOf(turn: Turn): Promise<string[]> {
  if (turn.tab.prompts.isBlocking) return []
  const complaints = await turn.ask(await turn.document(), 'complaints').catch(unlessGone)
  return turn.workspace.redactor.json(complaints ?? [])
}

export async function takeBaseline(
  turn: Turn,
  { submits, leadsTo }: { submits: boolean; leadsTo: string | null },
): Promise<Baseline> {
  const { tab, workspace } = turn
  const complaints = submits ? await complaintsOf(turn) : null
  const isThereAlready = leadsTo !== null && URL.canParse(leadsTo) && new URL(leadsTo).href === tab.url
  return { tab, url: tab.url, isThereAlready, downloads: workspace.downloads.all.length, complaints }
}

/** What is still missing of the expected effect. */
export function shortfall({ tab, workspace }: Turn, expects: Expectation, before: Baseline): string | undefined {
  const prompt = tab.prompts.current
  if (expects.dialog) return prompt?.kind === 'dialog' ? undefined : 'No dialog opened, as one did before.'
  if (expects.download && workspace.downloads.all.length === before.downloads) return 'Nothing was downloaded.'
  // A step that an earlier release saved may expect the browser's PDF viewer.
  if (!expects.download && workspace.downloads.all.slice(before.downloads).some(isPdfFile)) return undefined
  const hasLeft = tab !== before.tab || withoutFragment(tab.url) !== withoutFragment(before.url)
  if (expects.tab && !expects.download && !hasLeft) return 'No other tab opened, as one did before.'
  if (!expects.leaves || hasLeft || before.isThereAlready) return undefined
  return 'The page stayed where it was, though before it went on to another.'
}

export async function checkEffect(turn: Turn, expects: Expectation, before: Baseline): Promise<void> {
  const { complaints } = before
  if (complaints && !expects.complaint) {
    const news = (await complaintsOf(turn)).filter((each) => !complaints.includes(each))
    if (news.length > 0) throw new NoEffect(`The page answered: ${news.map((each) => JSON.stringify(each)).join(', ')}`)
  }
  if (shortfall(turn, expects, before)) {
    await lookUntil(turn, expects.download ? DOWNLOAD_MS : PATIENCE_MS, () => !shortfall(turn, expects, before))
    const missing = shortfall(turn, expects, before)
    if (missing) throw new NoEffect(missing)
    await turn.settle()
  }
  const failure = turn.workspace.downloads.all.slice(before.downloads).find(({ status }) => status === 'failed')
  if (failure?.status === 'failed') throw new NoEffect(`${failure.name} could not be downloaded: ${failure.reason}.`)
}
