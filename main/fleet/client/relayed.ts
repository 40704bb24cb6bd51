import type { CommandName, StreamName } from '#shared/commands'

/** The commands that a run on a worker takes as a local one does. They go through the server, unchanged. */
export const RELAYED_COMMANDS = [
  'runs.picture',
  'runs.takeControl',
  'runs.handBack',
  'runs.message',
  'runs.pause',
  'runs.resume',
  'runs.answerApproval',
  'runs.skipStep',
  'runs.settleDoubt',
  'view.input',
  'view.copy',
] as const satisfies CommandName[]

const RELAYED_STREAMS = ['runs.events', 'view.frames', 'view.state'] as const satisfies StreamName[]

export type RelayedCommand = (typeof RELAYED_COMMANDS)[number]
export type RelayedStream = (typeof RELAYED_STREAMS)[number]

export const isRelayed = (name: string): name is RelayedCommand => RELAYED_COMMANDS.some((each) => each === name)
export const isRelayedStream = (name: string): name is RelayedStream => RELAYED_STREAMS.some((each) => each === name)
