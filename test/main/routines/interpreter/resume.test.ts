/**
 * The real replayer, cut off hundreds of times. A browser could not do that in the time, so this file plays the step
 * loop and a small site, whose table changes with each write: a run that read or decided again would go another way.
 */

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { CustomActions } from '#main/actions/custom/custom-actions'
import type { Result } from '#main/actions/pilot'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import { Replayer, type ReplayerOptions } from '#main/routines/interpreter/replayer'
import { validated } from '#main/routines/validate'
import { upgradedLines } from '#main/runs/history/journal-upgrade'
import { Redactor } from '#main/secrets/redactor'
import type { LinkedProcedure } from '#shared/model/routines'
import type { RunState } from '#shared/model/runs'
import { RunEvent, RunHappening, writesOf } from '#shared/model/runs/events'
import type { StepInput } from '#shared/model/steps'
import { act, call, forEach, goTo, procedureOf, set, when, withId } from '../procedures.ts'

const START = 'https://shop.example/'
const KIND = { method: 'POST', origin: 'https://shop.example', path: '/save' }

class CutOff extends Error {}

/** Each cut is the number of events that the journal takes before the engine dies. */
async function run(procedure: LinkedProcedure, cuts: number[], events: RunEvent[] = [], redactor = new Redactor()) {
  const received: string[] = []
  function viewList() {
    const rows = Array.from({ length: 3 - (received.length % 3) }, (_, row) => ({
      texts: { Name: `p${row}`, Stock: `${(received.length + row) % 3}` },
    }))
    const columns = ['Name', 'Stock'].map((name) => ({ from: name, name, isHeaded: true }))
    return { view: { rows, columns, extent: { total: rows.length }, pager: {}, room: {} }, isPending: false }
  }
  const answers: Record<string, () => unknown> = { viewList, longestTable: () => ({}), listTrouble: () => ({}) }
  if (events.length === 0) events.push({ type: 'created', spec: { url: START }, at: 0 } as RunEvent)

  async function attempt(cut: number): Promise<RunState> {
    function append(happening: RunHappening) {
      if (cut-- <= 0) throw new CutOff()
      events.push({ ...RunHappening.parse(redactor.json(happening)), at: 0 })
    }
    // The operator looks, and says that the write which had no answer went through.
    for (const { id, outcome } of writesOf(events))
      if (outcome === 'unknown') events.push({ type: 'answer', id, outcome: 'accepted', status: null, at: 0 })
    const outcomes = events.filter((event) => event.type === 'outcome')
    const tab = { url: outcomes.at(-1)?.resumeAt ?? START, prompts: {}, traffic: {}, documents: { all: [{}] } }
    let field = ''
    const turn = {
      tab,
      signal: new AbortController().signal,
      workspace: { redactor, downloads: { all: [] }, secrets: { takeShown() {} }, clock: Date },
      document: () => Promise.resolve({ isAlive: true }),
      keepLooking: (look: () => unknown) => look(),
      tell: () => Promise.resolve(),
      ask: (_: unknown, what: string) => Promise.resolve(answers[what]?.() ?? null),
    } as unknown as Turn
    const page = { depth: 'full' } as Observation
    const filing = { catchUp() {}, finish() {} }
    const options = {
      procedure,
      inputs: {},
      filing,
      journal: { events, append },
      customActions: new CustomActions(),
      isWatched: () => false,
      dropPassedSignIn: async () => false,
      wasRejectedFromPhone: () => false,
      onLook() {},
    }
    const replayer = new Replayer(options as unknown as ReplayerOptions)

    for (;;) {
      const choice = await replayer.next(turn, page)
      if ('phase' in choice) return choice
      const { parsed, place, progress } = choice
      const { action, definition } = parsed
      const [step, before] = [events.length, tab.url]
      append({ type: 'intent', step, action, place, progress, url: before, sentence: '', reasoning: '', box: null })
      if (action.type === 'extract') await definition.perform(turn, action, null, undefined as never)
      if (action.type === 'type') field = String(action.text)
      if (action.type === 'navigate') [tab.url, field] = [String(action.url), '']
      if (action.type === 'click') {
        const request = { step, sentence: '', page: before, method: 'POST', url: START, kind: KIND }
        const values = [{ label: 'Note', value: field }]
        append({ type: 'write', place, write: { ...request, values, id: step, outcome: 'unknown', status: null } })
        received.push(field)
        field = ''
        const location = action.selector === '#leave' ? (tab.url = `${START}saved`) : undefined
        append({ type: 'answer', id: step, outcome: 'accepted', status: 200, location })
      }
      const isNewPage = action.type === 'navigate' || tab.url !== before || undefined
      append({ type: 'outcome', step, status: 'done', report: '', resumeAt: tab.url, isNewPage })
      const state = await replayer.hear(turn, { status: 'done', before: page, after: page } as Result)
      if (state) return state
    }
  }

  for (const cut of cuts) {
    const ending = await attempt(cut).catch((error: unknown) =>
      error instanceof CutOff ? undefined : Promise.reject(error),
    )
    if (ending) return { received, ending, events }
  }
  return { received, ending: await attempt(Infinity), events }
}

