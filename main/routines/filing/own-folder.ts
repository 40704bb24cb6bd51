/** A routine's folder bears its id, since names change hands and two of them can make the same folder name. */

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { RoutineVersion } from '#shared/model/routines'
import { chosenName } from './places.ts'

const MARK = '.routine'

function ownerOf(folder: string): string | undefined {
  const mark = join(folder, MARK)
  return existsSync(mark) ? readFileSync(mark, 'utf8') : undefined
}

/** Finds it among those in `root`, or else takes the first of that name that is no other routine's. */
export function ownFolderIn(root: string, { id, name }: RoutineVersion): string {
  let folder = join(root, chosenName(name))
  const present = existsSync(root) ? readdirSync(root).map((each) => join(root, each)) : []
  const own = [folder, ...present].find((each) => ownerOf(each) === id)
  if (own) return own
  for (let number = 2; ownerOf(folder) !== undefined; number++) folder = join(root, `${chosenName(name)} (${number})`)
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, MARK), id)
  return folder
}
