import { z } from 'zod'
import { PageElement } from '#main/browser/element'
import { ActionError, unlessGone } from '#main/browser/errors'
import * as pointer from '#main/browser/input/pointer'
import { MouseButton, Target } from '#shared/model/actions'
import { stakesOfControl } from '../control.ts'
import { defineAction } from '../definition.ts'

export const click = defineAction({
  type: 'click',
  description: 'Click the target, scrolling to it first if need be.',
  fields: Target.extend({ button: MouseButton.optional(), clicks: z.int().min(1).max(3).optional() }),
  target: 'required',
  changes: 'page',
  category: 'click',
  sentence: ({ button, clicks }, { label }) =>
    `${button === 'right' ? 'Right-click' : clicks === 2 ? 'Double-click' : clicks === 3 ? 'Triple-click' : 'Click'} ${label}`,
  stakes({ button }, target) {
    if (button === 'right') return {}
    // On Linux the middle button pastes, also into a field that lies in or around the target.
    const pastes = button === 'middle' && (target.facts.isField || target.facts.role !== 'link')
    return { ...stakesOfControl(target), pastes }
  },
  async perform(turn, { button = 'left', clicks = 1 }, target) {
    const { facts } = target
    // The list that this would open is drawn outside the page, where it would swallow the next keys.
    if (facts.tag === 'select' && facts.role === 'combobox' && !facts.disabled) {
      await target.aim()
      await turn.tell(target.document, 'focus', target.id)
      return 'It has the focus. Choose one of its options with select.'
    }
    if (!(await pointer.click(turn, target, { button, clicks })))
      return 'It moved away while the button was down. If nothing came of the click, click it again.'
    if (facts.on === null || button !== 'left' || clicks !== 1) return undefined

    await turn.settle()
    const now = (await PageElement.at(turn, target).catch(unlessGone))?.facts.on ?? null
    const wasUndone = now === facts.on && facts.tag === 'input' && !(facts.role === 'radio' && now)
    if (wasUndone) throw new ActionError(`The click was sent, but the page left ${target.label} ${now ? 'on' : 'off'}.`)
    return now === null ? undefined : `It is now ${now ? 'on' : 'off'}.`
  },
  replay: { submits: () => true },
  playwright({ action, target, expects }, code) {
    if (expects.on !== undefined) return [`await setSwitch(${code.target}, ${expects.on})`]
    const options = code.options({ button: action.button, clickCount: action.clicks, position: target?.point })
    return [`await ${code.target}.click(${options})`]
  },
})
