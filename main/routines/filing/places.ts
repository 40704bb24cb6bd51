/** Where a routine may put a file, and what it may call it. A value is only ever a part of one name, and never a path. */

import { isAbsolute, join } from 'node:path'
import { expandHome } from '#main/base/store/folders'
import { safeName } from '#main/browser/network/file-names'
import type { Redactor } from '#main/secrets/redactor'
import { messageOf } from '#shared/errors'
import type { RoutineVersion } from '#shared/model/routines'
import { isWholePath } from '#shared/model/steps/files'
import { REDACTED } from '#shared/secrets'
import type { Frame } from '../interpreter/position.ts'
import { Lost } from '../interpreter/task.ts'
import { fillText, namesIn, replaceTemplates } from '../templates.ts'

const SEPARATOR = /[\\/]/
/** A name has at most 255 bytes, and a letter takes up to three. Some are left for a draft's or a copy's ending. */
const LONGEST_NAME = 230

/** As a step has it, with `{{names}}`. */
export interface WantedPlace {
  folder?: string
  name?: string
}

/** A name of the operator's own may be longer than one that a site suggests. */
export function chosenName(text: string): string {
  return safeName(text.trim(), Buffer.byteLength(text) > LONGEST_NAME ? Math.floor(LONGEST_NAME / 3) : LONGEST_NAME)
}

export function problemsOfPlace({ folder = '', name = '' }: WantedPlace): string[] {
  const [ownFolder = '', ownName = ''] = [folder, name].map((text) => replaceTemplates(text, () => '_'))
  return [
    ...(SEPARATOR.test(ownName) ? ['The name of a file cannot hold a slash. Give its folder apart.'] : []),
    ...(ownFolder.split(SEPARATOR).includes('..') ? ['Give the whole path of the folder, without "..".'] : []),
  ]
}

interface PlacesOptions {
  redactor: Redactor
  /** Absent on a worker, whose disk is not the operator's. */
  filing: { folderOf(routine: RoutineVersion): string } | undefined
  /** That of the run's downloads. Steps that belong to no routine of this computer can reach no other. */
  downloadFolder: string
}

export class Places {
  readonly #options: PlacesOptions

  constructor(options: PlacesOptions) {
    this.#options = options
  }

  /** The whole path of the folder, which may not exist yet, and a name that is safe. Throws `Lost`. */
  of(wanted: WantedPlace & { name: string }, frame: Frame): { folder: string; name: string }
  of(wanted: WantedPlace, frame: Frame): { folder: string; name: string | undefined }
  of({ folder = '', name }: WantedPlace, frame: Frame): { folder: string; name: string | undefined } {
    return { folder: this.#folder(folder, frame), name: name && chosenName(this.filled(name, frame)) }
  }

  #folder(template: string, frame: Frame): string {
    const folder = this.filled(template, frame, chosenName)
    if (!isWholePath(template))
      return join(this.#ownFolder(frame), ...folder.split(SEPARATOR).filter(Boolean).map(chosenName))
    if (!frame.routine || !this.#options.filing)
      throw new Lost(`Only a saved routine that runs on your own computer can put a file into ${template}.`)
    const path = expandHome(folder)
    if (!isAbsolute(path)) throw new Lost(`${template} is a folder of another system. Choose the folder again.`)
    return join(path)
  }

  #ownFolder({ routine }: Frame): string {
    const { filing, downloadFolder } = this.#options
    try {
      return (routine && filing?.folderOf(routine)) ?? downloadFolder
    } catch (error) {
      throw new Lost(`The routine's folder could not be made: ${messageOf(error)}`)
    }
  }

  /** For any name that is shown outside the run, such as a sheet's. */
  filled(template: string, { scope }: Frame, write = (text: string): string => text): string {
    const entries = namesIn(template).map((name) => {
      const text = scope.text(name)
      if (text.trim() === '') throw new Lost(`{{${name}}} is empty, so the file cannot be named by it.`)
      if (this.#options.redactor.text(text).includes(REDACTED))
        throw new Lost(`{{${name}}} holds a secret, so the file cannot be named by it.`)
      return [name, write(text)]
    })
    return fillText(template, Object.fromEntries(entries))
  }
}
