import type { ParsedAction } from '#main/actions/parse'
import type { Agent, Pilot } from '#main/actions/pilot'
import type { Decider } from '#main/agent/decider'
import { Replayer } from '#main/routines/interpreter/replayer'
import type { Scripting } from '#main/routines/interpreter/task'
import type { Procedure } from '#shared/model/routines'
import { type AgentOptions, AgentPilot } from './agent-pilot.ts'
import { ClientPilot } from './client-pilot.ts'
import { ListPilot } from './list-pilot.ts'

/** That of a demonstration, in which the person drives throughout. */
const NOBODY: Pilot = { next: () => Promise.resolve({ phase: 'paused' }), hear: () => undefined, noteOperator() {} }

export function pilotOf(
  { decider, procedure, actions }: { decider: Decider | null; procedure?: Procedure; actions?: ParsedAction[] },
  scripting: Scripting,
  options: Omit<AgentOptions, 'decider'>,
): Pilot {
  const { spec, journal, record, pictures } = options
  const agentFor = decider && ((goal: string): Agent => new AgentPilot(goal, { ...options, decider }))
  if (spec.idleMs !== undefined) return new ClientPilot({ ...options, idleMs: spec.idleMs })
  if (actions) return new ListPilot(actions, options)
  if (!procedure) return agentFor?.(spec.goal) ?? NOBODY
  return new Replayer({
    routine: spec.routine,
    procedure,
    journal,
    agentFor,
    scripting,
    customActions: options.customActions,
    onLook: (turn) => pictures.takeBeside(turn, record.count),
  })
}
