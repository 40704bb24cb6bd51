import { randomUUID } from 'node:crypto'
import { mkdir, readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { clicks, openRecording, recorded, types } from './recorded.ts'

describe('compiling with no model', () => {
  it('makes steps of the moves that are not left out, and leaves to the person what cannot be replayed', async () => {
    const mistake = clicks('Help')
    const unfit = { ...clicks('Signature'), sentence: 'Draw on the canvas', warning: 'A drawing cannot be replayed.' }
    const { client, id, sentences, draft } = await recorded([types('Note', 'Paid'), mistake, unfit, clicks('Save')])
    await client.call('recordings.leaveOut', { ...id, moveId: mistake.id, isLeftOut: true })
    await client.call('recordings.setIntent', { ...id, intent: 'Note a payment' })
    await client.call('recordings.compile', id)

    expect((await draft()).procedure).toMatchObject({
      intent: 'Note a payment',
      steps: [{ action: { text: 'Paid' } }, { kind: 'person', reason: expect.stringContaining('Draw on') }, {}],
    })
    const [parameter] = (await draft()).proposals
    await client.call('recordings.addParameter', { ...id, parameter: parameter! })
    expect((await sentences())[0]).toContain('{{note}}')
    expect((await draft()).proposals).toEqual([])
  })

  it('carries a move that is left out, or put back, over to a draft that has been edited', async () => {
    const [note, help] = [types('Note', 'Paid'), clicks('Help')]
    const { client, id, sentences, draft } = await recorded([types('Name', 'Acme'), note, help, clicks('Save')])
    const leaveOut = (moveId: string, isLeftOut = true) =>
      client.call('recordings.leaveOut', { ...id, moveId, isLeftOut })
    await leaveOut(help.id)
    await client.call('recordings.compile', id)
    for (const parameter of (await draft()).proposals)
      await client.call('recordings.addParameter', { ...id, parameter })
    await leaveOut(note.id)
    await leaveOut(help.id, false)
    const expected = ['Type "{{name}}" into the field "Name"', 'Click the button "Help"', 'Click the button "Save"']
    expect(await sentences()).toEqual(expected)
    expect((await draft()).procedure.parameters).toMatchObject([{ name: 'name' }])
    await client.call('recordings.undo', id)
    expect(await sentences()).toEqual(expected)
  })

  it('does not ask which row of a menu is meant', async () => {
    const inRow = (name: string, more: object) => {
      const move = clicks(name, `Row of ${name}`)
      return { ...move, target: { ...move.target!, role: 'link', ...more } }
    }
    const moves = [
      inRow('Add', { href: '/product/add/' }),
      inRow('View', { area: 'navigation' }),
      inRow('Paid', { href: '/?status=paid', rowKind: 'item', section: ['By status', 'Filter'] }),
      inRow('New', { href: '/7/new' }),
    ]
    const { client, id, draft } = await recorded(moves)
    await client.call('recordings.compile', id)
    expect(await draft()).toMatchObject({ rowQuestions: [{ row: 'Row of New' }], proposals: [] })
  })

  it('names what was sought in a field with no label after the column that had it', async () => {
    const search = { ...types('', 'Acme'), target: { role: 'textbox', name: '', field: 'q' } }
    const found = clicks('Edit', 'Acme')
    found.target!.cells = [{ text: 'Acme', column: 'Company' }]
    const { client, id, draft } = await recorded([search, found])
    await client.call('recordings.compile', id)
    expect((await draft()).proposals).toEqual([{ name: 'company', value: 'Acme' }])
  })

  it('takes braces that were typed for plain text', async () => {
    const { client, id, draft } = await recorded([types('Template', 'Dear {{name}}')])
    await client.call('recordings.compile', id)
    expect(await draft()).toMatchObject({
      problems: [],
      procedure: { steps: [{ action: { text: 'Dear {{{{name}}' } }] },
    })
  })

  it('asks once about a row, and applies each answer to all the steps in it', async () => {
    const moves = [clicks('Open', 'Acme'), clicks('Approve', 'Acme'), clicks('Close')]
    const { client, id, draft, sentences } = await recorded(moves)
    await client.call('recordings.compile', id)
    const asRecorded = await sentences()
    const { rowQuestions, procedure } = await draft()
    expect(rowQuestions).toMatchObject([{ row: 'Acme', lastStepId: procedure.steps[2]!.id }])

    async function answered(answer: Parameters<typeof client.call<'recordings.answerRow'>>[1]['answer']) {
      await client.call('recordings.answerRow', { ...id, row: 'Acme', answer })
      const [after, said] = [await draft(), await sentences()]
      expect(after).toMatchObject({ rowQuestions: [], problems: [] })
      await client.call('recordings.undo', id)
      return { ...after.procedure, said }
    }
    const inRow = (row: string) => [expect.stringContaining(row), expect.stringContaining(row), asRecorded[2]]

    expect((await answered({ rows: 'that_row' })).said).toEqual(asRecorded)
    expect((await answered({ rows: 'first_row' })).said).toEqual(inRow('the first row'))
    expect(await answered({ rows: 'parameter', parameter: 'customer' })).toMatchObject({
      said: inRow('{{customer}}'),
      parameters: [{ name: 'customer', default: 'Acme' }],
    })
    expect((await answered({ rows: 'every_row', lastStepId: procedure.steps[1]!.id })).steps).toMatchObject([
      { kind: 'for_each', steps: [{ target: { row: ['{{row}}'] } }, { target: { row: ['{{row}}'] } }] },
      { kind: 'action' },
    ])
  })

  it('does not ask about a row that the person searched for', async () => {
    const { client, id, draft } = await recorded([types('Search', 'acme'), clicks('Open', 'Acme')])
    await client.call('recordings.compile', id)
    expect((await draft()).rowQuestions).toEqual([])
  })

  it('refuses when no move is left', async () => {
    const { client, id } = await recorded([])
    await expect(client.call('recordings.compile', id)).rejects.toThrow('Nothing in this recording')
  })
})

describe('finalising', () => {
  it('is refused for an open question, an invalid draft or a taken name, and the draft outlives a restart', async () => {
    const before = await recorded([clicks('Open', 'Acme')])
    const { id, host } = before
    const named = { ...id, name: 'Open Acme' }
    await expect(before.client.call('recordings.finalise', named)).rejects.toThrow('Make a draft')
    await before.client.call('recordings.compile', id)
    await expect(before.client.call('recordings.finalise', named)).rejects.toThrow('A question is still open')
    await before.client.call('recordings.answerRow', { ...id, row: 'Acme', answer: { rows: 'that_row' } })
    const { procedure } = await before.draft()
    const invalid = { ...procedure, steps: [...procedure.steps, { kind: 'check' as const, id: 'c', text: '{{who}}' }] }
    await before.client.call('recordings.editDraft', { ...id, procedure: invalid })
    await before.client.call('recordings.nameDraft', named)
    await before.engine.close()

    const { client, draft, view } = await openRecording(host, id.recordingId)
    expect(await draft()).toMatchObject({ name: 'Open Acme', problems: [{ stepId: 'c' }] })
    await expect(client.call('recordings.finalise', named)).rejects.toThrow('There is no input "who"')
    await client.call('recordings.editDraft', { ...id, procedure })
    await client.call('routines.create', { name: 'Taken', procedure })
    await expect(client.call('recordings.finalise', { ...id, name: 'taken' })).rejects.toThrow(/Taken/i)

    await client.call('recordings.finalise', named)
    expect((await client.call('routines.get', { routine: 'Open Acme' })).procedure).toEqual(procedure)
    expect(await view()).toBeNull()
    expect(await readdir(join(host.dataFolder, 'recordings'))).toEqual([])
  })
})

it('opens the other recordings when one is damaged', async () => {
  const { engine, host, id } = await recorded([clicks('Save')])
  await engine.close()
  const damaged = join(host.dataFolder, 'recordings', randomUUID())
  await mkdir(damaged)
  await writeFile(join(damaged, 'recording.json'), '{"version": 1, "da')

  const { client } = await openRecording(host, id.recordingId)
  const { value } = await client.watch('recordings.watchList', {}).next()
  expect(value).toMatchObject([{ id: id.recordingId, moveCount: 1 }])
})
