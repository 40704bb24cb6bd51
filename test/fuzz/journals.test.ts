import { writeFile } from 'node:fs/promises'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { resumeStateOf } from '#main/runs/core/steps/resume-state'
import { extendJournal, journalPath, readJournal } from '#main/runs/history/journal-file'
import type { RunEvent } from '#shared/model/runs/events'
import { temporaryFolder } from '#test/support/temporary-folder'
import { damaged, runs } from './fuzz.ts'

const intent = { action: { type: 'back' }, sentence: 'Zurück 😀', reasoning: '', progress: 0, url: '', box: null }
const EVENTS: RunEvent[] = [
  { type: 'state', state: { phase: 'running' }, at: 1 },
  { type: 'intent', step: 1, ...intent, at: 2 },
  { type: 'outcome', step: 1, status: 'done', report: 'Größe\u2028日本', at: 3 },
  { type: 'intent', step: 2, ...intent, consequence: 'It pays.', at: 4 },
]
const LINES = EVENTS.map((event) => `${JSON.stringify(event)}\n`)

test('a journal that is cut at any byte keeps its whole lines, and can go on', async () => {
  const folder = await temporaryFolder()
  const whole = Buffer.from(LINES.join(''))
  const property = fc.asyncProperty(fc.nat(whole.length), async (length) => {
    const cut = whole.subarray(0, length)
    await writeFile(journalPath(folder), cut)
    await extendJournal(folder, await readJournal(folder), [{ type: 'resumed', at: 5 }])
    const events = [...EVENTS.slice(0, cut.toString().split('\n').length - 1), { type: 'resumed', at: 5 }]
    expect(await readJournal(folder)).toMatchObject({ events, isDamaged: false, tornAt: null })
  })
  await fc.assert(property, runs(100))
})

test('a damaged line costs no other line', async () => {
  const folder = await temporaryFolder()
  const damages = LINES.map((line, index) => fc.tuple(fc.constant(index), damaged(line.trimEnd())))
  const property = fc.asyncProperty(fc.oneof(...damages), async ([index, line]) => {
    await writeFile(journalPath(folder), LINES.with(index, `${line}\n`).join(''))
    const { events } = await readJournal(folder)
    expect(events.toSpliced(index, line.split('\n').length)).toEqual(EVENTS.toSpliced(index, 1))
    expect(() => resumeStateOf(events)).not.toThrow()
  })
  await fc.assert(property, runs(150))
})
