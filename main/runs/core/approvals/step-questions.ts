/** The questions that come before an action, where no request could show what is at stake. */

import type { Accounts } from '#main/accounts/accounts'
import type { Plan } from '#main/actions/perform'
import { PageElement } from '#main/browser/element'
import { ActionError, unlessPageFails } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import type { Question } from '#main/policy/policy'
import type { StandingApprovals } from '#main/policy/standing-approvals'
import { valuesOfScene } from '#main/writes/values'
import type { Box } from '#shared/model/geometry'
import type { SentValue } from '#shared/model/runs/writes'
import type { Answer, Approvals } from './approvals.ts'

export interface StepQuestionServices {
  approvals: Approvals
  standing: StandingApprovals
  accounts: Accounts
}

/** The operator must be able to see what they are asked about. */
async function bringIntoView(turn: Turn, { element, box }: Plan): Promise<Box | null> {
  if (!element || !box || element.point) return box
  try {
    await element.aim()
    return await (await PageElement.at(turn, element)).box()
  } catch (error) {
    if (error instanceof ActionError) return box
    throw error
  }
}

async function valuesAround(turn: Turn, { element, stakes }: Plan): Promise<SentValue[]> {
  const { redactor } = turn.workspace
  if (!element) return stakes.control ? [{ label: 'Dialog', value: redactor.text(stakes.control) }] : []
  const scene = await turn.ask(element.document, 'sceneAt', element.id).catch(unlessPageFails)
  return scene ? valuesOfScene(scene, redactor).filter(({ isFolded }) => !isFolded) : []
}

/** What the operator is shown. If `gist` changes, an approval no longer holds. It ignores digits in prose, which may be a clock's. */
export async function approvalBasisOf(turn: Turn, plan: Plan): Promise<{ values: SentValue[]; gist: string }> {
  const { sentence, consequence, stakes, element } = plan
  const values = await valuesAround(turn, plan)
  const words = values.map(({ label, value, isProse }) => [label, isProse ? value.replace(/\d+/g, '0') : value])
  return { values, gist: JSON.stringify([sentence, consequence, stakes.opens, stakes.leadsTo, element?.ref, words]) }
}

export async function askBeforeStep(
  turn: Turn,
  { step, plan, question, values }: { step: number; plan: Plan; question: Question; values: SentValue[] },
  { approvals, standing, accounts }: StepQuestionServices,
): Promise<Answer | undefined> {
  const { reason, button, scriptsFor } = question
  const always = button
    ? { control: button.control, origin: button.origin, routine: button.routine }
    : scriptsFor
      ? { control: 'Scripts', ...scriptsFor }
      : null
  async function keep(answer: Answer): Promise<void> {
    const account = scriptsFor && accounts.find(scriptsFor.login)
    if (answer.always && button) await standing.grant({ ...turn.workspace.redactor.json(button), scope: 'button' })
    if (answer.always && account) await accounts.setTerms(account.name, { ...account.terms, scripts: true })
  }
  const { action, sentence } = plan
  const box = await bringIntoView(turn, plan)
  return approvals.ask({ step, action, sentence, reason, box, values, always }, keep, turn.signal)
}
