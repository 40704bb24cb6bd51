import { asAccount, asCredentials, asLogins } from '#main/accounts/account-views'
import { importCredentials, previewImport } from '#main/accounts/import/import'
import { ofSite } from '#main/accounts/sites'
import type { Store } from '#main/base/store/store'
import type { Alerts } from '#main/alerts/alerts'
import type { Host } from '#main/host'
import type { Environments } from '#main/routines/environments'
import { readShownSecret } from '#main/runs/history/shown-secrets'
import type { CommandName } from '#shared/commands'
import { refuse } from '#shared/errors'
import type { AccountPart } from '#shared/model/accounts'
import type { Handlers } from '../handlers.ts'
import { proposedSignIn, signerOf, usesOfAccounts, type UseSources } from './account-uses.ts'

type VaultCommand = Extract<
  CommandName,
  `${'vault' | 'accounts' | 'credentials' | 'logins'}.${string}` | 'runs.copySecret'
>

/** The vault's part of the command table. No password or seed is ever an answer. */
export function vaultCommands(
  services: UseSources & { host: Host; alerts: Alerts; environments: Environments; store: Store },
): Pick<Handlers['commands'], VaultCommand> {
  const { vault, library, environments, batches, host, store } = services
  const { accounts } = vault
  /** For what works on a locked vault too, but knows more on an open one. */
  const tryToOpen = (): Promise<void> => accounts.open().catch(() => accounts.assertReadable())
  function all(): ReturnType<typeof accounts.list> {
    accounts.assertReadable()
    return accounts.list()
  }
  const copy = (secret: string): Promise<void> =>
    host.copySecret?.(secret) ?? refuse('Only the desktop app can copy a secret.')
  async function remove(name: string, part?: AccountPart): Promise<void> {
    await tryToOpen()
    const uses = await usesOfAccounts(services, name).catch(() => null)
    await accounts.remove(name, part, { wasInUse: uses?.length !== 0 })
  }

  return {
    'vault.status': () => vault.status(),
    'vault.unlock': async ({ passphrase }) => {
      const status = await vault.unlock(passphrase)
      await Promise.all([library.sealSecrets(), environments.sealSecrets(), batches.sealSecrets()])
      await services.alerts.onUnlocked()
      return status
    },

    'accounts.list': ({ url }) => tryToOpen().then(() => accounts.list(url).map(asAccount)),
    'accounts.uses': ({ name }) => tryToOpen().then(() => usesOfAccounts(services, name)),
    'accounts.proposeFor': async ({ routine }) => {
      await accounts.open().catch(() => {})
      return { login: proposedSignIn((await library.get(routine)).procedure, accounts) }
    },
    'accounts.forUser': ({ url, user }) =>
      tryToOpen().then(() => ({ name: signerOf({ user }, url, accounts) ?? null })),
    'accounts.store': async (given) => ({ name: await accounts.store(given, { mayReplace: false }) }),
    'accounts.rename': ({ name, to }) => accounts.rename(name, to),
    'accounts.addAddress': ({ name, origin }) => accounts.addAddress(name, origin),
    'accounts.swapPasswords': ({ name }) => accounts.swapPasswords(name),
    'accounts.copyPassword': async ({ name }) => copy((await accounts.peek(name)).password),
    'runs.copySecret': async ({ runId, index }) => copy(await readShownSecret(store.runFolder(runId), vault, index)),
    'accounts.remove': ({ name }) => remove(name),

    'credentials.list': ({ url }) => ofSite(all().flatMap(asCredentials), url),
    'credentials.username': async ({ name }) => (await accounts.peek(name)).username,
    'credentials.add': (credential) => accounts.add(credential),
    'credentials.change': (changes) => accounts.change(changes),
    'credentials.remove': ({ name }) => remove(name, 'password'),
    'credentials.previewImport': ({ base64 }) => previewImport(Buffer.from(base64, 'base64'), accounts),
    'credentials.import': async ({ base64, rows }) => ({
      imported: await importCredentials(Buffer.from(base64, 'base64'), rows, accounts),
    }),

    'logins.list': ({ url }) => ofSite(all().flatMap(asLogins), url),
    'logins.setTerms': ({ name, terms }) => accounts.setTerms(name, terms),
    'logins.forget': ({ name }) => remove(name, 'signIn'),
  }
}
