import { z } from 'zod'
import { ValueName } from './values.ts'

/** What finds one value in a PDF. `where` and `which` are needed only where the label alone leaves a choice. */
export const PdfLabel = z.object({
  /** The whole label, in any letter case, with or without its colon. */
  label: z.string().trim().min(1).max(200),
  /** Where the value stands, seen from the label. */
  where: z.enum(['beside', 'below']).optional(),
  /** In reading order, of the values that have this label. */
  which: z.enum(['first', 'last']).optional(),
  /** The value has digits, so that words which stand in its place are not taken for it. */
  hasDigits: z.literal(true).optional(),
})
export type PdfLabel = z.infer<typeof PdfLabel>

export const LabelledValue = PdfLabel.extend({ value: z.string() })
export type LabelledValue = z.infer<typeof LabelledValue>

/** For sentences: `the last value below "Total"`. */
export function pdfLabelInWords({ label, where, which }: Partial<PdfLabel>): string {
  if (!label) return 'the text'
  return where || which ? `the ${which ? `${which} ` : ''}value ${where ?? 'of'} "${label}"` : `"${label}"`
}

/** A name for the value that has this label. */
export function nameForLabel(label: string): string {
  const words = label.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  return ValueName.safeParse(words.slice(0, 3).join('_')).data ?? 'value'
}

/** A PDF that a run has downloaded, by its place among that run's files. */
export const SamplePdf = z.object({ runId: z.uuid(), index: z.int().min(0), name: z.string() })
export type SamplePdf = z.infer<typeof SamplePdf>