const read = (as: string) => withId({ kind: 'extract', as, format: 'table' })
const typeIn = (text: string) => act({ type: 'type', selector: '#note', text })
const save = (selector = '#stay') => act({ type: 'click', selector }, undefined, { writes: [KIND] })

/** `items` are the names of the loops around the steps. Each write tells its step, its items and the values that it had. */
function stepsIn(depth: number, items: string[], callees: string[]): fc.Arbitrary<StepInput[]> {
  const item = items.at(-1)
  const stock = item ? `{{${item}.Stock}}` : '{{table.1.Stock}}'
  const signature = ['{{from}}', '{{last}}', ...items.map((each) => `{{${each}.Name}}`)].join(' ')
  const condition = fc.constantFrom('0', '1').map((value) => ({ field: stock, comparison: 'is', value }) as const)
  const inner = (within = items) => stepsIn(depth - 1, within, callees)
  function write(selector: string) {
    const button = save(selector)
    return [typeIn(`${button.id} ${signature}`), button]
  }
  const leave = fc.constantFrom<{ kind: 'skip' } | { kind: 'stop'; outcome: 'succeeded' }>(
    item ? { kind: 'skip' } : { kind: 'stop', outcome: 'succeeded' },
    { kind: 'stop', outcome: 'succeeded' },
  )
  const weighted = (weight: number, arbitrary: fc.Arbitrary<StepInput[]>) => ({ weight, arbitrary })
  const choices = [
    weighted(4, fc.constantFrom('#stay', '#leave').map(write)),
    weighted(
      2,
      fc.nat(1).map((page) => [page ? read('table') : goTo(`${START}other`)]),
    ),
    weighted(
      1,
      fc.constant(stock).map((value) => [set('last', `${value} of {{table.count}}`)]),
    ),
    weighted(
      1,
      fc.tuple(condition, leave).map(([test, exit]) => [when(test, [withId(exit)])]),
    ),
    ...callees.map((name) =>
      weighted(
        2,
        fc.constant(name).map(() => [call(name, { from: signature })]),
      ),
    ),
  ]
  const holders = () => [
    weighted(
      3,
      fc.tuple(condition, inner(), inner()).map(([test, steps, otherwise]) => [when(test, steps, otherwise)]),
    ),
    weighted(
      4,
      inner([...items, `item${depth}`]).map((steps) => [read('list'), forEach(`item${depth}`, '{{list}}', steps)]),
    ),
  ]
  return fc
    .array(fc.oneof(...choices, ...(depth > 0 ? holders() : [])), { minLength: 1, maxLength: 3 })
    .map((all) => all.flat())
}

const routineOf = (steps: StepInput[], parameters = [{ name: 'from' }]) =>
  validated(procedureOf([read('table'), set('last', 'none'), ...steps], { url: START, parameters }))

