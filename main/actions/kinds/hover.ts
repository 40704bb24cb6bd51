import * as pointer from '#main/browser/input/pointer'
import { Target } from '#shared/model/actions'
import { defineAction } from '../definition.ts'

export const hover = defineAction({
  type: 'hover',
  description: 'Rest the pointer on the target, to open a menu or a tooltip.',
  fields: Target,
  target: 'required',
  changes: 'view',
  category: 'movement',
  sentence: (_, { label }) => `Hover over ${label}`,
  perform: (turn, _, target) => pointer.hover(turn, target),
  replay: { isIdempotent: true },
  playwright: ({ target }, code) => [`await ${code.target}.hover(${code.options({ position: target?.point })})`],
})
