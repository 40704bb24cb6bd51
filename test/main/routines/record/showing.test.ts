import { expect, it } from 'vitest'
import type { RunState } from '#shared/model/runs'
import { allSteps, sentenceOf, Step } from '#shared/model/steps'
import { serveSite } from '#test/support/site'
import { testHost } from '../../api/engine.ts'
import { procedureOf, withId } from '../procedures.ts'
import { handsOn } from './capture/hands.ts'
import { connect, viewOf } from './recorded.ts'

async function openEngine() {
  const { engine, client } = await connect(await testHost())
  async function runOf({ runId }: { runId: string }) {
    const run = engine.runs.live(runId)
    const hands = handsOn(await run.session(), (input) => run.input(input))
    const reaches = (state: Partial<RunState>) => expect.poll(() => run.state, { timeout: 20_000 }).toMatchObject(state)
    const lastMove = (words: string) =>
      expect.poll(async () => (await viewOf(client, runId))?.moves.at(-1)?.sentence).toContain(words)
    return { runId, run, hands, reaches, lastMove }
  }
  return { client, runOf }
}

const CUSTOMERS = `<table>
    <tr><th>Name<th>
    <tr><td>Acme<td><button onclick="save('update Acme')">Update</button>
    <tr><td>Globex<td><button onclick="save('update Globex')">Update</button>
  </table>
  <input id="fresh" aria-label="New name"> <button id="add" onclick="save('add ' + fresh.value)">Add</button>
  <button id="log" onclick="report('log')">Log</button>
  <script>const save = (what) => fetch('/save', { method: 'POST' }).then(() => report(what))</script>`

it('learns what to do about a missing row, and takes a step that is shown at its place', async () => {
  const { client, runOf } = await openEngine()
  const { url, reports } = await serveSite({ '/': CUSTOMERS, '/save': 'Saved' })
  const { runId: recordingId, hands, lastMove } = await runOf(await client.call('recordings.start', { url }))
  await hands.arrives('/')
  await hands.click('tr:has-text("Acme") button')
  await expect.poll(() => reports).toEqual(['update Acme'])
  await hands.click('#log')
  await lastMove('Log')
  await client.call('recordings.stop', { runId: recordingId })
  await client.call('recordings.compile', { recordingId })
  await client.call('recordings.answerRow', {
    recordingId,
    row: 'Acme',
    answer: { rows: 'parameter', parameter: 'name' },
  })
  const { id: routine } = await client.call('recordings.finalise', { recordingId, name: 'Keep up' })
  const replay = async (name: string) =>
    runOf(await client.call('routines.run', { routine, values: { name }, whenLost: 'ask' }))

  reports.length = 0
  const lost = await replay('Initech')
  await lost.reaches({ phase: 'needs_person' })
  const { row, likelyLastId } = (lost.run.state.phase === 'needs_person' && lost.run.state.missingRow) || {}
  expect(row).toBe('Initech')
  await client.call('runs.takeControl', { runId: lost.runId, teach: true, lastToNeedRow: likelyLastId })
  await lost.hands.click('#fresh')
  await lost.hands.type('Initech')
  await lost.hands.click('#add')
  await expect.poll(() => reports).toEqual(['add Initech'])
  await client.call('runs.handBack', { runId: lost.runId })
  await lost.run.finished
  const { procedure } = await client.call('routines.acceptFixes', { runId: lost.runId })
  await expect(client.call('routines.acceptFixes', { runId: lost.runId })).rejects.toThrow('changed')
  for (const name of ['Hooli', 'Globex']) await (await replay(name)).run.finished
  expect(reports).toEqual(['add Initech', 'log', 'add Hooli', 'log', 'update Globex', 'log'])

  reports.length = 0
  const slot = { holderId: procedure.steps[0]!.id, field: 'steps', index: 1 } as const
  const showAt = async (name: string) =>
    runOf(
      await client.call('recordings.startAt', {
        procedure,
        values: { name },
        insertion: { into: { routineId: routine }, slot },
      }),
    )
  const astray = await showAt('Umbrella')
  await astray.reaches({ status: 'failed', error: expect.stringContaining('did not come to the place') })
  const shown = await showAt('Globex')
  await shown.reaches({ phase: 'needs_approval' })
  expect(reports).toEqual([])
  const approvalId = shown.run.state.phase === 'needs_approval' ? shown.run.state.id : ''
  await client.call('runs.answerApproval', { runId: shown.runId, approvalId, approved: true })
  await shown.reaches({ phase: 'takeover', isRecorded: true })
  await shown.run.showing()
  await shown.hands.click('#fresh')
  await shown.hands.type('Was Globex')
  await shown.lastMove('Was Globex')
  await client.call('recordings.stop', { runId: shown.runId })
  const { steps } = await client.call('recordings.insert', { recordingId: shown.runId, procedure })
  expect(reports).toEqual(['update Globex'])
  expect(allSteps(steps).map(sentenceOf)).toEqual([
    'If there is a row for "{{name}}"',
    'Click the button "Update" in the row for {{name}}',
    'Type "Was {{name}}" into the field "New name"',
    'Type "{{name}}" into the field "New name"',
    'Click the button "Add"',
    'Click the button "Log"',
  ])
})

it('leaves out the row that was shown while a loop over new rows was added to a saved routine', async () => {
  const { client, runOf } = await openEngine()
  const { url, reports } = await serveSite({ '/': CUSTOMERS, '/save': 'Saved' })
  const read = withId({ kind: 'extract', as: 'customers', format: 'table' })
  const { id: routineId, procedure } = await client.call('routines.create', {
    name: 'Keep up',
    procedure: procedureOf([read], { url }),
  })
  const insertion = { into: { routineId }, slot: { field: 'steps', index: 1 } } as const
  const { runId, run, hands, reaches, lastMove } = await runOf(
    await client.call('recordings.startAt', { procedure, insertion }),
  )
  await reaches({ phase: 'takeover', isRecorded: true })
  const onlyNew = { key: '{{item.Name}}' }
  const step = Step.parse(withId({ kind: 'for_each', list: '{{customers}}', as: 'item', onlyNew, steps: [] }))
  await (await run.showing()).mark({ kind: 'begin', step, item: { type: 'record', fields: { Name: 'Acme' } } })
  await hands.click('tr:has-text("Acme") button')
  await lastMove('Update')
  await expect.poll(() => reports).toEqual(['update Acme'])
  await client.call('recordings.stop', { runId })
  const edited = await client.call('recordings.insert', { recordingId: runId, procedure })
  await client.call('routines.update', { routine: routineId, base: 1, procedure: edited })

  const replay = await runOf(await client.call('routines.run', { routine: routineId }))
  await replay.run.finished
  await expect.poll(() => reports).toEqual(['update Acme', 'update Globex'])
})
