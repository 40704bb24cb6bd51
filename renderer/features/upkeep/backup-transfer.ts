/** A browser cannot name a file on the engine's machine, so a backup goes through the connection, piece by piece. */

import { call, useEngine } from '#renderer/engine/connection.ts'
import { base64Of, saveFile } from '#renderer/ui/files.ts'
import { BACKUP_PIECE_BYTES } from '#shared/model/upkeep'

type Progress = (share: number) => void

/** Resolves to the file's name. */
export async function downloadBackup(
  passphrase: string | undefined,
  onProgress: Progress,
  signal: AbortSignal,
): Promise<string> {
  const { client } = useEngine.getState()
  if (!client) throw new Error('Wheelhouse is reconnecting. Try again in a moment.')
  // A browser may keep blobs on disk, and so hold more of them than fits in the page's memory.
  const pieces: Blob[] = []
  let [name, received] = ['', 0]
  for await (const { fileName, bytes, base64 } of client.watch('backup.download', { passphrase }, signal)) {
    const text = atob(base64)
    const piece = new Uint8Array(text.length)
    for (let index = 0; index < text.length; index++) piece[index] = text.charCodeAt(index)
    pieces.push(new Blob([piece]))
    name = fileName
    onProgress((received += piece.length) / bytes)
  }
  signal.throwIfAborted()
  saveFile(name, new Blob(pieces))
  return name
}

/** Resolves to its path on the engine's machine. */
export async function uploadBackup(
  file: File,
  uploadId: string,
  onProgress: Progress,
  signal: AbortSignal,
): Promise<string> {
  for (let offset = 0; ; offset += BACKUP_PIECE_BYTES) {
    const base64 = await base64Of(new File([file.slice(offset, offset + BACKUP_PIECE_BYTES)], file.name))
    signal.throwIfAborted()
    const uploaded = await call('backup.upload', { uploadId, offset, base64 })
    if (offset + BACKUP_PIECE_BYTES >= file.size) return uploaded.file
    onProgress(offset / file.size)
  }
}
