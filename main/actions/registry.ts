import { askPerson } from './ask-person.ts'
import { back } from './back.ts'
import { click } from './click.ts'
import { comment } from './comment.ts'
import { complete } from './complete.ts'
import { dialog } from './dialog.ts'
import { drag } from './drag.ts'
import { fail } from './fail.ts'
import { find } from './find.ts'
import { hover } from './hover.ts'
import { keepSecret } from './keep-secret.ts'
import { like } from './like.ts'
import { makePassword } from './make-password.ts'
import { navigate } from './navigate.ts'
import { play } from './play.ts'
import { press } from './press.ts'
import { read } from './read.ts'
import { screenshot } from './screenshot.ts'
import { scroll } from './scroll.ts'
import { select } from './select.ts'
import { tab } from './tab.ts'
import { type } from './type.ts'
import { upload } from './upload.ts'
import { wait } from './wait.ts'
import type { ActionDefinition } from './definition.ts'

/** Every action, in the order in which a model is told of them. */
export const actions: readonly ActionDefinition[] = [
  navigate,
  back,
  click,
  hover,
  type,
  press,
  select,
  scroll,
  drag,
  upload,
  dialog,
  tab,
  find,
  read,
  wait,
  screenshot,
  play,
  like,
  comment,
  keepSecret,
  makePassword,
  askPerson,
  complete,
  fail,
]
