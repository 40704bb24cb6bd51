import type { Step, StepOf } from '#shared/model/steps'
import { actionEditor } from './action.tsx'
import { callEditor } from './call.tsx'
import { checkEditor } from './check.tsx'
import type { NewStep, StepEditor } from './editor.ts'
import { extractEditor } from './extract.tsx'
import { forEachEditor } from './for-each.tsx'
import { goalEditor } from './goal.tsx'
import { ifEditor } from './if.tsx'
import { keepFileEditor } from './keep-file.tsx'
import { personEditor } from './person.tsx'
import { readPdfEditor } from './read-pdf.tsx'
import { scriptEditor } from './script.tsx'
import { setEditor } from './set.tsx'
import { signInEditor } from './sign-in.tsx'
import { skipEditor } from './skip.tsx'
import { stopEditor } from './stop.tsx'
import { tellEditor } from './tell.tsx'
import { writeEditor } from './write.tsx'

/** In the order in which new steps are offered. */
const EDITORS: { [Kind in Step['kind']]: StepEditor<StepOf<Kind>> } = {
  check: checkEditor,
  extract: extractEditor,
  if: ifEditor,
  for_each: forEachEditor,
  write: writeEditor,
  tell: tellEditor,
  set: setEditor,
  keep_file: keepFileEditor,
  read_pdf: readPdfEditor,
  skip: skipEditor,
  stop: stopEditor,
  call: callEditor,
  goal: goalEditor,
  person: personEditor,
  sign_in: signInEditor,
  action: actionEditor,
  script: scriptEditor,
}

export const editorOf = ({ kind }: Pick<Step, 'kind'>): StepEditor<Step> => EDITORS[kind] as StepEditor<Step>

export const NEW_STEPS = Object.values(EDITORS).flatMap<NewStep<Step>>(({ newSteps }) => newSteps)
