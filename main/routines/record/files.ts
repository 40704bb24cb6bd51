/** Ties the steps that read or upload a download to the step that downloads it. Its name is another tomorrow. */

import { isFigure } from '#main/pdf/figures'
import type { Move } from '#shared/model/recordings'
import { allSteps, mapSteps, type Step, valuesGivenBy } from '#shared/model/steps'
import type { ActionStep } from '#shared/model/steps/action'
import { ReadPdfStep } from '#shared/model/steps/read-pdf'
import { findNamed } from '#shared/text/names'
import { newStepId } from './distil.ts'

/** The step that has brought a file, and the one that was added after it to keep that. */
interface Origin {
  step: ActionStep
  names: string[]
  keeper?: Step & { kind: 'keep_file' }
}

/** `moves` have the ids of the steps that were made of them. */
export function withDownloadLinks(steps: Step[], moves: Move[]): Step[] {
  const movesById = new Map(moves.map((move) => [move.id, move]))
  const taken = steps.flatMap(valuesGivenBy)
  const origins: Origin[] = []
  const revised = new Map<string, Step[]>()

  function referenceTo(name: string): string {
    const origin = origins.findLast(({ names }) => names.includes(name))
    // Of several files that came at once, nothing would tell this one from the others.
    if (origin?.names.length !== 1) return name
    const keeper = origin.keeper ?? { kind: 'keep_file', id: newStepId(), stays: true }
    let as = keeper.as ?? 'download'
    for (let number = 2; !keeper.as && findNamed(taken, as); number++) as = `download_${number}`
    taken.push({ name: as })
    const { step } = origin
    if (origin.keeper) revised.set(keeper.id, [{ ...keeper, as }])
    else revised.set(step.id, [step, { ...keeper, as }])
    if (!keeper.as) origin.keeper = { ...keeper, as }
    return `{{${as}}}`
  }

  for (const step of allSteps(steps)) {
    const latest = origins.at(-1)
    if (step.kind === 'keep_file' && step.file === undefined && latest) latest.keeper ??= step
    if (step.kind !== 'action') continue
    const { action, id } = step
    const { downloads: names = [], read } = movesById.get(id) ?? {}
    if (action.type === 'read_pdf') {
      const hasDigits = (typeof read === 'string' && isFigure(read)) || undefined
      const isLatest = !latest || latest.names.some((name) => name === action.file)
      const file = typeof action.file !== 'string' || isLatest ? undefined : referenceTo(action.file)
      revised.set(id, [ReadPdfStep.parse({ ...action, kind: 'read_pdf', id, file, hasDigits })])
    }
    const own = Array.isArray(action.files)
      ? { ...step, action: { ...action, files: action.files.map(String).map(referenceTo) } }
      : step
    if (own !== step) revised.set(id, [own])
    if (names.length > 0) origins.push({ step: own, names })
  }
  return mapSteps(steps, (step) => revised.get(step.id) ?? step)
}
