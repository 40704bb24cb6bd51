import type { HistoryEntry, Situation } from '#main/agent/decider'
import { EMPTY_NOTEBOOK } from '#main/agent/notebook'

export function situation(changes: Partial<Situation> = {}): Situation {
  return {
    sessionId: 'session-id',
    runId: 'run-id',
    goal: 'Save the form',
    today: 'Sun Mar 09 2031',
    url: 'https://shop.example/',
    observation: '- button "Save" [ref=e1]',
    screenshot: null,
    history: [],
    error: null,
    remarks: [],
    notebook: EMPTY_NOTEBOOK,
    resultSchema: undefined,
    files: [],
    customActions: [],
    ...changes,
  }
}

export function step(name: string, report = `report of ${name}`): HistoryEntry {
  const action = { type: 'click', ref: name }
  return { kind: 'step', action, sentence: `Click ${name}`, reasoning: `reason for ${name}`, ok: true, report }
}