const routines = fc.tuple(stepsIn(3, [], ['Inner']), stepsIn(1, [], [])).map(([outer, inner]): LinkedProcedure => ({
  ...routineOf([set('from', 'top'), ...outer], []),
  called: [{ id: '00000000-0000-4000-8000-000000000001', name: 'Inner', version: 1, procedure: routineOf(inner) }],
}))

test('a nested routine that is cut off anywhere, and resumed, makes each of its writes once', async () => {
  let cutsAmongWrites = 0
  const property = fc.asyncProperty(
    routines,
    fc.array(fc.nat(), { minLength: 1, maxLength: 6 }),
    async (routine, points) => {
      const whole = await run(routine, [])
      expect(whole.ending).toMatchObject({ status: 'succeeded' })
      const span = Math.ceil(whole.events.length / points.length)
      const resumed = await run(
        routine,
        points.map((point) => point % (2 * span)),
      )
      expect(resumed.received).toEqual(whole.received)
      expect(resumed.ending).toEqual(whole.ending)
      if (whole.received.length > 1) cutsAmongWrites += points.length
    },
  )
  await fc.assert(property, { seed: 15, numRuns: 100, endOnFailure: true })
  expect(cutsAmongWrites).toBeGreaterThan(60)
})

test('a branch and a list hold, and so do the values that they rested on, though the page has changed since', async () => {
  // The draft is written while another field is still unsaved, so the run must go back to before the decision.
  const draft = [typeIn('unsaved'), typeIn('draft'), save()]
  const steps = [
    when({ field: '{{table.1.Stock}}', comparison: 'is', value: '0' }, [
      ...draft,
      typeIn('of {{table.count}}'),
      save('#leave'),
    ]),
  ]
  const { events } = await run(routineOf(steps, []), [])
  const { received } = await run(routineOf(steps, []), [events.findIndex(({ type }) => type === 'answer') + 1])
  expect(received.at(-1)).toBe('of 3')
})

test('what the journal hides is used until the run is cut off, and is never typed as its stand-in', async () => {
  const redactor = new Redactor()
  redactor.add('ada@example.com', { shownAs: '[username]' })
  const steps = [withId({ kind: 'repeat', sample: { role: 'link', name: 'Open' }, steps: [typeIn('{{row}}'), save()] })]
  const rows = { type: 'rows', stepId: steps[0]!.id, url: START, rows: ['Bo', '[username]'], at: 0 } as RunEvent
  const created = { type: 'created', spec: { url: START }, at: 0 } as RunEvent
  const resumed = await run(procedureOf(steps), [], [created, rows], redactor)
  expect(resumed).toMatchObject({
    received: ['Bo'],
    ending: { error: expect.stringContaining('{{row}} holds a secret') },
  })

  const again = await run(
    procedureOf([set('who', 'ada@example.com'), goTo(START), typeIn('{{who}}'), save()]),
    [6],
    [],
    redactor,
  )
  expect(again.received).toEqual(['ada@example.com'])
})

test('a run of an earlier release that was cut off in a repeat goes on at its row', async () => {
  const [note, button] = [typeIn('{{row}}'), save()]
  const repeat = withId({ kind: 'repeat', sample: { role: 'link', name: 'Open' }, steps: [note, button] })
  const intent = {
    type: 'intent',
    action: button.action,
    sentence: '',
    reasoning: '',
    progress: 0,
    url: START,
    box: null,
  }
  const [created, ...lines] = upgradedLines([
    { type: 'created', version: 1, spec: { url: START }, at: 0 },
    { type: 'rows', stepId: repeat.id, url: START, rows: ['Ann', 'Bo', 'Cy'] },
    ...[0, 1].flatMap((row) => [
      { type: 'reached', stepId: button.id, row },
      { ...intent, step: row + 1, place: { stepId: button.id, row }, consequence: 'It saves.' },
      { type: 'outcome', step: row + 1, status: 'done', report: '', resumeAt: START },
    ]),
  ])
  const events = [created as RunEvent, ...lines.map((line) => RunEvent.parse({ ...Object(line), at: 0 }))]
  expect((await run(procedureOf([repeat]), [], events)).received).toEqual(['Cy'])
})
