import { isPdfFile } from '#main/actions/pdfs'
import { labelledValues } from '#main/pdf/labels'
import { PdfReader, UnreadablePdf } from '#main/pdf/reader'
import type * as contracts from '#shared/commands/pdfs'
import { refuse } from '#shared/errors'
import type { SamplePdf } from '#shared/model/pdfs'
import type { Download, RunSummary } from '#shared/model/runs'
import type { Handlers } from '../handlers.ts'
import type { Services } from './services.ts'

const MOST_SAMPLES = 15
const MOST_RUNS_SEARCHED = 200
const MOST_VALUES = 300

export function pdfCommands({ host, runs }: Services): Pick<Handlers['commands'], keyof typeof contracts.pdfCommands> {
  const reader = new PdfReader(host)
  const filesOf = (runId: string): readonly Download[] =>
    runs.findLive(runId)?.downloads ?? runs.history.digest(runId)?.downloads ?? []

  return {
    async 'pdfs.samples'({ routineId }) {
      const rank = (run: RunSummary): number =>
        runs.isLive(run.id) && run.isDemonstration ? 0 : routineId && run.routineId === routineId ? 1 : 2
      const newest = runs.history.list().toSorted((a, b) => rank(a) - rank(b) || b.createdAt.localeCompare(a.createdAt))
      const searched = newest.slice(0, MOST_RUNS_SEARCHED)
      await runs.history.completeDigests(searched)
      const samples = searched.flatMap(({ id: runId }) =>
        filesOf(runId)
          .map(({ name }, index): SamplePdf => ({ runId, index, name }))
          .filter(isPdfFile)
          .reverse(),
      )
      return samples.slice(0, MOST_SAMPLES)
    },
    async 'pdfs.values'({ runId, index }) {
      const { path } = filesOf(runId)[index] ?? refuse('That run has no such file.')
      const pdf = await reader.read(path, new AbortController().signal).catch((error: unknown) => {
        if (error instanceof UnreadablePdf) refuse(error.message)
        throw error
      })
      return labelledValues(pdf).slice(0, MOST_VALUES)
    },
  }
}
