import { ActionError, unlessGone } from '#main/browser/errors'
import { click, hover } from '#main/browser/input/pointer'
import { locate } from '#main/browser/locate'
import { Target } from '#shared/model/actions'
import { stakesOfControl } from '../control.ts'
import { defineAction } from '../definition.ts'

export const like = defineAction({
  type: 'like',
  description: 'Switch a toggle on (like, star, follow), and leave one that is already on alone.',
  fields: Target,
  target: 'required',
  changes: 'page',
  sentence: (_, { label }) => `Switch on ${label}`,
  stakes: (_, toggle) => stakesOfControl(toggle),
  async perform(turn, _, toggle) {
    const { document, id } = toggle
    if ((await turn.ask(document, 'toggleState', id)).on)
      return { report: 'It was on already, and was left alone.', wasSoAlready: true }
    // Hovering changes many a toggle's looks, which must not pass for the click's effect.
    await hover(turn, toggle)
    const { point } = await toggle.aim()
    const before = await turn.ask(document, 'toggleState', id)
    await click(turn, toggle)
    await turn.settle()

    // Pages often answer by putting a new toggle in the old one's place.
    const after =
      (await turn.ask(document, 'toggleState', id).catch(unlessGone)) ??
      (await locate(turn, { coordinates: point }).then(
        (heir) => heir && turn.ask(heir.document, 'toggleState', heir.id),
      ))
    if (after?.on) return 'It is now on.'
    if (after && !after.isDeclared && after.looks !== before.looks)
      return 'It changed, though it does not say whether it is on. Check the page.'
    throw new ActionError(`The click was sent, but ${toggle.label} did not switch on.`)
  },
  replay: { isIdempotent: true },
  playwright: (_, code) => [`await setSwitch(${code.target}, true)`],
})
