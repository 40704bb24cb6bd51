/** What the operator is asked about the writes that one step has caused. */

import { MARKED } from '#main/policy/policy'
import { type Permissions, reasonFor } from '#main/writes/permissions'
import { isSameKind, Stake, type Write, type WriteRequest } from '#shared/model/runs/writes'
import { originOf } from '#shared/text/address'
import type { ApprovalQuestion } from '../core/approvals/approvals.ts'
import type { CausingStep } from './write-causes.ts'
import type { WriteRecord } from './write-record.ts'
import type { HeldWrite, WriteSender } from './write-sender.ts'

const MOST_SHOWN = 50

interface Sources {
  permissions: Permissions
  record: WriteRecord
  sender: WriteSender
}

/** A page that saves at each key has many writes, of which the last says it all. */
export function shownOf(writes: HeldWrite[]): HeldWrite[] {
  const isOvertaken = ({ step, request }: HeldWrite, index: number): boolean =>
    step.isTyping === true && writes.slice(index + 1).some((later) => isSameKind(later.request.kind, request.kind))
  return writes.filter((write, index) => !isOvertaken(write, index)).slice(0, MOST_SHOWN)
}

/** The earlier writes that this one would repeat. */
export function repeatsOf({ request, step }: HeldWrite, record: WriteRecord): Write[] {
  return record.repeatedBy(request, step.routine && step.place)
}

/** Undefined when no write is left to ask about. */
export function questionAbout(
  writes: HeldWrite[],
  step: CausingStep,
  { permissions, record, sender }: Sources,
): (ApprovalQuestion & { writes: WriteRequest[] }) | undefined {
  const requests = shownOf(writes).map(({ request }) => request)
  const [first] = requests
  if (!first) return undefined
  const repeated = [
    ...new Map(writes.flatMap((each) => repeatsOf(each, record)).map((each) => [JSON.stringify(each), each])).values(),
  ]
  const copies = new Set(writes.flatMap(({ digest }) => sender.idsOf(digest)))
  const repeats = repeated.length > 0 ? repeated : record.all.filter(({ id }) => copies.has(id))
  const permits = repeated.length > 0 ? undefined : permissions.permitsFor(requests, step)
  const reasons = [
    repeats.length > 0 && 'This may have been sent already, so it may be done twice.',
    reasonFor(Stake.options.find((stake) => requests.some((each) => each.stake === stake))),
    step.isMarked && MARKED,
    step.isHealed && 'The target has changed, and a model chose this one.',
    step.taught &&
      !step.isMarked &&
      !step.isHealed &&
      repeated.length === 0 &&
      'This step did not send this when it was taught.',
  ]
  return {
    step: step.step,
    action: step.action,
    sentence: step.sentence,
    reason: reasons.filter(Boolean).join(' '),
    box: step.box,
    values: requests.flatMap(({ values }) => values.filter(({ isFolded }) => !isFolded)),
    writes: requests,
    repeats: repeats.length > 0 ? repeats : undefined,
    permits,
    always: permits
      ? { control: step.control || step.sentence, origin: originOf(first.page), routine: step.routine }
      : null,
  }
}
