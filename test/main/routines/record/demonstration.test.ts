import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { serveSite } from '#test/support/site'
import { testHost } from '../../api/engine.ts'
import { operate } from '../../runs/run-engine.ts'
import { handsOn } from './capture/hands.ts'
import { connect, openRecording, viewOf } from './recorded.ts'

const PAGE = `<body style="margin: 0">
  <input id="note" aria-label="Note" style="display: block; height: 40px">
  <button style="height: 40px" onclick="report($('note').value)">Save</button>
  <script>report('ready')</script>`

it('records, keeps the moves however it ends, and makes a routine that replays', async () => {
  const host = await testHost()
  const { engine, client } = await connect(host)
  const { url, reports } = await serveSite({ '/': PAGE })

  async function demonstrate() {
    reports.length = 0
    const { runId: recordingId } = await client.call('recordings.start', { url })
    const { run, person } = operate(engine.runs.live(recordingId))
    const view = async () => (await viewOf(client, recordingId))!
    await expect.poll(() => reports).toEqual(['ready'])
    await person.click(20, 20)
    await person.type('Paid')
    await person.click(20, 60)
    await expect.poll(async () => (await view()).moves.at(-1)?.sentence).toContain('Save')
    return { id: { recordingId }, run, person, view }
  }

  const { id, run, person, view } = await demonstrate()
  await expect(client.call('recordings.delete', id)).rejects.toThrow('Finish the recording')
  await expect(client.call('recordings.compile', id)).rejects.toThrow('Finish the recording')
  // What the disk holds now is what a crash would leave.
  const crashed = await testHost()
  const file = join('recordings', id.recordingId, 'recording.json')
  await cp(join(host.dataFolder, file), join(crashed.dataFolder, file))
  expect(await (await openRecording(crashed, id.recordingId)).view()).toMatchObject({
    isActive: false,
    cutOff: expect.stringContaining('closed'),
    moves: [{ action: { text: 'Paid' } }, { action: { type: 'click' } }],
  })

  await Promise.all([1, 2].map(() => client.call('recordings.stop', { runId: run.id })))
  expect(run.state).toMatchObject({ status: 'succeeded' })
  await expect(person.click(20, 60)).rejects.toThrow()
  const { moves, ...rest } = await view()
  expect(rest).toMatchObject({ isActive: false, cutOff: null })
  const { base64 } = await client.call('recordings.keyframe', { ...id, keyframe: moves.at(-1)!.keyframe! })
  expect(base64).toMatch(/^\/9j\//)

  await client.call('recordings.compile', id)
  await client.call('recordings.addParameter', { ...id, parameter: { name: 'note', value: 'Paid' } })
  await client.call('recordings.finalise', { ...id, name: 'Note' })
  const { runId } = await client.call('routines.run', { routine: 'Note', values: { note: 'Due' } })
  await engine.runs.live(runId).finished
  expect(reports.at(-1)).toBe('Due')

  const stopped = await demonstrate()
  await stopped.run.stop()
  await expect.poll(stopped.view).toMatchObject({ isActive: false, cutOff: null, moves: [{}, {}] })

  const died = await demonstrate()
  await (await died.run.session()).workspace.tabs.lease.context.browser()!.close()
  await expect
    .poll(died.view)
    .toMatchObject({ isActive: false, cutOff: expect.stringMatching(/browser/i), moves: [{}, {}] })
  await client.call('recordings.delete', died.id)
  expect(await died.view()).toBeNull()
})

it('starts the routine at the address that corrected a mistyped one', async () => {
  const { engine, client } = await connect(await testHost())
  const { url, reports } = await serveSite({ '/': PAGE })
  const { runId: recordingId } = await client.call('recordings.start', { url: url.replace('http:', 'https:') })
  const run = engine.runs.live(recordingId)
  const session = await run.session()
  const person = handsOn(session, (input) => run.input(input))
  await expect.poll(() => session.workspace.tabs.current.url).toMatch(/^https:/)
  await person.send({ kind: 'navigate', url })
  await person.arrives(url)
  await person.click('text=Save')
  await expect.poll(() => reports).toEqual(['ready', ''])
  await client.call('recordings.stop', { runId: recordingId })
  await client.call('recordings.compile', { recordingId })
  const { draft } = (await viewOf(client, recordingId))!
  expect(draft?.procedure).toMatchObject({ url, steps: [{ action: { type: 'click' } }] })
})
