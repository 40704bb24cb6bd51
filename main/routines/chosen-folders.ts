/** Only the operator chooses a folder. Steps that come from anybody else keep to the routine's own. */

import type { Procedure } from '#shared/model/routines'
import { isWholePath } from '#shared/model/steps/files'
import { rewrite } from './rewrite.ts'

export function chosenFoldersOf(procedure: Procedure): string[] {
  const folders = new Set<string>()
  rewrite(procedure, {
    folder(folder) {
      if (isWholePath(folder)) folders.add(folder)
      return folder
    },
  })
  return [...folders]
}

export function withoutChosenFolders(procedure: Procedure): Procedure {
  return rewrite(procedure, { folder: (folder) => (isWholePath(folder) ? undefined : folder) })
}
