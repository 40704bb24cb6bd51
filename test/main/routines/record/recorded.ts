import { randomUUID } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { openEngine } from '#main/engine'
import type { Host } from '#main/host'
import { openRecordingFile } from '#main/routines/record/recordings/recording-file'
import { Client } from '#shared/commands/client'
import type { Action } from '#shared/model/actions'
import type { Description } from '#shared/model/descriptions'
import type { RecordedMove } from '#shared/model/recordings'
import { sentenceOf } from '#shared/model/steps'
import { browsers } from '#test/support/browsers'
import { testHost } from '../../api/engine.ts'

export const START = 'https://billing.example/invoices'

function move(action: Action, target: Description): RecordedMove {
  const id = randomUUID()
  const sentence = sentenceOf({ kind: 'action', id, action, target, expects: {} })
  return {
    id,
    action,
    target,
    sentence,
    url: START,
    urlAfter: START,
    expects: {},
    at: 0,
    keyframe: null,
    box: null,
    raw: [],
  }
}

export const types = (name: string, text: string) => move({ type: 'type', text }, { role: 'textbox', name })
export const clicks = (name: string, row?: string) =>
  move({ type: 'click' }, { role: 'button', name, ...(row && { row: [row], rowKind: 'table' }) })

export async function connect(host: Host) {
  const engine = await openEngine(host, { browsers })
  onTestFinished(() => engine.close())
  return { engine, client: new Client(engine.connect()) }
}

/** What the window would show of a recording now. */
export async function viewOf(client: Client, recordingId: string) {
  for await (const view of client.watch('recordings.watch', { runId: recordingId })) return view
  throw new Error('The stream gave nothing')
}

export async function openRecording(host: Host, recordingId: string) {
  const { engine, client } = await connect(host)
  const view = async () => (await viewOf(client, recordingId))!
  const draft = async () => (await view()).draft!
  return {
    host,
    engine,
    client,
    id: { recordingId },
    view,
    draft,
    sentences: async () => (await draft()).procedure.steps.map(sentenceOf),
    /** The model's work, once it is over. */
    work: async () => {
      await expect.poll(async () => (await view()).work?.status).not.toBe('working')
      return (await view()).work
    },
  }
}

/** An engine whose data folder holds a finished recording of these moves. */
export async function recorded(moves: RecordedMove[], intent = '') {
  const host = await testHost()
  const id = randomUUID()
  const folder = join(host.dataFolder, 'recordings', id)
  await mkdir(folder, { recursive: true })
  await (await openRecordingFile(folder, START)).update((data) => ({ ...data, moves, intent, cutOff: null }))
  return openRecording(host, id)
}
