import { z } from 'zod'
import { Draft, ModelWork, RowAnswer, RowQuestion } from '../model/drafts.ts'
import { RecordedMove } from '../model/recordings.ts'
import { ParameterName, ParameterValues, Procedure, Routine, RoutineId, RoutineName } from '../model/routines.ts'
import { RunId, RunRequest } from '../model/runs.ts'
import { Slot } from '../model/slots.ts'
import { Step } from '../model/steps.ts'
import { type Contract, done, nothing, run, started } from './contract.ts'

export const DemonstrationRequest = RunRequest.pick({ url: true, browser: true, login: true })
export type DemonstrationRequest = z.infer<typeof DemonstrationRequest>

/** Where the steps of a recording go, if they are no routine of their own. */
export const Insertion = z.object({
  /** The routine that is being edited, or the recording whose draft is. */
  into: z.union([z.object({ routineId: RoutineId }), z.object({ recordingId: RunId })]),
  slot: Slot,
  /** The step that they take the place of, which is in that slot. */
  replaces: Step.optional(),
})
export type Insertion = z.infer<typeof Insertion>

export const InsertionRequest = DemonstrationRequest.omit({ url: true }).extend({
  /** As it is in the editor. */
  procedure: Procedure,
  insertion: Insertion,
  values: ParameterValues.default({}),
  environment: z.string().nullable().default(null),
})
export type InsertionRequest = z.infer<typeof InsertionRequest>

/** A value in the steps that could be a parameter. */
const Proposal = z.object({ name: ParameterName, value: z.string().min(1), stepId: z.string().optional() })

/** A draft, with all that follows from it. */
/** What to know before saving, though it does not stand in the way. */
export const Caution = z.object({ title: z.string(), text: z.string() })
export type Caution = z.infer<typeof Caution>

export const DraftView = Draft.omit({ meantRows: true }).extend({
  rowQuestions: z.array(RowQuestion),
  proposals: z.array(Proposal),
  problems: z.array(z.object({ stepId: z.string().nullable(), problem: z.string() })),
  cautions: z.array(Caution),
  canUndo: z.boolean(),
})
export type DraftView = z.infer<typeof DraftView>

export const RecordingView = z.object({
  /** The same as the id of its run. */
  id: RunId,
  url: z.string(),
  createdAt: z.iso.datetime(),
  /** The account whose saved sign-in it began with. */
  account: z.string().optional(),
  insertion: Insertion.optional(),
  isActive: z.boolean(),
  /** What ended it, if the person did not. */
  cutOff: z.string().nullable(),
  /** In the page's own time order. */
  moves: z.array(RecordedMove),
  /** The ids of the moves that the draft leaves out. */
  leftOut: z.array(z.string()),
  intent: z.string(),
  draft: DraftView.nullable(),
  work: ModelWork.nullable(),
})
export type RecordingView = z.infer<typeof RecordingView>

export const RecordingSummary = RecordingView.pick({ id: true, url: true, createdAt: true, isActive: true }).extend({
  moveCount: z.int(),
  /** Null until it is compiled. */
  draftName: z.string().nullable(),
})
export type RecordingSummary = z.infer<typeof RecordingSummary>

/** Commands that a demonstration's live view may use take a `run` instead of this. */
const recording = z.object({ recordingId: RunId })
const words = z.string().trim().max(20_000)

export const recordingCommands = {
  /** Answers once the person drives and is being recorded. The run's id is the recording's. */
  'recordings.start': { input: DemonstrationRequest, output: started },
  /** Plays a routine as far as a slot, and asks before each change. The recording exists once the run has got there. */
  'recordings.startAt': { input: InsertionRequest, output: started },
  /** The procedure with the steps of such a recording in their slot. The default is the draft that it was made for. */
  'recordings.insert': {
    input: recording.extend({ procedure: Procedure.optional() }),
    output: Procedure,
    unredacted: true,
  },
  /** Ends the demonstration, and its run. On a recording that has stopped, it does nothing. */
  'recordings.stop': { input: run, output: done, inLiveView: true },
  /** Refused while it is active. */
  'recordings.delete': { input: recording, output: done },
  'recordings.keyframe': {
    input: recording.extend({ keyframe: z.int().min(0) }),
    output: z.object({ base64: z.string() }),
  },
  'recordings.setIntent': { input: recording.extend({ intent: words }), output: done },
  'recordings.leaveOut': { input: recording.extend({ moveId: z.string(), isLeftOut: z.boolean() }), output: done },
  /** Replaces the draft. With the model of Settings, it answers once that has begun: follow its work in the stream. */
  'recordings.compile': { input: recording.extend({ withModel: z.boolean().default(false) }), output: done },
  /** Has the model change the draft, or take in the answer to one of its questions. It answers once that has begun. */
  'recordings.revise': {
    input: recording.extend({ request: words.min(1, 'Say what should change'), questionId: z.uuid().optional() }),
    output: done,
  },
  /** Stops the model's work, and leaves the draft as it was. */
  'recordings.cancelWork': { input: recording, output: done },
  'recordings.answerRow': { input: recording.extend({ row: z.string(), answer: RowAnswer }), output: done },
  'recordings.addParameter': { input: recording.extend({ parameter: Proposal }), output: done },
  /** Closes a question of the model's, and leaves the steps as they are. */
  'recordings.dismissQuestion': { input: recording.extend({ questionId: z.uuid() }), output: done },
  /** An edit by hand, which is kept even if it leaves the draft invalid. */
  'recordings.editDraft': { input: recording.extend({ procedure: Procedure }), output: done },
  'recordings.nameDraft': { input: recording.extend({ name: Draft.shape.name }), output: done },
  /** Takes back the last change to the draft, other than to its name. */
  'recordings.undo': { input: recording, output: done },
  /** Makes a routine of the draft, and deletes the recording. Refused while a question is open or the draft is invalid. */
  'recordings.finalise': { input: recording.extend({ name: RoutineName }), output: Routine, unredacted: true },
} as const satisfies Record<string, Contract>

export const recordingStreams = {
  /** Newest first, now and after each change. */
  'recordings.watchList': { input: nothing, output: z.array(RecordingSummary) },
  /** Now and after each change. Null when there is no such recording, or no longer. */
  'recordings.watch': { input: run, output: RecordingView.nullable(), inLiveView: true, unredacted: true },
} as const satisfies Record<string, Contract>
