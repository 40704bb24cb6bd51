/** The edits that give a saved run the loops and the conditions of its goal. They rearrange what was done, and add no action. */

import { z } from 'zod'
import { refuse } from '#shared/errors'
import { conditionInWords } from '#shared/model/conditions'
import type { Draft } from '#shared/model/drafts'
import { allSteps, sentenceOf, type Step } from '#shared/model/steps'
import type { ItemFilter } from '#shared/model/steps/item-filter'
import { ValueName } from '#shared/model/values'
import { newStepId } from '../../../distil.ts'
import type { Evidence } from '../../../meaning/evidence.ts'
import type { ReadList } from '../../../meaning/list-rows.ts'
import { loopOver } from '../../../meaning/loops.ts'
import { eitherOr, generalised, type Round, withFolded } from '../../../meaning/rounds.ts'
import { defineEdit, type Edit, StepId, stepOf, withSteps } from '../edit.ts'
import { conditionFrom, listNamed, Stretch, stretchesIn, WishedCondition, withSiblings } from './bounds.ts'

const BETWEEN = 'Between the rounds are steps that do more than lead on. Make them part of a round.'

export const WishedFilter = z.object({
  where: WishedCondition.optional().describe('Only the rows that meet this'),
  only_new_by: z
    .string()
    .optional()
    .describe('To leave out the rows that an earlier run has done: the column that tells one row from another'),
})

export function filterFrom(
  { where, only_new_by: key }: z.infer<typeof WishedFilter>,
  item: string,
  draft: Draft,
  evidence: Evidence,
): ItemFilter {
  return {
    ...(where && { where: conditionFrom(where, draft, evidence) }),
    ...(key && { onlyNew: { key: key.includes('{{') ? key : `{{${item}.${key}}}` } }),
  }
}

function roundOf(steps: Step[], list: ReadList): Round {
  const [row = list.rowSaid, another] = list.rowsUsedBy(allSteps(steps))
  if (!row || another) refuse(`Each round must be about one row of ${list.name}. That of ${steps[0]?.id} is not.`)
  return { steps, row }
}

/** One list of steps for each way that the rounds went. */
function waysOf(rounds: Round[], item: string, evidence: Evidence): Step[][] {
  const groups: Round[][] = []
  for (const round of rounds) {
    const group = groups.find((each) => generalised([...each, round], item, evidence))
    if (group) group.push(round)
    else groups.push([round])
  }
  return groups.map((group) => generalised(group, item, evidence) ?? refuse('One of the rounds does nothing.'))
}

const forEach = (evidence: Evidence): Edit =>
  defineEdit({
    name: 'for_each',
    description:
      'Folds the rounds that the run took, each for one row of a list that it read, into one loop over that list. One round is enough. The row’s texts become {{item.Column}} by themselves. Each item begins on the page where the first round began.',
    fields: WishedFilter.extend({
      list: z.string().describe('The name of the list'),
      as: z.string().pipe(ValueName).describe('The name of its item'),
      rounds: z.array(Stretch).min(1).describe('Every round, also one in which the run looked and then did nothing'),
      first_way_if: WishedCondition.optional().describe(
        'Only if the rounds went two ways: when to go the way of the first round. It is tested where the two part',
      ),
    }),
    apply(draft, { list: name, as, rounds, first_way_if: choice, ...filter }) {
      const list = listNamed(draft, name, evidence)
      const { siblings, stretches } = stretchesIn(draft, rounds)
      const [one = [], other, third] = waysOf(
        stretches.map((steps) => roundOf(steps, list)),
        as,
        evidence,
      )
      if (third) refuse('The rounds went more than two ways. Check where each begins and ends.')
      if (other && !choice) refuse('The rounds went two ways. Give first_way_if, or check where each begins and ends.')
      if (choice && !other) refuse('The rounds all went one way. Leave out first_way_if, and then use only_if.')
      const body = other && choice ? eitherOr(conditionFrom(choice, draft, evidence), one, other) : one
      const loop = loopOver(list, as, filterFrom(filter, as, draft, evidence), body)
      return {
        draft: withSiblings(draft, siblings, withFolded(siblings, stretches, [loop]) ?? refuse(BETWEEN)),
        note: `Made a loop: ${sentenceOf(loop)}`,
      }
    },
  })

const filterLoop = (evidence: Evidence): Edit =>
  defineEdit({
    name: 'filter',
    description: 'Sets which rows a loop that is there already takes.',
    fields: WishedFilter.extend({ step: StepId }),
    apply(draft, { step: id, ...filter }) {
      const loop = stepOf(draft, id)
      if (loop.kind !== 'for_each') refuse('That step is no loop.')
      const changed = { ...loop, ...filterFrom(filter, loop.as, draft, evidence) }
      return {
        draft: withSteps(draft, (step) => (step.id === id ? changed : step)),
        note: `Changed the loop to: ${sentenceOf(changed)}`,
      }
    },
  })

const onlyIf = (evidence: Evidence): Edit =>
  defineEdit({
    name: 'only_if',
    description:
      'Has some steps taken only if a condition holds. It is tested on the page that is open before the first.',
    fields: Stretch.extend({ condition: WishedCondition }),
    apply(draft, { condition: wish, ...stretch }) {
      const { siblings, stretches } = stretchesIn(draft, [stretch])
      const steps = stretches.flat()
      const condition = conditionFrom(wish, draft, evidence)
      const guarded: Step = { kind: 'if', id: newStepId(), condition, steps, otherwise: [] }
      const after = siblings.flatMap((step) => (step === steps[0] ? guarded : steps.includes(step) ? [] : step))
      return {
        draft: withSiblings(draft, siblings, after),
        note: `Made a condition: only if ${conditionInWords(condition)}`,
      }
    },
  })

const chooseBetween = (evidence: Evidence): Edit =>
  defineEdit({
    name: 'choose_between',
    description:
      'Folds two cases that the run took one after the other, such as a record that was there and one that was not, into one choice. First make their values the same parameters, with add_parameter and its `also`. What both begin with is then done once, and the condition is tested where they part.',
    fields: z.object({ first_case: Stretch, second_case: Stretch, first_case_if: WishedCondition }),
    apply(draft, { first_case: first, second_case: second, first_case_if: wish }) {
      const { siblings, stretches } = stretchesIn(draft, [first, second])
      const [one = [], other = []] = stretches
      const condition = conditionFrom(wish, draft, evidence)
      const folded = withFolded(siblings, stretches, eitherOr(condition, one, other)) ?? refuse(BETWEEN)
      return {
        draft: withSiblings(draft, siblings, folded),
        note: `Made a choice between two cases: the first if ${conditionInWords(condition)}`,
      }
    },
  })

export const FLOW_EDITS = [forEach, filterLoop, onlyIf, chooseBetween]
