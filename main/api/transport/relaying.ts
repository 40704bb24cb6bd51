import type { AllRuns } from '#main/fleet/client/all-runs'
import { RELAYED_COMMANDS } from '#main/fleet/client/relayed'
import type { RemoteRuns } from '#main/fleet/client/remote-runs'
import type { Caller, Handlers } from '../handlers.ts'

/** Sends what is live to the worker, for a run that is on one. */
export function relaying({ commands, streams }: Handlers, allRuns: AllRuns, remote: RemoteRuns): Handlers {
  const relayed = RELAYED_COMMANDS.map((name) => {
    // The name picks the handler and its input alike, which TypeScript cannot see.
    const handle = (input: { runId: string }, caller: Caller): unknown =>
      allRuns.isRemote(input.runId) ? remote.call(name, input as never) : commands[name](input as never, caller)
    return [name, handle] as const
  })
  return {
    commands: { ...commands, ...Object.fromEntries(relayed) },
    streams: {
      ...streams,
      'view.frames': (input, signal) =>
        allRuns.isRemote(input.runId)
          ? remote.watch('view.frames', input, signal)
          : streams['view.frames'](input, signal),
      'view.state': (input, signal) =>
        allRuns.isRemote(input.runId)
          ? remote.watch('view.state', input, signal)
          : streams['view.state'](input, signal),
    },
  }
}
