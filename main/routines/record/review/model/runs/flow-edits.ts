/** The edits that give a saved run the loops and the conditions of its goal. They rearrange what was done, and add no action. */

import { z } from 'zod'
import { refuse } from '#shared/errors'
import { conditionInWords } from '#shared/model/conditions'
import type { Draft } from '#shared/model/drafts'
import { allSteps, sentenceOf, type Step } from '#shared/model/steps'
import type { ItemFilter } from '#shared/model/steps/item-filter'
import { ValueName, valueOfJson } from '#shared/model/values'
import { hasPlaceholder } from '#shared/text/templates'
import { matching, textsOfFilter } from '../../../../filing/pick-items.ts'
import { namesIn } from '../../../../templates.ts'
import { newStepId } from '../../../distil.ts'
import type { Evidence } from '../../../meaning/evidence.ts'
import { labelOfRow, type ReadList } from '../../../meaning/list-rows.ts'
import { loopOver } from '../../../meaning/loops.ts'
import { eitherOr, generalised, onlyLeadsOn, type Round, withFolded } from '../../../meaning/rounds.ts'
import { defineEdit, type Edit, StepId, stepOf } from '../edit.ts'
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
    ...(key && { onlyNew: { key: hasPlaceholder(key) ? key : `{{${item}.${key}}}` } }),
  }
}

function roundOf(steps: Step[], list: ReadList): Round {
  const [row = list.rowSaid, another] = list.rowsUsedBy(allSteps(steps))
  if (!row || another) refuse(`Each round must be about one row of ${list.name}. That of ${steps[0]?.id} is not.`)
  return { steps, row }
}

/** A filter that leaves out a row which the run took is not what the run went by. One that needs other values is not tried. */
function assertTakes({ where }: ItemFilter, item: string, rounds: Round[], { at }: Evidence): void {
  const names = textsOfFilter({ where }).flatMap(namesIn)
  if (!where || names.some((name) => name.split('.')[0] !== item)) return
  const left = rounds.find(({ row }) => matching([valueOfJson(row)], item, where, { now: at }).length === 0)
  if (left) refuse(`That filter leaves out ${labelOfRow(left.row)}, for which the run took a round.`)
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
      const taken = stretches.map((steps) => roundOf(steps, list))
      const [one = [], other, third] = waysOf(taken, as, evidence)
      if (third) refuse('The rounds went more than two ways. Check where each begins and ends.')
      if (other && !choice) refuse('The rounds went two ways. Give first_way_if, or check where each begins and ends.')
      if (choice && !other) refuse('The rounds all went one way. Leave out first_way_if, and then use only_if.')
      const body = other && choice ? eitherOr(conditionFrom(choice, draft, evidence), one, other) : one
      const chosen = filterFrom(filter, as, draft, evidence)
      assertTakes(chosen, as, taken, evidence)
      const loop = loopOver(list, as, chosen, body)
      return {
        draft: withSiblings(draft, siblings, withFolded(siblings, stretches, [loop]) ?? refuse(BETWEEN)),
        note: `Made a loop: ${sentenceOf(loop)}`,
      }
    },
  })

const changeLoop = (evidence: Evidence): Edit =>
  defineEdit({
    name: 'change_loop',
    description: 'Sets which rows a loop that is there already takes, or has it begin on an earlier page.',
    fields: WishedFilter.extend({
      step: StepId,
      begin_with: StepId.optional().describe('An earlier step that only leads on, which becomes the first of the loop'),
    }),
    apply(draft, { step: id, begin_with: first = id, ...filter }) {
      const loop = stepOf(draft, id)
      if (loop.kind !== 'for_each') refuse('That step is no loop.')
      const { siblings, stretches } = stretchesIn(draft, [{ first, last: id }])
      const way = stretches.flat().slice(0, -1)
      if (!way.every(onlyLeadsOn)) refuse('Only steps that lead on, and change nothing, can be taken into the loop.')
      const changed = { ...loop, ...filterFrom(filter, loop.as, draft, evidence), steps: [...way, ...loop.steps] }
      const after = siblings.flatMap((step) => (step === loop ? changed : way.includes(step) ? [] : step))
      return { draft: withSiblings(draft, siblings, after), note: `Changed the loop: ${sentenceOf(changed)}` }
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

export const FLOW_EDITS = [forEach, changeLoop, onlyIf, chooseBetween]
