import { keyFromEnvironment } from '#main/models/providers'
import type { Client } from '#shared/client'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import type { Ending, RunRequest } from '#shared/runs'
import { EXIT_CODES, onEndSignal, reportError } from './exit.ts'
import { type Line, Progress } from './progress.ts'
import { readable } from './readable.ts'
import { requestOf, type RunFlags } from './run-request.ts'
import { printJson, printText } from './terminal.ts'
import { withEngine } from './with-engine.ts'

/** How long a signalled command waits for an engine that does not answer. */
const GRACE_MS = 15_000

const STOPPED: Ending = { status: 'stopped', verified: false, result: null, error: null, errorKind: null }

function printerFor({ json }: RunFlags): (line: Line) => void {
  if (!json) return (line) => printText(readable(line))
  return (line) => {
    if (line.event !== 'remark') printJson(line)
  }
}

/** The engine may be another process's, which has never seen this command's environment. */
async function apiKeyFor(client: Client, { decider }: RunRequest): Promise<string | undefined> {
  if (decider && decider.kind !== 'model') return undefined
  const model = decider?.model ?? (await client.call('settings.get', {})).model
  return model ? keyFromEnvironment(model.provider) : undefined
}

interface Following {
  progress: Progress
  print: (line: Line) => void
  stop: AbortSignal
  automation?: true
}

async function follow(
  client: Client,
  request: RunRequest,
  { progress, print, stop, automation }: Following,
): Promise<Ending> {
  const apiKey = await apiKeyFor(client, request)
  if (stop.aborted) return STOPPED
  const started = await client.call('runs.start', { ...request, apiKey, endsWithClient: true })
  const { runId } = started
  print({
    event: 'started',
    ...started,
    ...(automation && (await client.call('runs.openAutomationEndpoint', { runId }))),
  })

  // It is refused if the run has just ended, and the events then say how.
  const stopRun = (): void => void client.call('runs.stop', { runId }).catch(() => {})
  if (stop.aborted) stopRun()
  else stop.addEventListener('abort', stopRun)

  try {
    for await (const events of client.watch('runs.events', { runId })) {
      for (const event of events) {
        progress.linesFor(event).forEach(print)
        if (event.type === 'state' && event.state.phase === 'finished') return event.state
      }
    }
    throw new WheelhouseError('failed', 'The engine stopped reporting before the run had ended.')
  } catch (error) {
    // Nobody would be following it.
    stopRun()
    throw error
  }
}

export async function run(flags: RunFlags): Promise<void> {
  const progress = new Progress()
  const print = printerFor(flags)
  let hasFinished = false
  function finish(ending: Ending): void {
    if (hasFinished) return
    hasFinished = true
    print(progress.lastLine(ending))
    const failure = ending.errorKind === 'unavailable' ? EXIT_CODES.unavailable : EXIT_CODES.failed
    process.exitCode = ending.status === 'succeeded' ? 0 : failure
  }

  const stop = new AbortController()
  onEndSignal(() => stop.abort())
  process.stdout.once('error', () => stop.abort())
  stop.signal.addEventListener('abort', () => {
    setTimeout(() => {
      finish(STOPPED)
      process.exit()
    }, GRACE_MS).unref()
  })

  try {
    const request = requestOf(flags)
    await withEngine(async (client) =>
      finish(await follow(client, request, { progress, print, stop: stop.signal, automation: flags.automation })),
    )
  } catch (error) {
    // A program that reads the lines still gets its last one, unless it called the command wrongly.
    if (flags.json && kindOf(error) !== 'usage') {
      finish({ ...STOPPED, status: 'failed', error: messageOf(error), errorKind: kindOf(error) })
    }
    reportError(error)
  }
}
