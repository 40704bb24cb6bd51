import { join } from 'node:path'
import { Document } from '#main/base/store/document'
import { Inbox } from './inbox.ts'
import { type StoredTrigger, TRIGGERS, TRIGGERS_FILE } from './stored.ts'

/** For a data folder that comes from a backup, which knows nothing of what was run after it was made. */
export async function holdTriggers(dataFolder: string): Promise<void> {
  const triggers = await Document.openAtStart(join(dataFolder, TRIGGERS_FILE), TRIGGERS)
  if (triggers.damage) return
  await triggers.update((all) => all.map((trigger) => ({ ...trigger, isPaused: true })))
  for (const { id } of triggers.data) {
    const inbox = await Inbox.open(dataFolder, id)
    if (inbox.arrivals.length === 0 && inbox.hasGap) continue
    await inbox.dropQueue('It may have been done after the backup was made.')
    await inbox.update(() => ({ isRestored: true }))
  }
}

/** An address keeps the token that it has now, since the one in the backup may have been replaced for a reason. */
export async function keepTriggerTokens(dataFolder: string, restoredFolder: string): Promise<void> {
  const restored = await Document.openAtStart(join(restoredFolder, TRIGGERS_FILE), TRIGGERS)
  if (restored.damage || restored.data.length === 0) return
  const current = await Document.openAtStart(join(dataFolder, TRIGGERS_FILE), TRIGGERS)
  if (current.damage) return
  const digestNow = ({ id, tokenDigest }: StoredTrigger): string | undefined =>
    current.data.find((each) => each.id === id)?.tokenDigest ?? tokenDigest
  if (restored.data.some((trigger) => trigger.tokenDigest !== digestNow(trigger)))
    await restored.update((all) => all.map((trigger) => ({ ...trigger, tokenDigest: digestNow(trigger) })))
}
