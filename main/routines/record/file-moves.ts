/** What an agent's run shows of its files only as a whole: which move brought each, and what it used of a PDF that it read. */

import { z } from 'zod'
import { isIn } from '#main/actions/traits'
import { isFigure } from '#main/pdf/figures'
import { LabelledValue, nameForLabel } from '#shared/model/pdfs'
import type { Move } from '#shared/model/recordings'
import type { RunEvent } from '#shared/model/runs/events'
import { numbersIn, plainFigure } from '#shared/text/numbers'
import { holdsWords } from '../inputs/occurrences.ts'
import { isDistinctive } from './meaning/sources.ts'

type Outcome = Extract<RunEvent, { type: 'outcome' }>

/** A slow download comes while the agent waits or thinks, and is the doing of its last action on the page. */
function withDownloads(given: RunEvent[]): RunEvent[] {
  const events = [...given]
  const canDownload = ({ action }: Pick<Move, 'action'>): boolean =>
    !isIn(action, 'wait', 'lookup', 'verdict', 'movement') && !/^(read_pdf|extract)$/.test(action.type)
  let cause: number | undefined
  for (const event of given) {
    if (event.type === 'intent' && canDownload(event)) cause = event.step
    if (event.type === 'handed_back') cause = undefined
    if (event.type !== 'download') continue
    const index = events.findIndex((each) => each.type === 'outcome' && each.step === cause)
    const outcome = events[index]
    if (outcome?.type !== 'outcome' || !outcome.move) continue
    const { move } = outcome
    const downloads = [...(move.downloads ?? []), event.download.name]
    events[index] = { ...outcome, move: { ...move, downloads, expects: { ...move.expects, download: true } } }
  }
  return events
}

const ValueInFile = LabelledValue.extend({ file: z.string() })
type ValueInFile = z.infer<typeof ValueInFile>

function valuesReadIn(event: RunEvent): ValueInFile[] {
  const move = event.type === 'outcome' ? event.move : undefined
  return (move?.action.type === 'read' && z.array(ValueInFile).safeParse(move.read).data) || []
}

function isUsedIn(text: string, value: string): boolean {
  if (!isDistinctive(value)) return false
  if (holdsWords(text, value)) return true
  const [number, other] = isFigure(value) ? numbersIn(plainFigure(value)) : []
  return number !== undefined && !other && numbersIn(text).some((each) => Number(each) === Number(number))
}

/** Of the labels that have one value, the one that the goal or the field names. Failing that the last, as a sum comes last. */
function likeliest(values: ValueInFile[], words: string): ValueInFile | undefined {
  const named = values.filter(({ label }) => holdsWords(words.toLowerCase(), label.toLowerCase()))
  return named.toSorted((a, b) => a.label.length - b.label.length).at(-1) ?? values.at(-1)
}

/** In place of reading a whole PDF, a `read_pdf` for each of its values that the agent went on to enter or to report. */
function readsOfUsedValues(outcome: Outcome, later: RunEvent[], goal: string): Outcome[] {
  const { move } = outcome
  const values = valuesReadIn(outcome)
  if (!move || values.length === 0) return [outcome]
  // From the next reading of a PDF on, a value most likely comes from that. The answer speaks of them all.
  const end = later.findIndex((event) => valuesReadIn(event).length > 0)
  const isAnswer = (event: RunEvent): boolean => event.type === 'intent' && event.action.type === 'complete'
  const uses = later
    .filter((event, at) => end < 0 || at < end || isAnswer(event))
    .flatMap((event) => {
      const text = event.type === 'intent' && (event.action.text ?? event.action.option ?? event.action.result)
      return event.type === 'intent' && typeof text === 'string' ? { text, words: `${goal} ${event.sentence}` } : []
    })
  const used = new Set(
    uses.flatMap(({ text, words }) => {
      const fitting = values.filter(({ value }) => isUsedIn(text, value))
      return fitting.flatMap(
        ({ value }) =>
          likeliest(
            fitting.filter((each) => plainFigure(each.value) === plainFigure(value)),
            words,
          ) ?? [],
      )
    }),
  )
  const names = new Set<string>()
  const reads = Array.from(used, ({ value, ...label }): Outcome => {
    let as = nameForLabel(label.label)
    for (let number = 2; names.has(as); number++) as = `${nameForLabel(label.label)}_${number}`
    names.add(as)
    return {
      ...outcome,
      move: {
        ...move,
        id: `step-${outcome.step}-${as}`.slice(0, 64),
        action: { type: 'read_pdf', as, ...label },
        read: value,
      },
    }
  })
  return reads.length > 0 ? reads : [outcome]
}

export function withFileMoves(given: RunEvent[], goal: string): RunEvent[] {
  return withDownloads(given).flatMap((event, index, events): RunEvent[] =>
    event.type === 'outcome' ? readsOfUsedValues(event, events.slice(index + 1), goal) : [event],
  )
}
