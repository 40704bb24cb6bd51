import type { KeySources } from '#main/models/api-keys'
import { type Model, openModel } from '#main/models/model'
import type { DraftView } from '#shared/commands/recordings'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { Draft, ModelWork, RowAnswer } from '#shared/model/drafts'
import type { Procedure } from '#shared/model/routines'
import { addUsage, NO_USAGE } from '#shared/model/runs'
import { addParameter, type NewParameter, proposeParameters } from '../../inputs/parameters.ts'
import { problemsOf, refuseProblems, validated } from '../../validate.ts'
import type { RecordingFile, StoredRecording } from '../recordings/recording-file.ts'
import { compile } from './compile.ts'
import { cautionsOfDoneItems } from './done-items.ts'
import { cautionsOfFixedTexts } from './fixed-texts.ts'
import { withSameChange } from './left-out.ts'
import { problemsOfShownLoops } from './loop-problems.ts'
import { editWithModel } from './model/edit-with-model.ts'
import type { ModelTask } from './model/prompt.ts'
import { answerRow, rowQuestionsOf } from './row-questions.ts'

const MOST_UNDONE = 50

export interface DraftingServices extends KeySources {
  onChange: () => void
}

function withoutQuestion(draft: Draft, questionId: string): Draft {
  const modelQuestions = draft.modelQuestions.filter(({ id }) => id !== questionId)
  if (modelQuestions.length === draft.modelQuestions.length)
    throw new WheelhouseError('usage', 'That question is no longer open.')
  return { ...draft, modelQuestions }
}

function existing(draft: Draft | null): Draft {
  if (!draft) throw new WheelhouseError('usage', 'Make a draft of the recording first.')
  return draft
}

/** A recording's draft, and the three who change it: the compiler, the model and the person. One works at a time. */
export class Drafting {
  work: ModelWork | null = null
  readonly #file: RecordingFile
  readonly #services: DraftingServices
  /** The model's own copy is on show while it works, and is saved only if it ends well. */
  #underway: { draft: Draft; abort: AbortController; done: Promise<void> } | undefined
  #earlier: Draft[] = []

  constructor(file: RecordingFile, services: DraftingServices) {
    this.#file = file
    this.#services = services
  }

  get view(): DraftView | null {
    const draft = this.#underway?.draft ?? this.#file.data.draft
    if (!draft) return null
    const { name, procedure, modelQuestions } = draft
    const rowQuestions = rowQuestionsOf(draft)
    const isInQuestion = (value: string): boolean => rowQuestions.some(({ row }) => row === value)
    return {
      name,
      procedure,
      modelQuestions,
      rowQuestions,
      proposals: proposeParameters(procedure, procedure.intent).filter(({ value }) => !isInQuestion(value)),
      problems: [...problemsOf(procedure), ...problemsOfShownLoops(procedure)],
      cautions: [
        ...cautionsOfDoneItems(this.#file.data, procedure),
        ...cautionsOfFixedTexts(this.#file.data.moves, procedure),
      ],
      canUndo: this.#earlier.length > 0,
    }
  }

  replace(draft: Draft): Promise<void> {
    return this.#change(() => draft)
  }

  /** Changes which moves count. The draft follows and keeps its edits, and so do those that Undo would bring back. */
  async followMoves(change: (data: StoredRecording) => StoredRecording): Promise<void> {
    this.#assertIdle()
    await this.#file.update((data) => {
      const changed = change(data)
      if (!data.draft) return changed
      const [before, after] = [compile(data).procedure, compile(changed).procedure]
      const followed = (draft: Draft): Draft => ({
        ...draft,
        procedure: withSameChange(draft.procedure, before, after),
      })
      this.#earlier = this.#earlier.map(followed)
      return { ...changed, draft: followed(data.draft) }
    })
    this.#services.onChange()
  }

  answerRow(row: string, answer: RowAnswer): Promise<void> {
    return this.#change((draft) => answerRow(existing(draft), row, answer))
  }

