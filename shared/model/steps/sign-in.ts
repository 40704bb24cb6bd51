import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { ActionStep } from './action.ts'
import { StepBase, type StepKind } from './kind.ts'

/** The names by which a sign-in's own steps type the account's fields. */
export const SIGN_IN_FIELDS = ['username', 'password', 'totp'] as const

/** Skipped when the run is signed in already. Without its account's password, the person is asked. */
export const SignInStep = StepBase.extend({
  kind: z.literal('sign_in'),
  /** The name of the account. Null takes that of `user`, or else the only one that the site has had. */
  credential: z.string().nullable().default(null),
  /** A fingerprint of the username that was typed, where no account was used. */
  user: z.string().max(64).optional(),
  /** They type `{{username}}`, `{{password}}` and `{{totp}}`. With none, the page's sign-in form is filled. */
  steps: z.array(ActionStep).max(50).default([]),
  /** The page on which the routine goes on. */
  landsOn: z.string().optional(),
})
export type SignInStep = z.infer<typeof SignInStep>

export const signInKind: StepKind<SignInStep> = {
  sentence: ({ credential }) => (credential === null ? 'Sign in' : `Sign in as ${quote(credential)}`),
  holds: ['steps'],
  givesInside: () => SIGN_IN_FIELDS.map((name) => ({ name, type: 'text' })),
}
