import type { Agent } from '#main/actions/pilot'
import type { Description } from '#shared/model/descriptions'
import type { SimpleStep } from '#shared/model/routines'
import { fillText } from '../templates.ts'
import { ActionTask } from './action-task.ts'
import { checkTask, extractTask } from './reading-tasks.ts'
import { ScriptTask } from './script-task.ts'
import { SignInTask } from './sign-in-task.ts'
import { Lost, type Stage, type Task } from './task.ts'

function personTask(reason: string): Task {
  return { next: () => ({ phase: 'needs_person', cause: 'step', reason }), afterTakeover: () => [] }
}

function goalTask(goal: string, { agentFor }: Stage): Task {
  let agent: Agent | undefined
  return {
    next(turn, observation) {
      if (!agentFor) throw new Lost('This step is a goal for the agent, and the run has no model.')
      return (agent ??= agentFor(goal)).next(turn, observation)
    },
    async hear(turn, result) {
      const state = await agent?.hear(turn, result)
      if (state?.phase !== 'finished') return state
      agent = undefined
      if (state.status === 'succeeded') return []
      throw new Lost(`The agent gave up: ${state.error}`)
    },
    // The agent is told of the step that was cut short, and sees the page.
    isStillToDo: () => true,
  }
}

/** `nextTarget` is that of the step after it. */
export function taskOf(step: SimpleStep, stage: Stage, nextTarget: Description | undefined): Task {
  switch (step.kind) {
    case 'action':
      return new ActionTask(step, stage)
    case 'sign_in':
      return new SignInTask(step, stage, nextTarget)
    case 'person':
      return personTask(fillText(step.reason, stage.values))
    case 'goal':
      return goalTask(fillText(step.goal, stage.values), stage)
    case 'script':
      return new ScriptTask(step, stage)
    case 'check':
      return checkTask(step, stage)
    case 'extract':
      return extractTask(step, stage)
  }
}
