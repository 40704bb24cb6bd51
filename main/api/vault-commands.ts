import { importCredentials, previewImport } from '#main/vault/import'
import { ofSite } from '#main/vault/sites'
import type { Vault } from '#main/vault/vault'
import type { CommandName } from '#shared/commands'
import type { Handlers } from './handlers.ts'

type VaultCommand = Extract<CommandName, `${'vault' | 'credentials' | 'logins'}.${string}`>

/** The vault's part of the command table. No password or seed is ever an answer. */
export function vaultCommands(vault: Vault): Pick<Handlers['commands'], VaultCommand> {
  const { credentials, logins } = vault
  return {
    'vault.status': () => vault.status(),
    'vault.unlock': ({ passphrase }) => vault.unlock(passphrase),

    'credentials.list': ({ url }) => ofSite(credentials.list(), url),
    'credentials.username': async ({ name }) => (await credentials.peek(name)).username,
    'credentials.add': (credential) => credentials.add(credential),
    'credentials.change': (changes) => credentials.change(changes),
    'credentials.remove': ({ name }) => credentials.remove(name),
    'credentials.previewImport': ({ base64 }) => previewImport(Buffer.from(base64, 'base64'), credentials),
    'credentials.import': async ({ base64, rows }) => ({
      imported: await importCredentials(Buffer.from(base64, 'base64'), rows, credentials),
    }),

    'logins.list': ({ url }) => logins.list(url),
    'logins.setTerms': ({ name, terms }) => logins.setTerms(name, terms),
    'logins.forget': ({ name }) => logins.forget(name),
  }
}
