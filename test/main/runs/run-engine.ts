import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, type TestContext, vi } from 'vitest'
import { openEngine } from '#main/engine'
import type { Run } from '#main/runs/core/run'
import { resolveRequest } from '#main/runs/kinds/request'
import type { InputOf } from '#shared/commands'
import { Client } from '#shared/commands/client'
import type { Action } from '#shared/model/actions'
import type { Permit } from '#shared/model/approvals'
import { RunRequest, type RunState } from '#shared/model/runs'
import { changesOf } from '#shared/model/runs/events'
import type { PersonInput } from '#shared/model/view'
import { browsers } from '#test/support/browsers'
import { type Script, serveDecider } from '#test/support/decide-endpoint'
import { realKeychain } from '#test/support/keyring'
import { type Route, serveSite } from '#test/support/site'
import { testHost } from '../api/engine.ts'

export type Site = Awaited<ReturnType<typeof serveSite>>

export const hang = () => new Promise<never>(() => {})

/** A script that takes these actions in turn, and then completes. */
export function inTurn(...actions: (Action | Script)[]): Script {
  return (request, index) => {
    const action = actions[index] ?? { type: 'complete' }
    return typeof action === 'function' ? action(request, index) : action
  }
}

/** A live run, as its operator sees and works it. */
export function operate(run: Run) {
  let answered: string | undefined
  const send = (input: PersonInput) => run.input(input)
  return {
    run,
    events: run.journal.events,
    outcomes: () => run.journal.events.filter((event) => event.type === 'outcome'),
    changes: () => changesOf(run.journal.events),
    questions: () =>
      run.journal.events.filter((event) => event.type === 'state' && event.state.phase === 'needs_approval'),
    notices: () => run.journal.events.flatMap((event) => (event.type === 'notice' ? [event.text] : [])),
    /** The next question that has not been answered, and the way to answer it. */
    asked: async () => {
      await expect.poll(() => run.state.phase === 'needs_approval' && run.state.id !== answered).toBe(true)
      const state = run.state as Extract<RunState, { phase: 'needs_approval' }>
      function answer(approved: boolean, more: { note?: string; always?: boolean; permit?: Permit } = {}) {
        answered = state.id
        return run.answerApproval({ approvalId: state.id, approved, always: false, ...more })
      }
      return { ...state, answer }
    },
    reaches: (phase: RunState['phase']) => expect.poll(() => run.state).toMatchObject({ phase }),
    ending: () => run.finished.then(() => run.state),
    person: {
      async click(x: number, y: number) {
        for (const down of [true, false])
          await send({ kind: 'button', x, y, button: 'left', down, clicks: 1, modifiers: [] })
      },
      async type(keys: Iterable<string>) {
        for (const key of keys)
          for (const down of [true, false]) await send({ kind: 'key', key, code: '', keyCode: 0, down, modifiers: [] })
      },
    },
  }
}

/** An engine on a fresh data folder, whose runs are decided by scripts. */
export async function runEngine() {
  const host = { ...(await testHost()), notify: vi.fn() }
  const engine = await openEngine(host, { browsers })
  onTestFinished(() => engine.close())
  const client = new Client(engine.connect())

  async function start(
    pages: string | Record<string, Route>,
    script: Script,
    request: Partial<InputOf<'runs.start'>> = {},
  ) {
    return startOn(await serveSite(typeof pages === 'string' ? { '/': pages } : pages), script, request)
  }

  async function startOn(site: Site, script: Script, request: Partial<InputOf<'runs.start'>> = {}) {
    const { url, requests } = await serveDecider(script)
    const decider = { kind: 'endpoint', baseUrl: url }
    const run = await engine.runs.start(
      resolveRequest(RunRequest.parse({ goal: 'Do it', url: site.url, decider, vision: 'off', ...request })),
    )
    return { ...site, requests, ...operate(run) }
  }

  /** Everything in the data folder, as text. */
  async function written() {
    const entries = await readdir(host.dataFolder, { recursive: true, withFileTypes: true })
    const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name))
    // A document's temporary file may have taken its place in the meantime.
    const read = (file: string) => readFile(file, 'latin1').catch(() => readFile(file.replace(/\.\w+$/, ''), 'latin1'))
    return [...files, ...(await Promise.all(files.map(read)))].join('\n')
  }

  return { host, engine, client, start, startOn, written }
}

/** With a vault in the real keychain. */
export async function vaultEngine(context: TestContext) {
  const running = await runEngine()
  await realKeychain(context, running.host.dataFolder)
  return running
}
