import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { openEngine } from '#main/engine'
import { RunRequest, type RunState } from '#shared/runs'
import { Client } from '#shared/client'
import type { InputOf } from '#shared/commands'
import type { PersonInput } from '#shared/view'
import { type Script, serveDecider } from '#test/support/decide-endpoint'
import { type Route, serveSite } from '#test/support/site'
import { testHost } from '../api/engine.ts'

export const hang = () => new Promise<never>(() => {})

/** An engine on a fresh data folder, whose runs are decided by scripts. */
export async function runEngine() {
  const host = { ...(await testHost()), notify: vi.fn() }
  const engine = await openEngine(host)
  onTestFinished(() => engine.close())
  const client = new Client(engine.connect())

  async function start(
    pages: string | Record<string, Route>,
    script: Script,
    request: Partial<InputOf<'runs.start'>> = {},
  ) {
    const site = await serveSite(typeof pages === 'string' ? { '/': pages } : pages)
    const { url, requests } = await serveDecider(script)
    const decider = { kind: 'endpoint', baseUrl: url }
    const run = await engine.runs.start(
      RunRequest.parse({ goal: 'Do it', url: site.url, decider, vision: 'off', ...request }),
    )
    const send = (input: PersonInput) => run.input(input)
    return {
      ...site,
      run,
      requests,
      events: run.journal.events,
      outcomes: () => run.journal.events.filter((event) => event.type === 'outcome'),
      reaches: (phase: RunState['phase']) => expect.poll(() => run.state).toMatchObject({ phase }),
      ending: () => run.finished.then(() => run.state),
      person: {
        async click(x: number, y: number) {
          for (const down of [true, false])
            await send({ kind: 'button', x, y, button: 'left', down, clicks: 1, modifiers: [] })
        },
        async type(keys: Iterable<string>) {
          for (const key of keys)
            for (const down of [true, false])
              await send({ kind: 'key', key, code: '', keyCode: 0, down, modifiers: [] })
        },
      },
    }
  }

  /** Everything in the data folder, as text. */
  async function written() {
    const entries = await readdir(host.dataFolder, { recursive: true, withFileTypes: true })
    const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name))
    return [...files, ...(await Promise.all(files.map((file) => readFile(file, 'latin1'))))].join('\n')
  }

  return { host, engine, client, start, written }
}
