import { placeholdersIn } from '#main/secrets/placeholders'
import { childrenOf, kindOfStep, type Step } from '#shared/model/steps'
import { textOf } from '#shared/model/values'
import { findNamed } from '#shared/text/names'
import { textsOfStep } from '../rewrite.ts'
import { definitionOfStep } from '../steps/registry.ts'
import { fillText, namesIn, type Values } from '../templates.ts'
import { calledRoutineOf, type Frame } from './position.ts'
import { Lost } from './task.ts'

/** The texts that a step's templates stand for. Throws `Lost` if a value is missing, hidden, or would call up a secret. */
export function valuesOfStep(step: Step, frame: Frame): Values {
  const { scope, procedure } = frame
  // A step that takes the steps that it holds by itself needs their values too.
  const inner = definitionOfStep(step).runs ? [] : childrenOf(step)
  const ofItem = definitionOfStep(step).textsOfItem?.(step) ?? []
  const texts = [step, ...inner].flatMap(textsOfStep).filter((text) => !ofItem.includes(text))
  const givenInside = inner.length > 0 ? (kindOfStep(step).givesInside?.(step) ?? []) : []
  const references = texts.flatMap(namesIn).filter((name) => !findNamed(givenInside, name))
  const values = { ...scope.allTexts(), ...scope.texts(references) }

  // Only the operator's own inputs may help to spell a secret's name. What another routine passes on may come from a page.
  const inputs = calledRoutineOf(frame) ? [] : procedure.parameters
  const trusted = Object.fromEntries(inputs.map(({ name }) => [name, textOf(scope.value(name)) ?? '']))
  for (const text of texts) {
    const meant = placeholdersIn(fillText(text, trusted)).map((each) => each.text)
    const found = placeholdersIn(fillText(text, values))
    if (found.length > meant.length || found.some((each) => !meant.includes(each.text)))
      throw new Lost('A value that it uses holds a {{secret:…}}. Only a step can refer to a secret.')
  }
  return values
}
