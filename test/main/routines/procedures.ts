import type { z } from 'zod'
import type { Action } from '#shared/model/actions'
import type { Description } from '#shared/model/descriptions'
import { Procedure } from '#shared/model/routines'
import type { ActionStep } from '#shared/model/steps/action'

type Given = z.input<typeof Procedure>

let count = 0

export const withId = <const Rest extends object>(rest: Rest) => ({ id: `step-${++count}`, ...rest })

export const act = (action: Action, target?: Description, more: Partial<ActionStep> = {}): ActionStep =>
  withId({ kind: 'action', action, ...(target && { target }), expects: {}, ...more })

export const typeInto = (name: string, text: string, more: Partial<Description> = {}) =>
  act({ type: 'type', text }, { role: 'textbox', name, ...more })

export const clickOn = (name: string, more: Partial<Description> = {}, expects: ActionStep['expects'] = {}) =>
  act({ type: 'click' }, { role: 'button', name, ...more }, { expects })

export const goTo = (url: string) => act({ type: 'navigate', url })

export const procedureOf = (steps: Given['steps'], more: Partial<Given> = {}) =>
  Procedure.parse({ url: 'https://shop.example/', steps, ...more })
