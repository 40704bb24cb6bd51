import { z } from 'zod'
import { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import { click } from '#main/browser/input/pointer'
import { shownDocuments } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { Target } from '#shared/model/actions'
import { stakesOfControl } from '../control.ts'
import { defineAction } from '../definition.ts'

const DEFAULT_SECONDS = 0.5
/** Media that has not moved for this long is not going to. */
const STALL_MS = 5000

const isMedia = ({ facts }: PageElement): boolean => /^(video|audio|iframe)$/.test(facts.tag)

async function mediaFor(turn: Turn, target: PageElement | null): Promise<PageElement | null> {
  const own = target && (await turn.ask(target.document, 'mediaFor', target.id))
  if (target && own !== null && target.facts.role !== 'iframe') return target.sibling(own)
  for (const document of await shownDocuments(turn)) {
    const isInTarget = document.holder?.document === target?.document && document.holder?.id === target?.id
    const id = target?.facts.role === 'iframe' && !isInTarget ? null : await turn.ask(document, 'mediaFor', null)
    if (id !== null) return PageElement.at(turn, { document, id })
  }
  return null
}

export const play = defineAction({
  type: 'play',
  description:
    "Start a video or sound and check that it advances, for seconds if given. The target is the media or its play button; with none, the page's main media.",
  fields: Target.extend({ seconds: z.number().positive().max(600).optional() }),
  target: 'optional',
  changes: 'page',
  sentence: (_, target) => `Play ${target?.label ?? "the page's media"}`,
  stakes: (_, target) => (target && !isMedia(target) ? stakesOfControl(target) : {}),
  async perform(turn, { seconds = DEFAULT_SECONDS }, target) {
    let media = await mediaFor(turn, target)
    const isPlaying = media !== null && !(await turn.ask(media.document, 'mediaState', media.id)).paused
    // A play button may be what creates the player.
    if (target && !isPlaying && !isMedia(target)) {
      await click(turn, target)
      await turn.settle()
      media = await mediaFor(turn, target).catch(() => mediaFor(turn, null))
    }
    if (!media) throw new ActionError('There is no video or sound here.')
    const { document, id } = media
    await turn.tell(document, 'startMedia', id)

    let played = 0
    let last = { time: (await turn.ask(document, 'mediaState', id)).time, at: performance.now() }
    return turn.keepLooking(async () => {
      const { time, ended, error, paused } = await turn.ask(document, 'mediaState', id)
      if (error) throw new ActionError(`It does not play: ${error}.`)
      if (time !== last.time) {
        played += Math.max(0, time - last.time)
        last = { time, at: performance.now() }
      }
      if (ended && played > 0) return `It played to its end, at ${time.toFixed(1)} s.`
      if (performance.now() - last.at > STALL_MS)
        throw new ActionError(`It does not advance: it is ${paused ? 'paused' : 'stuck'} at ${time.toFixed(1)} s.`)
      return played >= seconds && `It is playing, and has advanced ${played.toFixed(1)} s.`
    })
  },
  replay: { isIdempotent: true },
  playwright: (_, { target }) => [`await play(page${target ? `, ${target}` : ''})`],
})
