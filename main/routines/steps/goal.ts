import type { Agent } from '#main/actions/pilot'
import type { GoalStep } from '#shared/model/steps/goal'
import { Lost, type Stage, type Task } from '../interpreter/task.ts'
import { fillText } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'

function goalTask(step: GoalStep, { agentFor, values }: Stage): Task {
  let agent: Agent | undefined
  return {
    next(turn, observation) {
      if (!agentFor) throw new Lost('This step is a goal for the agent, and the run has no model.')
      return (agent ??= agentFor(fillText(step.goal, values))).next(turn, observation)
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

export const goal: StepDefinition<GoalStep> = {
  rewrite: (step, { text }) => changed(step, ['goal'], text),
  task: goalTask,
  isTelling: () => false,
  maySignIn: (_, { hasPasswords }) => hasPasswords,
  choosesActions: true,
  needsModel: true,
  playwright: (step, { write }) => [
    '// A script has no agent, so this goal is left to the person.',
    `await byHand(${write.text(step.goal)})`,
  ],
  playwrightNeedsPerson: 'is a goal for the agent, and a script has none',
}
