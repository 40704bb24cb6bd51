import { z } from 'zod'
import { addKeywordsOf } from '#main/secrets/matching/own-records'
import type { ActionDefinition } from './definition.ts'
import { askPerson } from './kinds/ask-person.ts'
import { back } from './kinds/back.ts'
import { choose } from './kinds/choose.ts'
import { click } from './kinds/click.ts'
import { comment } from './kinds/comment.ts'
import { complete } from './kinds/complete.ts'
import { dialog } from './kinds/dialog.ts'
import { drag } from './kinds/drag.ts'
import { edit } from './kinds/edit.ts'
import { extract } from './kinds/extract.ts'
import { fail } from './kinds/fail.ts'
import { find } from './kinds/find.ts'
import { hover } from './kinds/hover.ts'
import { keepSecret } from './kinds/keep-secret.ts'
import { like } from './kinds/like.ts'
import { listOptions } from './kinds/list-options.ts'
import { makePassword } from './kinds/make-password.ts'
import { navigate } from './kinds/navigate.ts'
import { play } from './kinds/play.ts'
import { press } from './kinds/press.ts'
import { read } from './kinds/read.ts'
import { readPdf } from './kinds/read-pdf.ts'
import { savePdf } from './kinds/save-pdf.ts'
import { screenshot } from './kinds/screenshot.ts'
import { scroll } from './kinds/scroll.ts'
import { select } from './kinds/select.ts'
import { setDate } from './kinds/set-date.ts'
import { tab } from './kinds/tab.ts'
import { type } from './kinds/type.ts'
import { upload } from './kinds/upload.ts'
import { wait } from './kinds/wait.ts'

/** Every action, in the order in which a model is told of them. */
export const actions: readonly ActionDefinition[] = [
  navigate,
  back,
  click,
  hover,
  type,
  edit,
  press,
  select,
  listOptions,
  choose,
  setDate,
  scroll,
  drag,
  upload,
  dialog,
  tab,
  find,
  read,
  extract,
  wait,
  screenshot,
  savePdf,
  readPdf,
  play,
  like,
  comment,
  keepSecret,
  makePassword,
  askPerson,
  complete,
  fail,
]

// A password that happens to be "click" must not be redacted out of a journal's actions.
addKeywordsOf(...actions.map(({ type, fields }) => fields.extend({ type: z.literal(type) })))
