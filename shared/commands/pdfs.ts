import { z } from 'zod'
import { LabelledValue, SamplePdf } from '../model/pdfs.ts'
import { RoutineId } from '../model/routines.ts'
import type { Contract } from './contract.ts'

export const pdfCommands = {
  /** The PDFs that were downloaded last: those of a recording under way, then this routine's, then any. */
  'pdfs.samples': { input: z.object({ routineId: RoutineId.optional() }), output: z.array(SamplePdf) },
  /** The values that a `read_pdf` step could read in one of those. */
  'pdfs.values': { input: SamplePdf.omit({ name: true }), output: z.array(LabelledValue) },
} satisfies Record<string, Contract>
