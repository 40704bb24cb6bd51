/** A site may show a token or a recovery code only once. The run hides it, so it keeps a sealed copy for the operator. */

import { join } from 'node:path'
import { z } from 'zod'
import type { Vault } from '#main/accounts/vault/vault'
import type { RunSecrets } from '#main/secrets/run-secrets'
import { WheelhouseError } from '#shared/errors'
import type { Journal } from '../core/journal.ts'

const Kept = z.array(z.string())

const pathIn = (folder: string): string => join(folder, 'shown.sealed')

export function keepShownSecrets(folder: string, vault: Vault, secrets: RunSecrets, journal: Journal): void {
  const earlier = journal.events.filter((event) => event.type === 'notice' && event.shownSecret !== undefined).length
  let kept = earlier > 0 ? vault.readSealed(pathIn(folder), Kept).catch(() => null) : Promise.resolve(null)
  let count = earlier
  secrets.onShown = (values) => {
    const text = `The page showed ${values.length > 1 ? `${values.length} secrets` : 'a secret'}, which the agent does not see.`
    if (!secrets.canBeKept) return journal.append({ type: 'notice', text })
    const index = count++
    journal.append({ type: 'notice', text, shownSecret: index })
    kept = kept.then(async (before) => {
      const all = Array.from({ length: index + 1 }, (_, at) =>
        at === index ? values.join('\n') : (before?.[at] ?? ''),
      )
      const remedy = 'It could not be kept, since the vault is closed. Copy it from the live view now.'
      await vault.writeSealed(pathIn(folder), all).catch(() => journal.append({ type: 'notice', text: remedy }))
      return all
    })
  }
}

export async function readShownSecret(folder: string, vault: Vault, index: number): Promise<string> {
  const secret = (await vault.readSealed(pathIn(folder), Kept))?.[index]
  if (!secret) throw new WheelhouseError('usage', 'That secret was not kept.')
  return secret
}
