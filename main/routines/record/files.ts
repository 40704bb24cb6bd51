/** Ties the steps that read or upload a download to the step that downloads it. Its name is another tomorrow. */

import { isFigure } from '#main/pdf/figures'
import type { Move } from '#shared/model/recordings'
import { allSteps, mapSteps, type Step, valuesGivenBy } from '#shared/model/steps'
import type { KeepFileStep } from '#shared/model/steps/keep-file'
import { ReadPdfStep } from '#shared/model/steps/read-pdf'
import { findNamed } from '#shared/text/names'
import { newStepId } from './distil.ts'

/** The files that one step has brought. */
interface Arrival {
  names: string[]
  /** The id of that step, or of the last that reads the file straight after it. A name may use what those have read. */
  lastId: string
  keeper?: KeepFileStep
  /** No step of the person's keeps it, so the keeper goes after `lastId`. */
  isAdded?: boolean
}

/** `moves` have the ids of the steps that were made of them. */
export function withDownloadLinks(steps: Step[], moves: Move[]): Step[] {
  const movesById = new Map(moves.map((move) => [move.id, move]))
  const taken = steps.flatMap(valuesGivenBy)
  const arrivals: Arrival[] = []

  function freeName(number = 1): string {
    const name = number === 1 ? 'download' : `download_${number}`
    if (findNamed(taken, name)) return freeName(number + 1)
    taken.push({ name })
    return name
  }

  function referenceTo(name: string): string {
    const arrival = arrivals.findLast(({ names }) => names.includes(name))
    // Of several files that came at once, nothing would tell this one from the others.
    if (arrival?.names.length !== 1) return name
    arrival.isAdded ??= !arrival.keeper
    const keeper = arrival.keeper ?? { kind: 'keep_file', id: newStepId(), stays: true }
    arrival.keeper = { ...keeper, as: keeper.as ?? freeName() }
    return `{{${arrival.keeper.as}}}`
  }

  function linked(step: Step): Step {
    if (step.kind !== 'action') return step
    const { action, id } = step
    if (Array.isArray(action.files))
      return { ...step, action: { ...action, files: action.files.map(String).map(referenceTo) } }
    if (action.type !== 'read_pdf') return step
    const isLatest = arrivals.at(-1)?.names.some((name) => name === action.file) ?? true
    const file = typeof action.file !== 'string' || isLatest ? undefined : referenceTo(action.file)
    const read = movesById.get(id)?.read
    const hasDigits = (typeof read === 'string' && isFigure(read)) || undefined
    return ReadPdfStep.parse({ ...action, kind: 'read_pdf', id, file, hasDigits })
  }

  const revised = new Map<string, Step>()
  let previousId: string | undefined
  for (const given of allSteps(steps)) {
    const step = linked(given)
    if (step !== given) revised.set(step.id, step)
    const latest = arrivals.at(-1)
    if (latest && step.kind === 'keep_file' && step.file === undefined) latest.keeper ??= step
    if (latest && step.kind === 'read_pdf' && latest.lastId === previousId) latest.lastId = step.id
    const names = movesById.get(step.id)?.downloads
    if (names) arrivals.push({ names: [...new Set(names)], lastId: step.id })
    previousId = step.id
  }
  return mapSteps(steps, (step) => [
    arrivals.find(({ keeper }) => keeper?.id === step.id)?.keeper ?? revised.get(step.id) ?? step,
    ...arrivals.flatMap(({ keeper, isAdded, lastId }) => (keeper && isAdded && lastId === step.id ? keeper : [])),
  ])
}
