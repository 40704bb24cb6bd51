import { Bot } from 'lucide-react'
import type { GoalStep } from '#shared/model/steps/goal'
import { TemplateField } from '../fields/template-field.tsx'
import type { StepEditor } from './editor.ts'

export const goalEditor: StepEditor<GoalStep> = {
  icon: () => Bot,
  newSteps: [
    {
      key: 'goal',
      label: 'A goal for the agent',
      hint: 'For a part that differs each time. It needs a model in every run.',
      blank: (id) => ({ id, kind: 'goal', goal: '' }),
    },
  ],
  Fields: ({ step, scope, onChange }) => (
    <TemplateField
      label="Goal"
      rows={3}
      scope={scope}
      value={step.goal}
      onChange={(goal) => onChange({ ...step, goal })}
    />
  ),
  whatIsMissing: ({ goal }) => !goal.trim() && 'Say what the agent should do.',
}
