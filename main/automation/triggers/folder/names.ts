/** Which files of a folder are meant. */

import { isAbsolute, resolve } from 'node:path'
import { expandHome } from '#main/base/store/folders'
import { refuse } from '#shared/errors'
import type { FolderStart } from '#shared/model/triggers'

const SPREADSHEETS = 'csv, tsv, xlsx, xls'
/** Hidden files, Office's owner files, unfinished downloads and copies, and what Windows leaves in folders. */
const NEVER_MEANT =
  /^[.~]|~$|\.(?:crdownload|download|opdownload|part|partial|filepart|tmp|temp|swp|lock|aria2)$|^(?:thumbs\.db|desktop\.ini)$/i

export function pathOfFolder({ folder }: Pick<FolderStart, 'folder'>): string {
  const path = expandHome(folder)
  return isAbsolute(path) ? resolve(path) : path
}

/** Compares without backtracking further than the last star, so that no pattern can take long. */
function fits(name: string[], pattern: string[]): boolean {
  let [at, next, star, resumeAt] = [0, 0, -1, 0]
  while (at < name.length) {
    if (pattern[next] === '*') [star, resumeAt] = [next++, at]
    else if (pattern[next] === '?' || pattern[next] === name[at]) [at, next] = [at + 1, next + 1]
    else if (star >= 0) [at, next] = [++resumeAt, star + 1]
    else return false
  }
  return pattern.slice(next).every((letter) => letter === '*')
}

const lettersOf = (text: string): string[] => Array.from(text.normalize().toLowerCase())

export function isMeant(name: string, { pattern, input }: FolderStart): boolean {
  const patterns = (pattern || (input === null ? SPREADSHEETS : '*')).split(/[,;]/).map((each) => each.trim())
  const withStar = (each: string): string => each.replace(/^\.?(\w+)$/, '*.$1')
  return !NEVER_MEANT.test(name) && patterns.some((each) => fits(lettersOf(name), lettersOf(withStar(each))))
}

export function checkPattern({ pattern }: FolderStart): void {
  if (/[\\/{}]/.test(pattern))
    refuse('A pattern is for names in the folder itself. Write it like "orders-*.csv" or "pdf, xlsx".')
}
