import type { Accounts } from '#main/accounts/accounts'
import { isIn } from '#main/actions/traits'
import { placeholdersIn } from '#main/secrets/placeholders'
import type { RunSecrets } from '#main/secrets/run-secrets'
import { HIDDEN } from '#main/writes/addresses'
import { messageOf } from '#shared/errors'
import { writesOf } from '#shared/model/runs/events'
import type { Write } from '#shared/model/runs/writes'
import { REDACTED } from '#shared/secrets'
import type { Journal } from '../core/journal.ts'

const WAY_OUT = 'If the site has the new one, choose "Use the other password" for that account.'

const holdsSecret = ({ values }: Write): boolean =>
  values.some(({ value, isFolded }) => !isFolded && (value === HIDDEN || value.includes(REDACTED)))

/** Puts a password that the run has made in the old one's place, once the site has accepted the form that it was typed into. */
export async function followPasswordChanges(journal: Journal, secrets: RunSecrets, accounts: Accounts): Promise<void> {
  const notify = (text: string): void => journal.append({ type: 'notice', text })
  let typed: { account: string; step: number } | undefined
  for await (const events of journal.follow(new AbortController().signal)) {
    for (const event of events) {
      if (event.type === 'intent' && isIn(event.action, 'typing')) {
        const account = placeholdersIn(String(event.action.text))
          .map((each) => secrets.find(each)?.replacesIn)
          .find(Boolean)
        if (account) typed = { account, step: event.step }
      }
      if (!typed || (event.type !== 'outcome' && event.type !== 'answer')) continue
      const { account, step } = typed
      // What the typing itself sends only rates the password.
      const write = writesOf(journal.events).findLast((each) => each.step > step && holdsSecret(each))
      if (write?.outcome === 'unknown' && event.type === 'outcome' && event.step === write.step)
        notify(`"${account}" still has its old password, and the new one is kept beside it. ${WAY_OUT}`)
      // On another page, the form no longer holds it.
      if (event.type === 'outcome' && event.isNewPage && write?.outcome !== 'unknown') typed = undefined
      if (write?.outcome !== 'accepted') continue
      typed = undefined
      secrets.noteChanged(account)
      notify(`The site has accepted the new password, and "${account}" now has it.`)
      accounts.swapPasswords(account).catch((error: unknown) => notify(`That failed: ${messageOf(error)} ${WAY_OUT}`))
    }
  }
}
