import { Vault } from '#main/accounts/vault/vault'
import { Redactor } from '#main/secrets/redactor'
import { temporaryFolder } from './temporary-folder.ts'

export const sealedValues = async () => (await Vault.forOneUse(await temporaryFolder(), new Redactor())).values
