/** The edits that file or tell what a saved run reads. None takes a folder, so files stay in the routine's own. */

import { z } from 'zod'
import { refuse } from '#shared/errors'
import type { Draft } from '#shared/model/drafts'
import { allSteps, sentenceOf, type Step } from '#shared/model/steps'
import { ValueName } from '#shared/model/values'
import { newStepId } from '../../../distil.ts'
import type { Evidence } from '../../../meaning/evidence.ts'
import { defineEdit, type Edit, type Edited, quoted, StepId, withStepAfter } from '../edit.ts'
import { conditionFrom, inKnownWords, listNamed, siblingsOf, WishedCondition } from './bounds.ts'
import { filterFrom, WishedFilter } from './flow-edits.ts'

const After = StepId.describe('The id of the step that it follows. After a step inside a loop, it is inside that loop')

function adding(draft: Draft, step: Step, after: string): Edited {
  siblingsOf(draft, after)
  return {
    draft: withStepAfter(draft, step, after),
    note: `Added: ${allSteps([step]).map(sentenceOf).join(', then: ')}`,
  }
}

function fileName(text: string, draft: Draft, evidence: Evidence): string {
  if (/[\\/]/.test(text.replace(/\{\{.*?\}\}/g, ''))) refuse('Give only the name. The operator chooses the folder.')
  return inKnownWords(text, draft, evidence)
}

const writeRows = (evidence: Evidence): Edit =>
  defineEdit({
    name: 'write_rows',
    description:
      'Adds a step that puts a whole list, or one row, into a workbook or a CSV file. A filter knows each as {{row}}.',
    fields: WishedFilter.extend({
      after: After,
      file: z.string().describe('It ends in .xlsx or .csv, and may hold {{today}} and other values'),
      mode: z.enum(['replace', 'append']),
      list: z.string().optional().describe('The name of the list'),
      cells: z
        .array(z.object({ heading: z.string(), value: z.string() }))
        .optional()
        .describe('In place of list: one row of {{values}}'),
    }),
    apply(draft, { after, file, mode, list, cells, ...filter }) {
      const known = (text: string): string => inKnownWords(text, draft, evidence)
      const rows = list
        ? `{{${listNamed(draft, list, evidence).name}}}`
        : Object.fromEntries(
            (cells ?? refuse('Give list or cells.')).map((cell) => [known(cell.heading), known(cell.value)]),
          )
      const step: Step = {
        kind: 'write',
        id: newStepId(),
        file: fileName(file, draft, evidence),
        mode,
        rows,
        as: 'row',
        ...filterFrom(filter, 'row', draft, evidence),
      }
      return adding(draft, step, after)
    },
  })

const tell = (evidence: Evidence): Edit =>
  defineEdit({
    name: 'tell',
    description: 'Adds a step that notifies the operator.',
    fields: z.object({
      after: After,
      message: z.string().describe('Only words of the goal and {{values}}, as in "Balance: {{balance}}"'),
      when: WishedCondition.optional(),
    }),
    apply(draft, { after, message, when }) {
      const step: Step = { kind: 'tell', id: newStepId(), message: inKnownWords(message, draft, evidence) }
      if (!when) return adding(draft, step, after)
      const condition = conditionFrom(when, draft, evidence)
      return adding(draft, { kind: 'if', id: newStepId(), condition, steps: [step], otherwise: [] }, after)
    },
  })

const nameFile = (evidence: Evidence): Edit =>
  defineEdit({
    name: 'keep_file',
    description: 'Adds a step that keeps the last download under a name of the routine’s.',
    fields: z.object({ after: After, name: z.string().describe('Without the extension. It may hold {{values}}') }),
    apply: (draft, { after, name }) =>
      adding(draft, { kind: 'keep_file', id: newStepId(), fileName: fileName(name, draft, evidence) }, after),
  })

const readPdf = (evidence: Evidence): Edit =>
  defineEdit({
    name: 'read_pdf',
    description: 'Adds a step that reads the value that has this label in the PDF that was last downloaded.',
    fields: z.object({
      after: After,
      label: z.string().describe('A word of the goal'),
      as: z.string().pipe(ValueName),
    }),
    apply: (draft, { after, label, as }) =>
      adding(draft, { kind: 'read_pdf', id: newStepId(), as, label: quoted(label, [evidence.said]) }, after),
  })

export const RESULT_EDITS = [writeRows, tell, nameFile, readPdf]
