import { json } from 'node:stream/consumers'
import type { Action } from '#shared/model/actions'
import type { Step } from '../sites/task.ts'
import { listen } from './pages.ts'

function actionFor({ action }: Step, observation: string, known: Record<string, string>): Action {
  const filled = JSON.stringify(action).replace(/\{\{(\w+)\}\}/g, (whole, name: string) => known[name] ?? whole)
  const { on, ...fields } = JSON.parse(filled) as Action & { on?: string }
  if (on === undefined) return fields
  const ref = observation
    .split('\n')
    .map((line) => line.includes(on) && /\[ref=(\w+)\]/.exec(line)?.[1])
    .find(Boolean)
  return ref ? { ...fields, ref } : { type: 'fail', reason: `Nothing shown is ${on}.` }
}

/** A decide endpoint that takes these steps in order, and gives up at the first that fails. */
export async function serveDecider(steps: Step[], known: Record<string, string> = {}) {
  let index = 0
  const decide = ({ observation, error }: { observation: string; error: string | null }): Action => {
    if (process.env.BENCH_TRACE) console.error(`--- before step ${index + 1}\n${observation}`)
    const step = steps[index++]
    if (error) return { type: 'fail', reason: `Step ${index - 1}: ${error}` }
    return step ? actionFor(step, observation, known) : { type: 'complete' }
  }
  const { server, origin: baseUrl } = await listen((request, response) => {
    void json(request).then((body) =>
      response.end(JSON.stringify({ action: decide(body as Parameters<typeof decide>[0]) })),
    )
  })
  return { server, decider: { kind: 'endpoint', baseUrl } as const }
}
