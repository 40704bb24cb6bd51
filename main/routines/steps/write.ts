import type { WriteStep } from '#shared/model/steps/write'
import { problemsOfFilter, rewriteFilter, textsOfFilter } from '../filing/pick-items.ts'
import { problemsOfPlace } from '../filing/places.ts'
import { instantTask, Lost } from '../interpreter/task.ts'
import { onlyNameIn } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'

export const write: StepDefinition<WriteStep> = {
  rewrite(step, rewriter) {
    const { text = (same) => same, folder } = rewriter
    const rows =
      typeof step.rows === 'string'
        ? text(step.rows)
        : Object.fromEntries(Object.entries(step.rows).map(([heading, cell]) => [heading, text(cell)]))
    return rewriteFilter({ ...changed(changed(step, ['file', 'sheet'], text), ['folder'], folder), rows }, rewriter)
  },
  textsOfItem: textsOfFilter,
  problems: (step) => [
    ...(/\.(?:xlsx|csv)$/i.test(step.file) ? [] : ['The name of the file must end in .xlsx or .csv.']),
    ...problemsOfPlace({ folder: step.folder, name: step.file }),
    ...(typeof step.rows === 'string' && !onlyNameIn(step.rows) ? ['Name one list, as in {{orders}}.'] : []),
    ...problemsOfFilter(step),
  ],
  task: () =>
    instantTask(() => {
      throw new Lost('This version cannot write a spreadsheet.')
    }),
  page: () => 'unused',
  playwright: (_, exporting) => exporting.refuse('writes a spreadsheet'),
}
