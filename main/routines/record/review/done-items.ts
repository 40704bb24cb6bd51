/** The row that the person did while recording. A run that took it for new would make their change a second time. */

import type { Caution } from '#shared/commands/recordings'
import type { Procedure } from '#shared/model/routines'
import { allSteps, pathTo, stepsOfKind } from '#shared/model/steps'
import type { ForEachStep } from '#shared/model/steps/for-each'
import type { Value } from '#shared/model/values'
import { quote } from '#shared/text/quote'
import type { Memory } from '../../filing/memory.ts'
import { labelsOf } from '../../filing/pick-items.ts'
import { memoOfItem } from '../../filing/recall.ts'
import { Scope, unlessLost } from '../../interpreter/scope.ts'
import type { StoredRecording } from '../recordings/recording-file.ts'
import { stepsShown } from '../showing/shown-steps.ts'

interface DoneItem {
  loop: ForEachStep
  subject: string
  label: string
  /** The labels of the items of the loops around it. */
  within: string[]
  /** Absent where the item cannot count as done. */
  key: Value | undefined
}

const changesSite = ({ steps }: ForEachStep): boolean =>
  stepsOfKind(steps, 'action').some(({ writes }) => writes?.some(({ optional }) => !optional))

/** The item that each loop was shown for, by the loop's id. */
export function itemsShownIn({ moves, leftOut, values, addedItems }: StoredRecording): Record<string, Value> {
  const kept = moves.filter(({ id }) => !leftOut.includes(id))
  return { ...addedItems, ...Object.fromEntries(stepsShown(kept, values).items) }
}

function doneItemsOf(recording: StoredRecording, { steps, parameters }: Procedure): DoneItem[] {
  const { values = {} } = recording
  const items = itemsShownIn(recording)
  // The item of a loop that was there before is among the values with which the recording began.
  function labelOf({ id, as }: ForEachStep): string[] {
    const item = items[id] ?? values[as]
    return labelsOf(item === undefined ? [] : [item])
  }
  const defaults = Object.fromEntries(parameters.map(({ name, default: value }) => [name, value ?? '']))
  const inputs = new Scope({ ...defaults, ...values })
  return stepsOfKind(steps, 'for_each').flatMap((loop) => {
    const [subject, item] = [loop.onlyNew?.key, items[loop.id]]
    if (subject === undefined || item === undefined || !changesSite(loop)) return []
    const outer = pathTo(steps, loop.id).flatMap((step) => (step.kind === 'for_each' && step !== loop ? step : []))
    // Of a loop inside it, only one item was done.
    const isWhole = stepsOfKind(loop.steps, 'for_each').length === 0
    const key = isWhole ? unlessLost(() => new Scope({ [loop.as]: item }, inputs).evaluate(subject)) : undefined
    return { loop, subject, key, label: labelOf(loop).join(), within: outer.flatMap(labelOf) }
  })
}

export function cautionsOfDoneItems(recording: StoredRecording, procedure: Procedure): Caution[] {
  return doneItemsOf(recording, procedure).map(({ loop, label, key }) => {
    if (key === undefined)
      return {
        title: `${quote(label)} will be done again`,
        text: 'You did it while recording, but the first run takes it for new. Undo your change on the site first.',
      }
    const files = allSteps(loop.steps).some(({ kind }) => kind === 'write' || kind === 'keep_file')
    return {
      title: `${quote(label)} counts as done`,
      text: `You did it while recording, so runs leave it out.${files ? ' Nothing was filed for it, so do that by hand.' : ''}`,
    }
  })
}

export async function rememberDoneItems(
  memory: Memory,
  runId: string,
  recording: StoredRecording,
  procedure: Procedure,
): Promise<void> {
  const { environment = null } = recording
  const stepIds = allSteps(procedure.steps).map(({ id }) => id)
  for (const { loop, subject, key, within } of doneItemsOf(recording, procedure)) {
    if (key === undefined) continue
    const topic = await memory.topicFor({ kind: 'items', subject, stepId: loop.id, environment }, stepIds)
    await memory.remember([memoOfItem(topic, key, within)], { runId, at: recording.createdAt })
  }
}
