import { isPdfFile, readInPdf } from '#main/actions/pdfs'
import type { Turn } from '#main/browser/turn'
import { UnreadablePdf } from '#main/pdf/reader'
import type { ReadPdfStep } from '#shared/model/steps/read-pdf'
import { quoteAll } from '#shared/text/quote'
import { instantTask, Lost, type Stage } from '../interpreter/task.ts'
import { fillText } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'
import { lastDownloads, pathOfFile, problemsOfFile } from './files/last-download.ts'

async function pdfMeant(turn: Turn, { file }: ReadPdfStep, stage: Stage): Promise<string> {
  if (file !== undefined) return pathOfFile(file, stage)
  const downloads = await lastDownloads(turn, stage)
  const pdfs = downloads.filter(isPdfFile)
  if (pdfs.length > 1)
    throw new Lost(`${quoteAll(pdfs.map(({ name }) => name))} came at once, so it is not clear which is meant.`)
  return (pdfs[0] ?? downloads[0]).path
}

async function read(turn: Turn, step: ReadPdfStep, stage: Stage): Promise<void> {
  const label = step.label && fillText(step.label, stage.values)
  const value = await readInPdf(turn, await pdfMeant(turn, step, stage), { ...step, label }).catch((error: unknown) => {
    throw error instanceof UnreadablePdf ? new Lost(error.message) : error
  })
  stage.note({ type: 'extract', ...stage.place, name: step.as, row: stage.frame.items.join(' / ') || undefined, value })
}

export const readPdf: StepDefinition<ReadPdfStep> = {
  rewrite: (step, { text, file }) => changed(changed(step, ['label'], text), ['file'], file),
  problems: ({ file }, { values }) => problemsOfFile(file, values),
  task: (step, stage) => instantTask((turn) => read(turn, step, stage)),
  after({ as }, { frame, findings }) {
    const value = findings.extract?.value
    frame.scope.set(as, typeof value === 'string' ? value : undefined)
  },
  page: () => 'unused',
  isTelling: () => true,
  playwright: (_, exporting) => exporting.refuse('reads a PDF'),
}
