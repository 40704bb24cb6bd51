import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import { placeholdersIn } from '#main/secrets/placeholders'
import { VaultName } from '#shared/model/accounts'
import { quote } from '#shared/text/quote'
import { stakesOfStoring, storeInAccount } from '../account-changes.ts'
import { defineAction } from '../definition.ts'
import { heldSecret } from '../fields/credential-entry.ts'

const PARTS = { password: 'password', totp: 'key for one-time codes' }

export const keepSecret = defineAction({
  type: 'keep_secret',
  description:
    'Store a {{secret:…}} that the page shows in an account of this site, as its password or, for a two-factor key, its totp.',
  fields: z.object({
    text: z.string().max(200),
    account: VaultName,
    as: z.enum(['password', 'totp']),
    username: z.string().max(500).optional(),
  }),
  target: 'none',
  changes: 'page',
  textFields: { text: 'text', account: 'text', username: 'text' },
  sentence: ({ account, as }) => `Keep a secret as the ${PARTS[as]} of ${quote(account)}`,
  stakes: ({ account, as }, _, turn) =>
    stakesOfStoring(
      turn,
      account,
      (known) => (as === 'password' || known.hasTotp) && `It replaces the ${PARTS[as]} of ${quote(account)}.`,
    ),
  async perform(turn, { text, account: name, as, username }) {
    const [placeholder] = placeholdersIn(text)
    if (placeholder?.text !== text.trim())
      throw new ActionError('Nothing was kept: give the secret as its {{secret:…}}.')
    const secret = heldSecret(turn, placeholder)
    const kept = await storeInAccount(turn, { name, username, [as]: secret.value })
    turn.workspace.secrets.noteUsed(secret)
    return `It is now {{secret:${kept}.${as}}}.`
  },
})
