import { join } from 'node:path'
import type { Session } from '#main/browser/session'
import type { RecordedMove } from '#shared/recordings'

export interface RecorderOptions {
  /** Without it, no keyframes are taken. */
  keyframeFolder?: string
  /** Given all the moves so far, which are safe to write to disk. */
  onChange?(moves: RecordedMove[]): void
}

export interface Recorder {
  /** May be called twice, and after the browser has died. */
  stop(): Promise<RecordedMove[]>
}

export function keyframePath(folder: string, keyframe: number): string {
  return join(folder, `${keyframe}.jpeg`)
}

export async function startRecorder(_session: Session, _options: RecorderOptions = {}): Promise<Recorder> {
  return { stop: async () => [] }
}
