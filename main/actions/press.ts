import { z } from 'zod'
import type { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import * as keyboard from '#main/browser/keyboard'
import { focusedElement } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import type { Activation } from '#main/policy/activation'
import { consequenceOf } from '#main/policy/consequences'
import { gravest, reachedBy } from './activation.ts'
import { defineAction } from './definition.ts'

const MOVES = /^(Tab|Arrow\w+|Page\w+|Home|End|Escape)$/

function isPaste(chord: string): boolean {
  const { key, modifiers } = keyboard.strokeOf(chord)
  if (key === 'Insert') return modifiers.includes('Shift')
  return key === 'v' && (modifiers.includes('Control') || modifiers.includes('Meta'))
}

async function activatedByKey(
  turn: Turn,
  focused: PageElement | null,
  chord: string,
  times: number,
): Promise<Activation | undefined> {
  return focused
    ? gravest(await reachedBy(turn, focused, { kind: 'key', ...keyboard.strokeOf(chord), times }))
    : undefined
}

/** Which consequence the key has, and where. Undefined when it has none. */
async function stakeAt(turn: Turn, focused: PageElement | null, chord: string): Promise<string | undefined> {
  const activation = await activatedByKey(turn, focused, chord, 1)
  const consequence = activation && consequenceOf(activation)
  return consequence && `${focused?.ref} ${activation.control} ${consequence}`
}

export const press = defineAction({
  type: 'press',
  description: 'Press a key or a chord where the focus is: Enter, Escape, ArrowDown, Control+a.',
  fields: z.object({ key: z.string().min(1).max(60), times: z.int().min(1).max(200).optional() }),
  target: 'focus',
  changes: 'page',
  sentence: ({ key, times = 1 }) =>
    `Press ${keyboard.keysOf(key).join('+').replace('ControlOrMeta', 'Control')}${times > 1 ? ` ${times} times` : ''}`,
  async stakes({ key, times = 1 }, focused, turn) {
    return { activates: await activatedByKey(turn, focused, key, times), times, pastes: isPaste(key) }
  },
  async perform(turn, { key, times = 1 }, focused) {
    const stroke = keyboard.strokeOf(key)
    if (times === 1 || MOVES.test(stroke.key)) return keyboard.press(turn, key, times)
    const judged = await stakeAt(turn, focused, key)
    for (let count = 1; ; count++) {
      await keyboard.press(turn, key)
      if (count === times) return
      // A press may move the focus, to the OK of a dialog for one, and the policy has judged only the first.
      if (/^(Enter|Space)$/.test(stroke.key)) await turn.settle()
      const now = await focusedElement(turn)
      const next = await stakeAt(turn, now, key)
      if (next !== undefined && next !== judged)
        throw new ActionError(
          `It was pressed ${count} of ${times} times. The next press would set off ${now?.label}, so make it a step of its own.`,
        )
    }
  },
})