  addParameter(parameter: NewParameter): Promise<void> {
    return this.#change((saved) => {
      const draft = existing(saved)
      return { ...draft, procedure: addParameter(draft.procedure, { ...parameter, meantRows: draft.meantRows }) }
    })
  }

  dismissQuestion(questionId: string): Promise<void> {
    return this.#change((draft) => withoutQuestion(existing(draft), questionId))
  }

  edit(procedure: Procedure): Promise<void> {
    return this.#change((draft) => ({ ...existing(draft), procedure }))
  }

  async rename(name: string): Promise<void> {
    this.#assertIdle()
    await this.#file.update((data) => ({ ...data, draft: { ...existing(data.draft), name } }))
    this.#services.onChange()
  }

  async undo(): Promise<void> {
    this.#assertIdle()
    const earlier = this.#earlier.pop()
    if (!earlier) throw new WheelhouseError('usage', 'There is nothing to undo.')
    await this.#file.update((data) => ({ ...data, draft: { ...earlier, name: existing(data.draft).name } }))
    this.work = null
    this.#services.onChange()
  }

  /** Has the model go over a draft that was just compiled. */
  async polish(): Promise<void> {
    const model = await this.#openModel()
    this.#begin(model, { draft: await this.#settled(), request: null })
  }

  async revise(request: string, questionId?: string): Promise<void> {
    const model = await this.#openModel()
    const draft = await this.#settled()
    const question = draft.modelQuestions.find(({ id }) => id === questionId)?.text
    this.#begin(model, { draft: questionId ? withoutQuestion(draft, questionId) : draft, request, question })
  }

  async cancel(): Promise<void> {
    this.#underway?.abort.abort()
    await this.#underway?.done
  }

  /** The procedure, if nothing keeps it from being a routine. */
  async finished(): Promise<Procedure> {
    const draft = await this.#settled()
    this.#assertIdle()
    const [question] = [
      ...rowQuestionsOf(draft).map(({ row }) => `Is the row for ${row} meant, or another?`),
      ...draft.modelQuestions.map(({ text }) => text),
    ]
    if (question) throw new WheelhouseError('usage', `A question is still open: ${question}`)
    refuseProblems(draft.procedure, problemsOfShownLoops(draft.procedure))
    return validated(draft.procedure)
  }

  #begin(model: Model, task: ModelTask): void {
    this.#assertIdle()
    const abort = new AbortController()
    const done = this.#letModelWork(model, task, abort.signal).then(() => {
      this.#underway = undefined
      this.#services.onChange()
    })
    this.#underway = { draft: task.draft, abort, done }
    this.#services.onChange()
  }

  async #letModelWork(model: Model, task: ModelTask, signal: AbortSignal): Promise<void> {
    const { redactor } = this.#services
    const work: ModelWork = {
      status: 'working',
      request: task.request,
      notes: [],
      outcome: null,
      usage: NO_USAGE,
    }
    const report = (news: Partial<ModelWork>): void =>
      void (this.work = redactor.json({ ...Object.assign(work, news) }))
    const note = (text: string): void => {
      report({ notes: [...work.notes, text] })
      this.#services.onChange()
    }
    report({})
    try {
      const { draft, summary } = await editWithModel(model, task, {
        signal,
        redactor,
        onNotice: note,
        onUsage: (usage) => report({ usage: addUsage(work.usage, usage) }),
        onEdit: (edited) => {
          if (this.#underway) this.#underway.draft = edited.draft
          note(edited.note)
        },
      })
      await this.#save(() => draft)
      report({ status: 'done', outcome: summary })
    } catch (error) {
      if (signal.aborted) this.work = null
      else report({ status: 'failed', outcome: messageOf(error) })
    }
  }

  async #change(change: (draft: Draft | null) => Draft): Promise<void> {
    this.#assertIdle()
    await this.#save(change)
    this.work = null
    this.#services.onChange()
  }

  async #save(change: (draft: Draft | null) => Draft): Promise<void> {
    let replaced: Draft[] = []
    await this.#file.update((data) => {
      replaced = data.draft ? [data.draft] : []
      return { ...data, draft: change(data.draft) }
    })
    this.#earlier = [...this.#earlier, ...replaced].slice(-MOST_UNDONE)
  }

  async #settled(): Promise<Draft> {
    await this.#file.settled()
    return existing(this.#file.data.draft)
  }

  async #openModel(): Promise<Model> {
    const { model } = this.#services.store.settings.stored
    if (!model) throw new WheelhouseError('unavailable', 'No model is set. Choose one in Settings, or edit by hand.')
    return openModel(model, this.#services)
  }

  #assertIdle(): void {
    if (this.#underway)
      throw new WheelhouseError('usage', 'The model is working on these steps. Wait for it, or cancel.')
  }
}
