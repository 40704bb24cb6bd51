import { z } from 'zod'
import { listingOf } from '#main/actions/listing'
import { adviceAfter } from '#main/base/network/unreachable'
import { isTransientStatus, retryAfterMs, TransientError, withBackOff } from '#main/models/back-off'
import { deciderFetch, OversizedReply, withinTime } from '#main/models/requests'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { Action } from '#shared/model/actions'
import { NO_USAGE } from '#shared/model/runs'
import {
  type DecideOptions,
  type Decider,
  type Decision,
  MalformedReply,
  Progress,
  Reasoning,
  type Situation,
} from './decider.ts'

const LONGEST_QUOTE = 300

/** `goal_achieved` is left unread: only the action `complete` ends a run. */
const Reply = z.object({ action: Action, reasoning: Reasoning, goal_progress: Progress })

export function requestOf(situation: Situation): object {
  const customActions = situation.customActions
    .map(listingOf)
    .map(({ type, description, schema }) => ({ type, description, schema }))
  const earlierGoals = situation.history.flatMap((entry) =>
    entry.kind === 'follow_up' ? { goal: entry.earlier, answer: entry.answer ?? null } : [],
  )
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
    earlier_goals: earlierGoals.length > 0 ? earlierGoals : undefined,
    files: situation.files,
    result_schema: situation.resultSchema,
    custom_actions: customActions.length > 0 ? customActions : undefined,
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

export interface EndpointOptions {
  headers?: Record<string, string>
  /** Nothing in Settings can mend an endpoint, so one that stays down usually ends the run. */
  isWorthWaiting?: boolean
}

/** The function that sends a request to the endpoint at `baseUrl`, and gives the text of its reply. */
export function decideEndpoint(
  baseUrl: string,
  timeoutSeconds: number,
  { headers: own, isWorthWaiting = false }: EndpointOptions,
): (request: object, options: DecideOptions) => Promise<string> {
  const url = new URL(baseUrl)
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/agent-executor/decide`
  const who = `The decide endpoint at ${url.origin}`

  async function post(body: string, signal: AbortSignal): Promise<string> {
    const request = { method: 'POST', headers: { ...own, 'content-type': 'application/json' }, body, signal }
    const response = await deciderFetch(url, request).catch((error: unknown) => {
      if (error instanceof OversizedReply) throw new MalformedReply(error.message)
      throw new TransientError(`${who} could not be reached. ${adviceAfter(error, url)}`)
    })
    const { ok, status, headers } = response
    const text = await response.text()
    if (ok) return text
    const failure = `${who} answered with error ${status}: ${text.slice(0, LONGEST_QUOTE).trim() || response.statusText}`
    throw isTransientStatus(status)
      ? new TransientError(failure, retryAfterMs(headers))
      : new WheelhouseError('failed', failure)
  }

  return (request, options) => {
    const body = JSON.stringify(request)
    const limit = { who, seconds: timeoutSeconds, signal: options.signal }
    const backOff = { ...options, isWorthWaiting: () => isWorthWaiting }
    return withBackOff(backOff, () => withinTime(limit, (signal) => post(body, signal)))
  }
}

/** Asks a program at `baseUrl` for each step. */
export function endpointDecider(baseUrl: string, timeoutSeconds: number, endpoint: EndpointOptions = {}): Decider {
  const ask = decideEndpoint(baseUrl, timeoutSeconds, endpoint)
  return {
    alwaysSees: true,
    async decide(situation, options) {
      const text = await ask(requestOf(situation), options)
      options.onUsage({ ...NO_USAGE, modelCalls: 1 })
      return decisionOf(text)
    },
  }
}
