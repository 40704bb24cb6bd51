import type { Client } from '#shared/commands/client'
import { WheelhouseError } from '#shared/errors'
import type { Work } from '#shared/model/upkeep'
import { agrees, canAsk } from '../terminal/ask.ts'
import { printNote } from '../terminal/terminal.ts'

/** Before work goes on that a restore has set back. A person at a terminal can stop it here. */
export async function heedRestore(client: Client, about: Work): Promise<void> {
  const caution = await client.call('backup.caution', { about })
  if (!caution) return
  printNote(caution)
  if (canAsk() && !(await agrees('Go on?'))) throw new WheelhouseError('failed', 'Nothing was run.')
}
