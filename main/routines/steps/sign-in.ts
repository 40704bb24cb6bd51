import { SIGN_IN_FIELDS, type SignInStep } from '#shared/model/steps/sign-in'
import { targetOf } from '../export/playwright/actions.ts'
import { block, literal, variablePrefix } from '../export/playwright/expressions.ts'
import { changed, type StepDefinition } from './definition.ts'
import { SignInTask } from './sign-in/sign-in-task.ts'

export const signIn: StepDefinition<SignInStep> = {
  rewrite: (step, { address }) => changed(step, ['landsOn'], address),
  task: (step, stage) => new SignInTask(step, stage),
  page: () => 'any',
  isTelling: () => false,
  signIn: (step) => step,
  maySignIn: () => true,

  playwright({ credential, steps, landsOn }, exporting) {
    const write = exporting.write.inSignIn(credential)
    const [first] = steps
    if (!first) {
      const prefix = variablePrefix(credential)
      for (const field of SIGN_IN_FIELDS) write.secret(prefix, field)
      const landing = landsOn && write.address(landsOn)
      return [
        `await fillSignInForm(page, ${literal(prefix)})`,
        ...(landing ? [`if (page.url() !== ${landing}) await page.goto(${landing})`] : []),
      ]
    }
    const lines = [...exporting.linesOf(steps, write), 'await signedIn(page)']
    const entrance = targetOf(first, write)
    return entrance ? block(`if (await isThere(${entrance}))`, lines) : lines
  },
}
