import { isPageTest } from '#shared/model/conditions'
import type { IfStep } from '#shared/model/steps/if'
import { indented } from '../export/playwright/expressions.ts'
import { memosOf } from '../filing/pick-items.ts'
import { taskOverLists } from '../interpreter/other-rows.ts'
import type { StepDefinition } from './definition.ts'
import {
  changesInWords,
  conditionCode,
  conditionWithValues,
  holds,
  listsTestedBy,
  problemsOfCondition,
  rewriteCondition,
  watch,
  watchedBy,
} from './if/conditions.ts'

export const ifElse: StepDefinition<IfStep> = {
  rewrite: (step, rewriter) => ({ ...step, condition: rewriteCondition(step.condition, rewriter) }),
  problems: ({ condition, steps, otherwise }) => [
    ...problemsOfCondition(condition),
    ...(steps.length + otherwise.length === 0 ? ['It has no steps.'] : []),
  ],

  task: ({ condition }, stage) =>
    taskOverLists(stage.progress.at(stage.place).branch ? [] : listsTestedBy(condition), stage, async (turn) => {
      const { place, frame, progress } = stage
      if (progress.at(place).branch) return
      const changes = (await watch(condition, stage))(frame)
      const sentence = conditionWithValues(condition, frame, changes)
      const memos = changes.size > 0 ? Array.from(changes.values(), ({ memo }) => memo) : undefined
      const isSo = await holds(condition, turn, frame, changes)
      stage.note({ type: 'branch', ...place, holds: isSo, sentence, memos, changes: changesInWords(changes) })
    }),
  *runs({ steps, otherwise }, flow) {
    const { branch } = flow.findings
    flow.frame.deferred.note(memosOf(branch?.memos, flow.frame))
    return branch && (yield* flow.run(branch.holds ? steps : otherwise))
  },
  page: ({ condition }) => (condition.tests.some(isPageTest) ? 'expected' : 'unused'),
  isTelling: ({ condition }) => condition.tests.some(isPageTest) || undefined,
  needsThisComputer: ({ condition }) => watchedBy(condition).length > 0 && 'compares with an earlier run',

  playwright: ({ condition, steps, otherwise }, exporting) => [
    `if (${conditionCode(condition, exporting)}) {`,
    ...indented(exporting.linesOf(steps)),
    ...(otherwise.length > 0 ? ['} else {', ...indented(exporting.linesOf(otherwise))] : []),
    '}',
  ],
}
