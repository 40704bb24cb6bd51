import { downloadNamed, readInPdf } from '#main/actions/pdfs'
import { ActionError } from '#main/browser/errors'
import { savePageAsPdf } from '#main/browser/save-page'
import type { Turn } from '#main/browser/turn'
import { UnreadablePdf } from '#main/pdf/reader'
import { refuse } from '#shared/errors'
import type { Mark } from '#shared/model/marks'
import type { Move } from '#shared/model/recordings'
import type { Scope } from '../../interpreter/scope.ts'

type Tried = { mark: Mark } & Pick<Move, 'downloads'>

async function tryMark(turn: Turn, mark: Mark, scope: Scope): Promise<Tried> {
  if (mark.kind !== 'step') return { mark }
  const { step } = mark
  if (step.kind === 'action' && step.action.type === 'save_pdf')
    return { mark, downloads: [(await savePageAsPdf(turn)).name] }
  if (step.kind !== 'read_pdf' || step.file !== undefined || turn.workspace.downloads.files.length === 0)
    return { mark }
  const { path } = await downloadNamed(turn, undefined)
  const label = step.label && scope.describe(step.label)
  return { mark: { ...mark, gave: await readInPdf(turn, path, { ...step, label }) } }
}

/** A step that makes or reads a PDF is taken as it is added, so that the person can go on with its file or its value. */
export function withFileWork(turn: Turn, mark: Mark, scope: Scope): Promise<Tried> {
  return tryMark(turn, mark, scope).catch((error: unknown) => {
    if (error instanceof ActionError || error instanceof UnreadablePdf) refuse(error.message)
    throw error
  })
}
