import type { CustomActions } from '#main/actions/custom/custom-actions'
import type { actionCommands as contracts } from '#shared/commands/actions'
import type { Handlers } from '../handlers.ts'

export function actionCommands(actions: CustomActions): Pick<Handlers['commands'], keyof typeof contracts> {
  return {
    'actions.list': () => actions.list(),
    'actions.act': ({ callId, action }) => actions.call(callId).act(action),
    'actions.observe': ({ callId }) => actions.call(callId).observe(),
    'actions.answer': ({ callId, ...answer }) => actions.answer(callId, answer),
  }
}
