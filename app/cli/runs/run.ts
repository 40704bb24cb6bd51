import { keyFromEnvironment } from '#main/models/providers'
import type { OutputOf } from '#shared/commands'
import type { Client } from '#shared/commands/client'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { type DeciderChoice, type Ending, RunRequest } from '#shared/model/runs'
import { failed, stopped } from '#shared/model/runs/endings'
import { isServed } from '#shared/model/settings'
import { withEngine } from '../engine/with-engine.ts'
import { warnOfRestore } from '../terminal/ask.ts'
import { EXIT_CODES, onEndSignal, reportError } from '../terminal/exit.ts'
import { printJson, printText } from '../terminal/terminal.ts'
import { offerDownload } from '../upkeep/local-model.ts'
import { type ProgressLine, Progress } from './progress.ts'
import { readable } from './readable.ts'
import { offerAccount, remarkOnLogin, remarkOnRoutine } from './remarks.ts'
import { checkCsvPath, writeCsv } from './result-files.ts'
import { type OutputFlags, parse, requestOf, type RunFlags, runIdOf } from './run-request.ts'

/** How long a signalled command waits for an engine that does not answer. */
const GRACE_MS = 15_000

/** Gets a run going. */
type Begin = (client: Client, print: (line: ProgressLine) => void, stop: AbortSignal) => Promise<OutputOf<'runs.start'>>

function printerFor({ json }: OutputFlags): (line: ProgressLine) => void {
  if (!json) return (line) => printText(readable(line))
  return (line) => {
    if (line.event !== 'remark') printJson(line)
  }
}

/** The engine may be another process's, which has never seen this command's environment. */
export async function apiKeyFor(client: Client, decider: DeciderChoice | undefined): Promise<string | undefined> {
  if (decider && decider.kind !== 'model') return undefined
  // If the run needs settings that cannot be read, it says so itself.
  const model = decider?.model ?? (await client.call('settings.get', {}).catch(() => null))?.model
  return model && isServed(model) ? keyFromEnvironment(model.provider) : undefined
}

interface Following {
  progress: Progress
  print: (line: ProgressLine) => void
  stop: AbortSignal
  automation?: true
}

async function follow(client: Client, begin: Begin, { progress, print, stop, automation }: Following): Promise<Ending> {
  if (stop.aborted) return stopped()
  const started = await begin(client, print, stop)
  const { runId } = started
  progress.runId = runId
  print({
    event: 'started',
    ...started,
    ...(automation && (await client.call('runs.openAutomationEndpoint', { runId }))),
  })

  // Stopping is refused if the run has just ended, and the events then say how.
  const stopRun = (): void => void client.call('runs.stop', { runId }).catch(() => {})
  if (stop.aborted) stopRun()
  else stop.addEventListener('abort', stopRun)

  try {
    for await (const all of client.watch('runs.events', { runId })) {
      // An earlier goal had its own command, and its own totals.
      const followedAt = all.findLastIndex(({ type }) => type === 'follow_up')
      const events = all.filter(({ type }, index) => index > followedAt || type === 'created')
      // What came before a resumption counts in the totals, and was printed at the time.
      const resumedAt = events.findLastIndex(({ type }) => type === 'resumed')
      for (const [index, event] of events.entries()) {
        const lines = progress.linesFor(event)
        if (index < resumedAt && event.type !== 'created') continue
        lines.forEach(print)
        const state = event.type === 'state' ? event.state : undefined
        if (state?.phase === 'finished' || state?.phase === 'resting') return state
      }
    }
    throw new WheelhouseError('failed', 'The engine stopped reporting before the run had ended.')
  } catch (error) {
    // The run is stopped, since nobody would be following it.
    stopRun()
    if (!client.isClosed) throw error
    throw new WheelhouseError('failed', `${messageOf(error)} To go on: wheelhouse runs resume ${runId}`)
  }
}

/** `prepare` throws on bad usage, before an engine is started. */
export async function report(flags: OutputFlags, prepare: () => Begin): Promise<void> {
  const progress = new Progress()
  const print = printerFor(flags)
  let hasFinished = false
  function finish(ending: Ending): void {
    if (hasFinished) return
    hasFinished = true
    const line = progress.lastLine(ending)
    const { remark, problem } = flags.csv ? writeCsv(flags.csv, line.rows ?? [], line.status === 'succeeded') : {}
    if (remark) print({ event: 'remark', text: remark })
    progress.changes().forEach(print)
    print(line)
    const failure = ending.errorKind === 'unavailable' ? EXIT_CODES.unavailable : EXIT_CODES.failed
    process.exitCode = ending.status === 'succeeded' ? 0 : failure
    if (problem) reportError(new WheelhouseError('failed', problem))
  }

  const stop = new AbortController()
  onEndSignal(() => stop.abort())
  process.stdout.once('error', () => stop.abort())
  stop.signal.addEventListener('abort', () => {
    setTimeout(() => {
      finish(stopped())
      process.exit()
    }, GRACE_MS).unref()
  })

  try {
    const begin = prepare()
    if (flags.csv !== undefined) checkCsvPath(flags.csv)
    await withEngine(async (client) =>
      finish(await follow(client, begin, { progress, print, stop: stop.signal, automation: flags.automation })),
    )
  } catch (error) {
    // A program that reads the lines still gets its last one, unless it called the command wrongly.
    if (flags.json && kindOf(error) !== 'usage') finish(failed(messageOf(error), kindOf(error)))
    reportError(error)
  }
}

export function run(flags: RunFlags): Promise<void> {
  return report(flags, () => {
    const request = requestOf(flags)
    return async (client, print, stop) => {
      request.goal = await offerAccount(client, request)
      await offerDownload(client, request.decider, stop)
      for (const text of await Promise.all([remarkOnRoutine(client, request), remarkOnLogin(client, request)]))
        if (text) print({ event: 'remark', text })
      const apiKey = await apiKeyFor(client, request.decider)
      return client.call('runs.start', { ...request, apiKey, endsWithClient: true })
    }
  })
}

export function followUp(id: string, flags: OutputFlags & { goal: string }): Promise<void> {
  return report(flags, () => {
    const request = { runId: runIdOf(id), goal: parse('--goal', RunRequest.shape.goal, flags.goal) }
    return (client) => client.call('runs.followUp', { ...request, endsWithClient: true })
  })
}

export function resume(id: string, flags: OutputFlags): Promise<void> {
  return report(flags, () => {
    const runId = runIdOf(id)
    return async (client) => {
      await warnOfRestore(client, { runId })
      const apiKey = await apiKeyFor(client, await deciderOnResuming(client, runId))
      return client.call('runs.resumeInterrupted', { runId, apiKey, endsWithClient: true })
    }
  })
}

/** A run that a model drove goes on with the model in Settings, if there is one. */
async function deciderOnResuming(client: Client, runId: string): Promise<DeciderChoice | undefined> {
  for await (const [first] of client.watch('runs.events', { runId })) {
    const decider = first?.type === 'created' ? first.spec.decider : undefined
    return decider?.kind === 'model' && (await client.call('settings.get', {})).model ? undefined : decider
  }
  return undefined
}
