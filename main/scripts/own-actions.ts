/** The actions that only a script has. They are in no registry, so no decider and no client can ask for one. */

import { z } from 'zod'
import { type ActionDefinition, defineAction } from '#main/actions/definition'
import type { ParsedAction } from '#main/actions/parse'
import { ActionError } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import type { Stakes } from '#main/policy/policy'
import { type Action, Target } from '#shared/model/actions'

interface Own extends Pick<ActionDefinition, 'changes' | 'despiteDialog'> {
  sentence: string
  stakes?: Stakes
  perform: (turn: Turn) => Promise<unknown> | void
}

export function ownAction(action: Action, { sentence, stakes = {}, perform, ...rest }: Own): ParsedAction {
  const definition = defineAction({
    ...rest,
    type: action.type,
    description: sentence,
    fields: z.looseObject({}),
    target: 'optional',
    sentence: () => sentence,
    stakes: () => stakes,
    async perform(turn) {
      await perform(turn)
    },
  })
  return { definition, action, target: Target.parse(action), isFlagged: false }
}

/** It does nothing. It is the step at which the policy asks whether this code may run here. */
export function permission(code: string, stage: NonNullable<Stakes['script']>): ParsedAction {
  const sentence = { start: 'Run a script', restart: 'Run the script again', continue: 'Go on with the script' }[stage]
  return ownAction(
    { type: 'script', code },
    { sentence, changes: 'nothing', despiteDialog: true, stakes: { script: stage }, perform() {} },
  )
}

export function reload({ tab }: Turn): ParsedAction {
  const perform = async (turn: Turn): Promise<unknown> => {
    const cdp = await tab.cdp
    tab.traffic.expect('navigation')
    return turn.touch(() => cdp.send('Page.reload'))
  }
  return ownAction(
    { type: 'reload' },
    { sentence: 'Reload the page', changes: 'page', stakes: { opens: tab.url }, perform },
  )
}

export async function forward({ tab }: Turn): Promise<ParsedAction> {
  const later = await tab.neighbour(1)
  if (!later) throw new ActionError('This tab has no later page.')
  const perform = (turn: Turn): Promise<unknown> => turn.touch(() => tab.go(1))
  return ownAction(
    { type: 'forward' },
    { sentence: 'Go forward', changes: 'page', stakes: { opens: later.url }, perform },
  )
}

const MOST_TABS = 20

export function newTab({ workspace: { tabs } }: Turn): ParsedAction {
  if (tabs.all.length >= MOST_TABS) throw new ActionError(`A script may have at most ${MOST_TABS} tabs open.`)
  const perform = (turn: Turn): Promise<unknown> => turn.touch(() => tabs.openBlank())
  return ownAction({ type: 'new_tab' }, { sentence: 'Open a new tab', changes: 'view', perform })
}
