/** Tells a new file from one that a folder has had before. */

import type { KnownFile } from '../inbox.ts'

/** Beyond the files that are in the folder, this many earlier ones are remembered. */
const MOST_FORMER_FILES = 5000

export interface Recognition {
  /** It is this file, touched, renamed or put back. */
  same: KnownFile | undefined
  /** It has the contents of this file, which has had its turn. That may be meant, or may be a slip. */
  copied: KnownFile | undefined
  /** The routine keeps its results under this name. */
  isOwnName: boolean
}

export function recognise(file: Omit<KnownFile, 'origin'>, known: KnownFile[]): Recognition {
  const twins = known.filter(({ digest }) => digest === file.digest)
  const namesake = known.findLast(({ name }) => name === file.name)
  return {
    // A file keeps its time when it is renamed or put back, and gets a new one when it is delivered again.
    same: twins.find((twin) => (twin.isGone ? twin.modifiedMs === file.modifiedMs : twin.name === file.name)),
    copied: twins.find(({ origin }) => origin === 'landed'),
    isOwnName: namesake?.origin === 'own' && !namesake.isGone,
  }
}

/** The last entry of a name stands for the file that is there now. */
export function withFile(known: KnownFile[], file: KnownFile): KnownFile[] {
  const isReplaced = (each: KnownFile): boolean =>
    each.name === file.name && (each.digest === file.digest || each.origin === 'own')
  const all = [...known.filter((each) => !isReplaced(each)), file]
  const latest = new Map(all.map((each) => [each.name, each]))
  const old = new Set(all.filter((each) => each.isGone || latest.get(each.name) !== each).slice(0, -MOST_FORMER_FILES))
  return all.filter((each) => !old.has(each))
}
