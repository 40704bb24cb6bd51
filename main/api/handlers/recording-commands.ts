import type { Recordings } from '#main/routines/record/recordings/recordings'
import { resolveLeadUp } from '#main/runs/kinds/recording/lead-up'
import { RecordingRun, resolveRecording } from '#main/runs/kinds/recording/recording-run'
import type { Runs } from '#main/runs/runs'
import type { CommandName, StreamName } from '#shared/commands'
import { originOf } from '#shared/text/address'
import type { Handlers } from '../handlers.ts'
import type { Launch } from './launches.ts'

type Named<Name> = Extract<Name, `recordings.${string}`>

/** The recordings' part of the command table. */
export function recordingCommands(
  recordings: Recordings,
  runs: Runs,
  launch: Launch,
): Pick<Handlers['commands'], Named<CommandName>> {
  return {
    'recordings.start': (request, caller) =>
      launch(caller, async () => {
        const run = RecordingRun.of(await runs.start(resolveRecording(request)))
        await recordings.record(run, { url: request.url })
        return run
      }),
    'recordings.startAt': (request, caller) =>
      launch(caller, async () => {
        const { insertion, environment } = request
        const resolved = await resolveLeadUp(request, runs.sources)
        const run = RecordingRun.of(await runs.start(resolved))
        // A recording that cannot begin interrupts its run, which says why.
        run.arrived
          .then(() => recordings.record(run, { url: originOf(resolved.url), insertion, environment }))
          .catch(() => {})
        return run
      }),
    'recordings.insert': ({ recordingId, procedure }) => recordings.insert(recordingId, procedure),
    'recordings.stop': ({ runId }) => recordings.get(runId).stop(),
    'recordings.delete': ({ recordingId }) => recordings.delete(recordingId),
    'recordings.keyframe': async ({ recordingId, keyframe }) => ({
      base64: (await recordings.get(recordingId).keyframe(keyframe)).toString('base64'),
    }),
    'recordings.setIntent': ({ recordingId, intent }) => recordings.get(recordingId).setIntent(intent),
    'recordings.leaveOut': ({ recordingId, moveId, isLeftOut }) =>
      recordings.get(recordingId).leaveOut(moveId, isLeftOut),

    'recordings.compile': ({ recordingId, withModel }) => recordings.get(recordingId).compile(withModel),
    'recordings.revise': ({ recordingId, request, questionId }) =>
      recordings.get(recordingId).drafting.revise(request, questionId),
    'recordings.cancelWork': ({ recordingId }) => recordings.get(recordingId).drafting.cancel(),
    'recordings.answerRow': ({ recordingId, row, answer }) =>
      recordings.get(recordingId).drafting.answerRow(row, answer),
    'recordings.addParameter': ({ recordingId, parameter }) =>
      recordings.get(recordingId).drafting.addParameter(parameter),
    'recordings.dismissQuestion': ({ recordingId, questionId }) =>
      recordings.get(recordingId).drafting.dismissQuestion(questionId),
    'recordings.editDraft': ({ recordingId, procedure }) => recordings.get(recordingId).drafting.edit(procedure),
    'recordings.nameDraft': ({ recordingId, name }) => recordings.get(recordingId).drafting.rename(name),
    'recordings.undo': ({ recordingId }) => recordings.get(recordingId).drafting.undo(),
    'recordings.finalise': ({ recordingId, name }) => recordings.finalise(recordingId, name),
  }
}

export function recordingStreams(recordings: Recordings): Pick<Handlers['streams'], Named<StreamName>> {
  return {
    'recordings.watchList': (_, signal) => recordings.watchList(signal),
    'recordings.watch': ({ runId }, signal) => recordings.watch(runId, signal),
  }
}
