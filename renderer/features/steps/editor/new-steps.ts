import type { Action } from '#shared/model/actions'
import type { Step } from '#shared/model/steps'

interface Kind {
  label: string
  hint: string
  blank: (id: string) => Step
}

const acting =
  (action: Action): Kind['blank'] =>
  (id) => ({ id, kind: 'action', action, expects: {} })

/** The steps that can be made without a page to point at. */
export const NEW_STEPS = {
  check: {
    label: 'Check the page',
    hint: 'The run fails unless the page is as you expect.',
    blank: (id) => ({ id, kind: 'check', text: '', shown: true }),
  },
  extract: {
    label: 'Extract text or a table',
    hint: 'It becomes part of the run’s result.',
    blank: (id) => ({ id, kind: 'extract', as: '', format: 'text' }),
  },
  goal: {
    label: 'A goal for the agent',
    hint: 'For a part that differs each time. It needs a model in every run.',
    blank: (id) => ({ id, kind: 'goal', goal: '' }),
  },
  person: {
    label: 'A task for me',
    hint: 'The run calls you, and waits.',
    blank: (id) => ({ id, kind: 'person', reason: '' }),
  },
  sign_in: {
    label: 'Sign in',
    hint: 'As one of your accounts. It is skipped when the run is signed in already.',
    blank: (id) => ({ id, kind: 'sign_in', credential: null, steps: [] }),
  },
  script: {
    label: 'A script',
    hint: 'Playwright code, in a sandbox. What it returns is the step’s output.',
    blank: (id) => ({ id, kind: 'script', code: '' }),
  },
  navigate: { label: 'Open an address', hint: '', blank: acting({ type: 'navigate', url: '' }) },
  press: { label: 'Press a key', hint: '', blank: acting({ type: 'press', key: '' }) },
  wait: { label: 'Wait', hint: 'Seldom needed: each step waits for its own result.', blank: acting({ type: 'wait' }) },
} satisfies Record<string, Kind>
