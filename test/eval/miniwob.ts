import { readFile } from 'node:fs/promises'
import { strFromU8, unzipSync, type Unzipped } from 'fflate'
import { Hono } from 'hono'
import { getMimeType } from 'hono/utils/mime'
import { z } from 'zod'
import { seeded } from '#test/support/random'
import type { Wheelhouse } from '../bench/wheelhouse.ts'
import type { Episode, Scene } from './episode.ts'
import { serve } from './serve.ts'

const TYPES = 30

/**
 * Runs after the page's own `onload`. The page takes a reward only while `EP_TIMER` is set, so the timer is cleared and
 * its id left. Reports are synchronous, so that the server has them before the action that caused them is over.
 */
const starter = (seed: number) => `<script>
addEventListener('load', () => {
  function report(path, value) {
    const request = new XMLHttpRequest()
    request.open('POST', path, false)
    request.send(JSON.stringify(value))
  }
  Math.seedrandom(${seed})
  core.startEpisodeReal()
  clearTimeout(core.EP_TIMER)
  core.clearTimer()
  core.hideDisplay()
  document.getElementById('click-canvas').style.display = 'none'
  document.body.removeEventListener('click', core.canvasDrawClick)
  core.startEpisode = core.updateDisplay = () => {}
  const endEpisode = core.endEpisode
  core.endEpisode = (...given) => {
    endEpisode(...given)
    report('/reward', WOB_RAW_REWARD_GLOBAL)
  }
  const said = core.getUtterance()
  report('/utterance', said.utterance ?? said)
})
</script>`

async function readWheel() {
  const wheel = process.env.MINIWOB_WHEEL
  if (!wheel) throw new Error('Set MINIWOB_WHEEL to the file that `pip download --no-deps miniwob==1.1.0` fetches.')
  return unzipSync(await readFile(wheel))
}

async function setUp(wheelhouse: Wheelhouse, files: Unzipped, type: string, seed: number): Promise<Scene> {
  const path = `/miniwob/${type}.html`
  const utterances = new Set<string>()
  let reward: number | undefined
  const { origin, close } = await serve(
    new Hono()
      .post('/utterance', async (c) => {
        utterances.add(z.string().parse(await c.req.json()))
        return c.body(null, 204)
      })
      // Only the first ending counts, so a reload is no second try.
      .post('/reward', async (c) => {
        reward ??= z
          .number()
          .catch(0)
          .parse(await c.req.json())
        return c.body(null, 204)
      })
      .get(path, (c) => c.html(strFromU8(files[`miniwob/html${path}`]!) + starter(seed)))
      .get('*', (c) => {
        const file = !c.req.path.endsWith('.html') && files[`miniwob/html${c.req.path}`]
        return file ? c.body(file, 200, { 'content-type': getMimeType(c.req.path) ?? 'text/plain' }) : c.notFound()
      }),
  )

  // A run needs its goal before it opens the page, so the page is loaded once beforehand, with the same seed.
  await (await wheelhouse.open(origin + path)).close()
  const [goal] = utterances
  if (!goal) throw new Error(`${type} gave no utterance.`)
  reward = undefined
  return {
    goal,
    url: origin + path,
    endsItself: true,
    failure() {
      if (utterances.size > 1) return 'The page set another task when it was loaded again.'
      if (reward === undefined) return 'The episode did not end.'
      return reward > 0 ? undefined : `The reward was ${reward}.`
    },
    close,
  }
}

/** Drawn from every type that the package registers, but for FlightWoB, whose pages lie elsewhere. */
export async function miniwobEpisodes(seed: number): Promise<Episode[]> {
  const files = await readWheel()
  const types = [...strFromU8(files['miniwob/registration.py']!).matchAll(/id="miniwob\/(.+)-v1"/g)]
    .map(([, type]) => type!)
    .filter((type) => `miniwob/html/miniwob/${type}.html` in files)
  const random = seeded(seed)
  return random
    .shuffle(types.sort())
    .slice(0, TYPES)
    .map((name) => {
      const episodeSeed = random.seed()
      return { suite: 'miniwob', name, setUp: (wheelhouse) => setUp(wheelhouse, files, name, episodeSeed) }
    })
}
