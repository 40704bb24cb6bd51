import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'

/**
 * The flags that Chromium sets on its own downloads. They include QTN_FLAG_DOWNLOAD, and lack QTN_FLAG_USER_APPROVED.
 */
const FLAGS = '0081'

/** Node has no call for extended attributes. The value is the flags, the time in hex, the app and an id. */
function quarantine(path: string): Promise<void> {
  const value = [FLAGS, Math.floor(Date.now() / 1000).toString(16), 'Wheelhouse', randomUUID().toUpperCase()].join(';')
  return new Promise((done) =>
    execFile('/usr/bin/xattr', ['-w', 'com.apple.quarantine', value, resolve(path)], () => done()),
  )
}

/**
 * Marks a file as downloaded, so that macOS and Windows warn before they run it and Office opens it in Protected View.
 * The mark survives a rename but not a copy, and some drives cannot store it.
 */
export async function markAsFromTheInternet(path: string): Promise<void> {
  if (process.platform === 'darwin') await quarantine(path)
  if (process.platform === 'win32')
    await writeFile(`${path}:Zone.Identifier`, '[ZoneTransfer]\r\nZoneId=3\r\n').catch(() => {})
}
