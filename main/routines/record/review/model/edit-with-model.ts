import { z } from 'zod'
import type { AskOptions, Model } from '#main/models/model'
import type { Reply } from '#main/models/tool-call'
import type { Redactor } from '#main/secrets/redactor'
import { explainIssues, messageOf, refuse, WheelhouseError } from '#shared/errors'
import { Draft } from '#shared/model/drafts'
import type { Procedure } from '#shared/model/routines'
import { originOf } from '#shared/text/address'
import { rewrite } from '../../../rewrite.ts'
import { fillAddress } from '../../../templates.ts'
import { problemsOf } from '../../../validate.ts'
import { COMPILE_EDITS } from './compile-edits.ts'
import { type Edit, type Edited, toolOf } from './edit.ts'
import { type ModelTask, describeWork, INSTRUCTIONS } from './prompt.ts'
import { REVISION_EDITS } from './revision-edits.ts'

const MOST_CALLS = 30
const MOST_REFUSALS_IN_A_ROW = 3
const LONGEST_SUMMARY = 1000
const MOST_LEFT = 5

const Finish = z.object({
  summary: z.string().catch('').describe('One or two sentences for the operator'),
  not_done: z
    .array(z.string())
    .optional()
    .catch([])
    .describe('A sentence for each thing that the operator asked for and that the routine still does not do'),
})
const FINISH = toolOf('finish', 'Ends your work.', Finish)

interface EditOptions extends AskOptions {
  redactor: Redactor
  onEdit: (edited: Edited) => void
}

export interface Assignment {
  draft: Draft
  /** All that the operator wrote. */
  said: string
  instructions: string
  edits: Edit[]
  /** `history` holds what came of each call so far. */
  describe: (draft: Draft, history: string[]) => string
}

interface Finished {
  draft: Draft
  summary: string
  notDone: string[]
}

function lastWordsOf(input: unknown): Omit<Finished, 'draft'> {
  const { summary = '', not_done: left = [] } = Finish.safeParse(input).data ?? {}
  const notDone = left.flatMap((each) => each.trim().slice(0, LONGEST_SUMMARY) || []).slice(0, MOST_LEFT)
  return { summary: summary.slice(0, LONGEST_SUMMARY), notDone }
}

/** Where it goes when its parameters take their defaults. */
function sitesOf(procedure: Procedure): string[] {
  const defaults = Object.fromEntries(procedure.parameters.map((each) => [each.name, each.default ?? '']))
  const addresses: string[] = []
  const collect = (address: string): string => {
    addresses.push(address)
    return address
  }
  rewrite(procedure, { address: collect })
  return addresses.map((address) => originOf(fillAddress(address, defaults)))
}

/** An edit has to change something, and may neither break the draft nor send it to another site. */
function applyCall(before: Draft, reply: Reply, edits: Edit[], said: string): Edited {
  if ('problem' in reply) refuse(reply.problem)
  const edit = edits.find(({ name }) => name === reply.tool) ?? refuse(`There is no tool named "${reply.tool}".`)
  const edited = edit.apply(before, reply.input, said)
  const { data: draft, error } = Draft.safeParse(edited.draft)
  if (error) refuse(explainIssues(error))
  if (JSON.stringify(draft) === JSON.stringify(Draft.parse(before))) refuse('That changes nothing.')

  const known = problemsOf(before.procedure).map(({ problem }) => problem)
  const broken = problemsOf(draft.procedure).find(({ problem }) => !known.includes(problem))
  if (broken) refuse(broken.problem)
  const sites = sitesOf(before.procedure)
  if (sitesOf(draft.procedure).some((site) => !sites.includes(site)))
    refuse('You cannot change the site that it goes to.')
  return { ...edited, draft }
}

/** Asks for one edit after another, until the model finishes. A refused edit is explained to it, and does nothing. */
export async function workOn(
  model: Model,
  { instructions, edits, said, describe, ...assignment }: Assignment,
  { onEdit, ...options }: Omit<EditOptions, 'redactor'>,
): Promise<Finished> {
  let { draft } = assignment
  const history: string[] = []
  let refusals = 0

  while (history.length < MOST_CALLS) {
    const question = { instructions, tools: [...edits, FINISH], text: describe(draft, history), image: null }
    const reply = await model.ask(question, options)
    if ('tool' in reply && reply.tool === FINISH.name) return { draft, ...lastWordsOf(reply.input) }
    try {
      const edited = applyCall(draft, reply, edits, said)
      draft = edited.draft
      refusals = 0
      history.push(edited.note)
      onEdit(edited)
    } catch (error) {
      if (++refusals === MOST_REFUSALS_IN_A_ROW)
        throw new WheelhouseError(
          'failed',
          `Its last ${refusals} replies could not be used. It was told: ${messageOf(error)}`,
        )
      history.push(`REFUSED${'tool' in reply ? ` ${reply.tool}` : ''}: ${messageOf(error)}`)
    }
  }
  throw new WheelhouseError('failed', `It had not finished after ${MOST_CALLS} calls.`)
}

/** Goes over the draft of a recording, or changes it as the operator asks. */
export function editWithModel(model: Model, task: ModelTask, { redactor, ...options }: EditOptions): Promise<Finished> {
  const { draft, request } = task
  const assignment: Assignment = {
    draft,
    said: `${draft.procedure.intent}\n${request ?? ''}`,
    instructions: INSTRUCTIONS,
    edits: request === null ? COMPILE_EDITS : REVISION_EDITS,
    describe: (latest, history) => describeWork(task, latest, history, redactor),
  }
  return workOn(model, assignment, options)
}
