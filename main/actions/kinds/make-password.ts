import { randomInt } from 'node:crypto'
import { z } from 'zod'
import { VaultName } from '#shared/model/accounts'
import { originOf } from '#shared/text/address'
import { quote } from '#shared/text/quote'
import { knownAccount, stakesOfStoring, storeInAccount, VAULT_MS } from '../account-changes.ts'
import { defineAction } from '../definition.ts'

/** Without those that are mistaken for one another. */
const LETTERS_AND_DIGITS = ['abcdefghijkmnopqrstuvwxyz', 'ABCDEFGHJKLMNPQRSTUVWXYZ', '23456789']
const USUAL_SYMBOLS = '!#*-?@_'
const USUAL_LENGTH = 20

/** It has at least one character of each set, as sites ask. */
function newPassword(length: number, sets: string[]): string {
  const all = sets.join('')
  for (;;) {
    const characters = Array.from({ length }, () => all.charAt(randomInt(all.length)))
    if (sets.every((set) => characters.some((each) => set.includes(each)))) return characters.join('')
  }
}

export const makePassword = defineAction({
  type: 'make_password',
  description: 'Have a password made for a new or stored account of this site. symbols: those that the site allows.',
  fields: z.object({
    account: VaultName,
    username: z.string().max(500).optional(),
    length: z.int().min(8).max(128).optional(),
    symbols: z
      .string()
      .regex(/^[!-/:-@[-`{-~]{0,32}$/, 'Give only symbols')
      .optional(),
  }),
  target: 'none',
  changes: 'page',
  textFields: { account: 'text', username: 'text' },
  sentence: ({ account }) => `Make a new password for ${quote(account)}`,
  stakes: ({ account }, _, turn) => stakesOfStoring(turn, account, () => false),
  async perform(turn, { account, username, length = USUAL_LENGTH, symbols = USUAL_SYMBOLS }) {
    const { secrets, credentialBroker } = turn.workspace
    const origin = originOf(turn.tab.url)
    // The site may have taken that of an earlier run, which must then not be lost.
    const earlier = secrets.hasMade(account)
      ? undefined
      : await turn.wait(credentialBroker.unconfirmedPassword(account, origin), VAULT_MS)
    const password = earlier ?? newPassword(length, [...LETTERS_AND_DIGITS, symbols].filter(Boolean))
    // It is in the vault before any site has it. The old one stays in use until the site has accepted the new.
    const isChange = knownAccount(turn, account) !== undefined
    await storeInAccount(turn, { name: account, username, ...(isChange ? { sparePassword: password } : { password }) })
    const placeholder = secrets.takeMade(account, password, origin, { isChange })
    return `Type ${placeholder} wherever the new password goes.`
  },
})
