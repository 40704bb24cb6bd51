import type { Step, StepOf } from '#shared/model/steps'
import { action } from './action.ts'
import { call } from './call.ts'
import { check } from './check.ts'
import type { PageUse, SignIn, StepDefinition, StepEffect } from './definition.ts'
import { extract } from './extract.ts'
import { forEach } from './for-each.ts'
import { goal } from './goal.ts'
import { ifElse } from './if.ts'
import { keepFile } from './keep-file.ts'
import { person } from './person.ts'
import { readPdf } from './read-pdf.ts'
import { script } from './script.ts'
import { set } from './set.ts'
import { signIn } from './sign-in.ts'
import { skip } from './skip.ts'
import { stop } from './stop.ts'
import { tell } from './tell.ts'
import { write } from './write.ts'

const DEFINITIONS: { [Kind in Step['kind']]: StepDefinition<StepOf<Kind>> } = {
  action,
  sign_in: signIn,
  script,
  person,
  goal,
  extract,
  check,
  keep_file: keepFile,
  read_pdf: readPdf,
  if: ifElse,
  for_each: forEach,
  set,
  write,
  tell,
  skip,
  stop,
  call,
}

export const definitionOfStep = ({ kind }: Step): StepDefinition<Step> => DEFINITIONS[kind]
export const pageUseOf = (step: Step): PageUse => definitionOfStep(step).page?.(step) ?? 'expected'
export const effectOf = (step: Step): StepEffect | undefined => definitionOfStep(step).effect?.(step)
export const signInOf = (step: Step): SignIn | undefined => definitionOfStep(step).signIn?.(step)
