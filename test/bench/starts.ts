import { setTimeout as delay } from 'node:timers/promises'
import type { PersonInput } from '#shared/model/view'
import { interleave, timed } from './measure.ts'
import { floor } from './steps.ts'
import type { Wheelhouse } from './wheelhouse.ts'

const START_ROUNDS = 7
const TYPING_MS = 1000

export function measureStarts(wheelhouse: Wheelhouse, url: string) {
  async function untilObserved(open: () => Promise<{ close(): Promise<unknown> }>) {
    let opened: Awaited<ReturnType<typeof open>> | undefined
    const ms = await timed(async () => (opened = await open()))
    await opened?.close()
    return ms
  }
  const ours = () => untilObserved(() => wheelhouse.open(url))
  return interleave(
    {
      cold: () => untilObserved(() => floor(url)),
      // As in the window, which warms the browser when the operator begins to type a goal.
      typed: () =>
        wheelhouse.client
          .call('browser.warm', {})
          .then(() => delay(TYPING_MS))
          .then(ours),
      again: () => delay(TYPING_MS).then(ours),
    },
    START_ROUNDS,
  )
}

/** From asking for control while the decider is thinking, until the page has had the person's first key. */
export async function measureTakeover({ client, open }: Wheelhouse, url: string) {
  const run = await open(url)
  const { runId } = run
  const key: PersonInput = { kind: 'key', key: 'a', code: 'KeyA', keyCode: 65, modifiers: [], down: true }
  const { ms } = await interleave({
    async ms() {
      const ms = await timed(async () => {
        await client.call('runs.takeControl', { runId })
        await client.call('view.input', { runId, input: key })
      })
      await Promise.all([run.act(), client.call('runs.handBack', { runId })])
      return ms
    },
  })
  await run.close()
  return ms
}
