/** Routines that were stored or exported before steps had values. Their `repeat` is read by the schema of a step. */

import type { Procedure } from '#shared/model/routines'
import { everyText, rewrite } from './rewrite.ts'
import { replaceTemplates } from './templates.ts'

const ADDRESS_OF_ENVIRONMENT = /^env\.[\p{L}_][\p{L}\p{M}\p{N}_-]*$/iu

/** `{{user.name}}` was plain text then, as in a mail template, and must not become the field of a value. */
export function withFieldsEscaped(procedure: Procedure): Procedure {
  const escaped = (written: string): string =>
    replaceTemplates(written, ({ name, text }) =>
      name.includes('.') && !ADDRESS_OF_ENVIRONMENT.test(name) ? `{{${text}` : undefined,
    )
  return rewrite(procedure, everyText(escaped))
}
