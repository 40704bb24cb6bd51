import { z } from 'zod'
import { lookupOfText, wholeText } from '#main/browser/observation/lookups'
import type { Turn } from '#main/browser/turn'
import { labelledValues } from '#main/pdf/labels'
import { textOfPages } from '#main/pdf/layout'
import { UnreadablePdf } from '#main/pdf/reader'
import { Target } from '#shared/model/actions'
import type { Download } from '#shared/model/runs'
import { quote } from '#shared/text/quote'
import { defineAction, type Effect } from '../definition.ts'
import { downloadNamed, isPdfFile, openPdf } from '../pdfs.ts'

const ARRIVAL_MS = 15_000
const MOST_VALUES_KEPT = 200

/** Its labelled values are kept too, so that a saved run can read afresh those that the agent goes on to use. */
async function contentOfPdf(turn: Turn, { path, name }: Download): Promise<{ text: string } & Pick<Effect, 'read'>> {
  const pdf = await openPdf(turn, path)
  const values = labelledValues(pdf).slice(-MOST_VALUES_KEPT)
  return {
    text: turn.workspace.redactor.text(textOfPages(pdf.pages)),
    read: values.map(({ label, value, where, which }) => ({
      file: name,
      label,
      value,
      ...(where && { where }),
      ...(which && { which }),
    })),
  }
}

/** A PDF that has come on this page is what a person would now have in front of them. */
async function pdfInFront(turn: Turn): Promise<Download | undefined> {
  const { downloads } = turn.workspace
  await turn.until(() => !downloads.isBusy, ARRIVAL_MS)
  const last = downloads.all.at(-1)
  return last?.status === 'saved' && last.page === turn.tab.url && isPdfFile(last)
    ? downloads.find(last.path)
    : undefined
}

function explained(error: unknown): { text: string } {
  if (error instanceof UnreadablePdf) return { text: error.message }
  throw error
}

export const read = defineAction({
  type: 'read',
  description:
    'Get all the content of the page, of the target, or of the downloaded PDF named by file, as Markdown in the next observation. Long content has pages, from 1.',
  fields: Target.extend({ page: z.int().min(1).optional(), file: z.string().min(1).optional() }),
  target: 'optional',
  changes: 'nothing',
  category: 'lookup',
  sentence: ({ page = 1, file }, target) =>
    `Read ${file ? quote(file) : (target?.label ?? 'the page')}${page > 1 ? `, part ${page}` : ''}`,
  async perform(turn, { page = 1, file }, target) {
    if (file) {
      const { text, ...kept } = await contentOfPdf(turn, await downloadNamed(turn, file))
      return { ...lookupOfText(text, quote(file), page), ...kept }
    }
    const [content, subject] = [await wholeText(turn, target), target?.label ?? 'the page']
    const pdf = (!target || /^(iframe|embed|object)$/.test(target.facts.tag)) && (await pdfInFront(turn))
    if (!pdf) return lookupOfText(content, subject, page)
    const { text, ...kept } = await contentOfPdf(turn, pdf).catch(explained)
    const both = `# The downloaded PDF ${quote(pdf.name, 100)}\n\n${text}\n\n# The page\n\n${content}`
    return { ...lookupOfText(both, subject, page), ...kept }
  },
})
