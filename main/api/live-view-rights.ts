/** What a run's own address may do and see. It grants nothing that outlasts that run, or reaches another. */

import { z } from 'zod'
import type { CommandName, OutputOf, StreamName } from '#shared/commands'
import type { Contract } from '#shared/commands/contract'
import { refuse } from '#shared/errors'
import type { Access } from './tokens.ts'

const NamesRun = z.object({ runId: z.string() })
const AnswerForOneRun = z.object({
  always: z.literal(false).optional(),
  permit: z.literal('run').optional(),
  isFromPhone: z.literal(false).optional(),
})

export function checkRights(
  name: string,
  { inLiveView }: Pick<Contract, 'inLiveView'>,
  input: unknown,
  access: Access,
): void {
  const { onlyRunId, onlyWatches } = access
  if (onlyRunId === null) return
  if (!inLiveView || (NamesRun.safeParse(input).data?.runId ?? onlyRunId) !== onlyRunId)
    refuse('This address opens the live view of one run, and nothing else.')
  if (onlyWatches && inLiveView !== 'watching')
    refuse('This address only watches. The operator answers in the Wheelhouse window.')
  if (name === ('runs.answerApproval' satisfies CommandName) && !AnswerForOneRun.safeParse(input).success)
    refuse('This address approves for its own run only. To allow it for good, answer in the Wheelhouse window.')
}

/** A run's request holds what earlier runs have sent, and the address that controls an attached browser. */
export function itemFor({ onlyRunId }: Access, name: StreamName, item: unknown): unknown {
  if (onlyRunId === null || name !== 'runs.events') return item
  return (item as OutputOf<typeof name>).map((event) => {
    if (event.type !== 'created') return event
    const { earlierWrites: _, browser, ...spec } = event.spec
    return {
      ...event,
      spec: { ...spec, browser: browser.kind === 'attached' && browser.cdpUrl ? { ...browser, cdpUrl: '' } : browser },
    }
  })
}
