/** What is kept of a job after its folder is deleted: its downloads, and its last picture. */

import { cp, readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { markAsFromTheInternet } from '#main/base/store/quarantine'
import { MOST_FILE_BYTES } from '#main/fleet/client/jobs'
import { readPicture } from '#main/runs/core/steps/pictures'
import type { Download } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import type { Finish } from '../protocol.ts'

/** A job's files are one list on the server, so the folders that a step has put one into become part of its name. */
export function nameOnServer(path: string): string {
  const inDownloads = /[\\/]runs[\\/][^\\/]+[\\/]downloads[\\/](.+)$/.exec(path)?.[1]
  return inDownloads?.replace(/[\\/]/g, ' - ') ?? basename(path)
}

export const canBeSent = (downloads: Download[]): boolean =>
  downloads.reduce((sum, { bytes }) => sum + bytes, 0) <= MOST_FILE_BYTES

export function filesOf(downloads: Download[]): Promise<Finish['downloads']> {
  return Promise.all(
    downloads.map(async ({ path }) => ({ name: nameOnServer(path), base64: await readFile(path, 'base64') })),
  )
}

export async function lastPicture(runFolder: string, events: RunEvent[]): Promise<Finish['picture']> {
  const step = events.findLast((event) => event.type === 'picture')?.step
  return step === undefined ? undefined : { step, ...(await readPicture(runFolder, step)) }
}

export async function keepIn(folder: string, downloads: Download[]): Promise<void> {
  for (const { path } of downloads) {
    const copy = join(folder, nameOnServer(path))
    await cp(path, copy)
    await markAsFromTheInternet(copy)
  }
}
