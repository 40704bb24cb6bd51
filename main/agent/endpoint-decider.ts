import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { fetchThatWaits, rootCause, withinTime } from '#main/models/requests'
import { Action } from '#shared/actions'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { NO_USAGE } from '#shared/runs'
import { Progress, Reasoning } from './commentary.ts'
import { type Decider, type Decision, MalformedReply, type Situation } from './decider.ts'

/** Deciding changes nothing, so a request is safe to repeat when the server stumbles. */
const RETRY_DELAYS_MS = [250, 1000]
const LONGEST_QUOTE = 300

/** `goal_achieved` is left unread: only the action `complete` ends a run. */
const Reply = z.object({ action: Action, reasoning: Reasoning, goal_progress: Progress })

function requestOf(situation: Situation): object {
  return {
    session_id: situation.sessionId,
    task_id: situation.runId,
    goal: situation.goal,
    current_url: situation.url,
    screenshot_base64: situation.screenshot,
    observation: situation.observation,
    previous_actions: situation.history.flatMap((entry) => (entry.kind === 'step' ? [entry.action] : [])),
    error: situation.error,
    messages: situation.history.flatMap((entry) => (entry.kind === 'message' ? [entry.text] : [])),
    files: situation.files,
  }
}

function decisionOf(text: string): Decision {
  try {
    const { action, reasoning, goal_progress: progress } = Reply.parse(JSON.parse(text))
    return { action, reasoning, progress }
  } catch (error) {
    const flaw = error instanceof z.ZodError ? `holds no decision (${explainIssues(error)})` : 'is not JSON'
    throw new MalformedReply(`The reply ${flaw}.`)
  }
}

/** Asks a program at `baseUrl` for each step. */
export async function endpointDecider(baseUrl: string, timeoutSeconds: number): Promise<Decider> {
  const send = await fetchThatWaits(timeoutSeconds)
  const url = new URL(baseUrl)
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/agent-executor/decide`
  const who = `The decide endpoint at ${url.origin}`

  async function postOnce(body: string, signal: AbortSignal): Promise<string | { failure: string; passing: boolean }> {
    try {
      const response = await send(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
        signal,
      })
      const { ok, status } = response
      const text = await response.text()
      if (ok) return text
      const failure = `answered with error ${status}: ${text.slice(0, LONGEST_QUOTE)}`
      return { failure, passing: status >= 500 || status === 429 }
    } catch (error) {
      return { failure: `could not be reached (${rootCause(error)}).`, passing: true }
    }
  }

  async function post(body: string, signal: AbortSignal): Promise<string> {
    for (let attempt = 0; ; attempt++) {
      const answer = await postOnce(body, signal)
      if (typeof answer === 'string') return answer
      const delay = answer.passing ? RETRY_DELAYS_MS[attempt] : undefined
      if (delay === undefined) throw new WheelhouseError('failed', `${who} ${answer.failure}`)
      await sleep(delay, undefined, { signal })
    }
  }

  return {
    alwaysSees: true,
    async decide(situation, options) {
      const body = JSON.stringify(requestOf(situation))
      const limit = { who, seconds: timeoutSeconds, signal: options.signal }
      const text = await withinTime(limit, (signal) => post(body, signal))
      options.onUsage({ ...NO_USAGE, modelCalls: 1 })
      return decisionOf(text)
    },
  }
}
