import { Redactor } from '#main/vault/redactor'
import { Vault } from '#main/vault/vault'
import { temporaryFolder } from './temporary-folder.ts'

export const sealedValues = async () => (await Vault.forOneUse(await temporaryFolder(), new Redactor())).values
