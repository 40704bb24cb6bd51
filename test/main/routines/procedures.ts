import type { z } from 'zod'
import type { Action } from '#shared/model/actions'
import type { Condition } from '#shared/model/conditions'
import type { Description } from '#shared/model/descriptions'
import { Procedure } from '#shared/model/routines'
import type { ActionStep } from '#shared/model/steps/action'
import type { SetStep } from '#shared/model/steps/set'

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

type Steps = Given['steps']
type Tests = z.input<typeof Condition>['tests']

export const when = (tests: Tests | Tests[number], steps: Steps, otherwise: Steps = []) =>
  withId({ kind: 'if', condition: { tests: [tests].flat() }, steps, otherwise })

export const forEach = (as: string, list: string, steps: Steps) => withId({ kind: 'for_each', as, list, steps })

export const set = (as: string, value: string, more: Partial<SetStep> = {}) =>
  withId({ ...more, kind: 'set', as, value })

export const call = (routine: string, inputs: Record<string, string> = {}, as?: string) =>
  withId({ kind: 'call', routine, inputs, as })
