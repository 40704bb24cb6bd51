import { json } from 'node:stream/consumers'
import type { Action } from '#shared/model/actions'
import { serveSite } from './site.ts'

export interface DecideRequest {
  session_id: string
  task_id: string
  goal: string
  current_url: string
  screenshot_base64: string | null
  observation: string
  previous_actions: Action[]
  error: string | null
  /** From the operator, oldest first. */
  messages: string[]
  files: string[]
}

/** A string is sent as the whole reply, as it is. `index` counts requests from 0. */
export type Script = (request: DecideRequest, index: number) => Action | string | Promise<Action | string>

/** A decide endpoint that answers from a script until the test ends. A script that throws fails the run. */
export async function serveDecider(script: Script) {
  const requests: DecideRequest[] = []
  const { origin } = await serveSite({
    '/agent-executor/decide': async (incoming, response) => {
      let action: Action | string
      try {
        const request = (await json(incoming)) as DecideRequest
        action = await script(request, requests.push(request) - 1)
      } catch (error) {
        action = { type: 'fail', reason: `The test's script threw ${String(error)}` }
      }
      const reply = { action, reasoning: 'As scripted', confidence: 1, goal_progress: 50, goal_achieved: false }
      response.writeHead(200, { 'content-type': 'application/json' })
      response.end(typeof action === 'string' ? action : JSON.stringify(reply))
    },
  })
  return { url: origin, requests }
}

/** The ref on the first line of the observation that holds `text`, such as `button "Save"`. */
export function refOf({ observation }: Pick<DecideRequest, 'observation'>, text: string): string {
  const refs = observation.split('\n').flatMap((line) => (line.includes(text) && /\[ref=(\w+)\]/.exec(line)?.[1]) || [])
  if (refs[0] === undefined) throw new Error(`No line with a ref holds ${text} in:\n${observation}`)
  return refs[0]
}
