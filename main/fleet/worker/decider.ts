import { type DecideOptions, type Decider, MalformedReply, type Situation } from '#main/agent/decider'
import { decideEndpoint, endpointDecider, requestOf } from '#main/agent/endpoint-decider'
import type { ServerApi } from '#main/fleet/client/server-api'
import { DEFAULT_SETTINGS } from '#shared/model/settings'
import { DecideReply } from '../decide-protocol.ts'
import type { Claim } from '../protocol.ts'

/** The server may itself wait two minutes for its model, before the model takes its time. */
const SERVER_SECONDS = 290

/** A Wheelhouse server with a model, which gets all that a model in this process would. */
function serversModel({ baseUrl, headers }: ServerApi): Decider {
  const post = decideEndpoint(baseUrl, SERVER_SECONDS, { headers, isWorthWaiting: true })

  async function ask(situation: Situation, options: DecideOptions, more = {}): Promise<DecideReply> {
    const { history, remarks, notebook } = situation
    const request = { ...requestOf(situation), history, remarks, notebook, ...more }
    const reply = DecideReply.parse(JSON.parse(await post(request, options)))
    if (reply.usage) options.onUsage(reply.usage)
    return reply
  }

  return {
    alwaysSees: false,
    async decide(situation, options) {
      const { action, further, reasoning, goal_progress: progress, entries, flaw } = await ask(situation, options)
      if (!action) throw new MalformedReply(flaw)
      return { action, further, reasoning, progress, entries }
    },
    check: async (situation, result, options) => (await ask(situation, options, { check: { result } })).verdict,
  }
}

/** The API's decide endpoint, which knows a job by the ids of its claim. */
export function deciderOf(api: ServerApi, claim: Claim): Decider {
  const decider = claim.server?.checks_endings
    ? serversModel(api)
    : endpointDecider(api.baseUrl, DEFAULT_SETTINGS.decisionTimeoutSeconds, {
        headers: api.headers,
        isWorthWaiting: claim.server !== undefined,
      })
  return {
    ...decider,
    decide: ({ sessionId, runId, ...situation }, options) =>
      decider.decide(
        { ...situation, sessionId: claim.session_id ?? sessionId, runId: claim.task_id ?? runId },
        options,
      ),
  }
}
