import { problemOfFormat, tidyFormat } from '#main/values/date-formats'
import type { SetStep } from '#shared/model/steps/set'
import { textOf, type Value } from '#shared/model/values'
import { findNamed, foldName } from '#shared/text/names'
import { numberWith, padded, plainFigure } from '#shared/text/numbers'
import { literal } from '../export/playwright/expressions.ts'
import { inputValues, readValue, textToRead } from '../inputs/values.ts'
import type { Frame } from '../interpreter/position.ts'
import { isHidden, Scope, unlessLost } from '../interpreter/scope.ts'
import { instantTask, Lost } from '../interpreter/task.ts'
import { namesIn } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'

function evaluate(
  { as, value: template, type, format, decimal }: SetStep,
  { scope, clock }: Pick<Frame, 'scope' | 'clock'>,
): Value {
  if (type === 'text') return scope.fill(template)
  const value = scope.evaluate(template)
  if (type === undefined || (type === 'list' && Array.isArray(value))) return value
  const text = textOf(value) ?? scope.fill(template)
  if (type === 'list') return text.split('\n').flatMap((line) => line.trim() || [])

  // The decimal sign settles what 1,234 means.
  const settled = type === 'number' && typeof value === 'string' && decimal && numberWith(decimal, plainFigure(text))
  const like = { name: as, type, format, decimal, default: null }
  const reading = readValue(like, settled ? padded(settled) : (textToRead(value, type) ?? text), clock)
  if ('problem' in reading) throw new Lost(reading.problem)
  return inputValues([like], { [as]: reading.value })[as] ?? reading.value
}

export const set: StepDefinition<SetStep> = {
  rewrite: (step, { text }) => changed(step, ['value'], text),
  problems(step, { parameters, holders }) {
    const { as, value, type, format } = step
    if (findNamed(parameters, as)) return [`"${as}" is an input, which no step can change. Choose another name.`]
    if (holders.some((each) => each.kind === 'for_each' && foldName(each.as) === foldName(as)))
      return [`"${as}" is the item, which no step can change. Choose another name.`]
    const problem = type === 'date' && format && problemOfFormat(format)
    if (problem) return [problem]
    if (namesIn(value).length > 0) return []
    try {
      evaluate(step, { scope: new Scope({}), clock: { now: new Date() } })
      return []
    } catch (error) {
      if (error instanceof Lost) return [error.message]
      throw error
    }
  },

  task: (step, stage) =>
    instantTask(() => stage.note({ type: 'value', ...stage.place, name: step.as, value: evaluate(step, stage.frame) })),
  after(step, { frame, findings }) {
    const value = findings.value?.value
    // What the journal hides may have come from a secret input, which a resumed run still has.
    const again = value !== undefined && isHidden(value) ? unlessLost(() => evaluate(step, frame)) : undefined
    frame.scope.set(step.as, again ?? value)
  },
  page: () => 'unused',

  playwright({ as, value, type, format = 'yyyy-MM-dd', decimal }, { write }) {
    const code = {
      any: () => write.value(value),
      text: () => write.text(value),
      list: () => `listOf(${write.value(value)})`,
      number: () => `numberIn(${literal(decimal ?? null)}, ${write.text(value)})`,
      date: () => `dateIn(${literal(tidyFormat(format))}, ${write.text(value)})`,
    }
    if (type === 'date') write.noteDate(as)
    return [`keep(scopes, ${literal(as)}, ${code[type ?? 'any']()})`]
  },
}
