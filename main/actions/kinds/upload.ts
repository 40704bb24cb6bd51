import { access } from 'node:fs/promises'
import { basename } from 'node:path'
import type { FileChooser } from 'playwright-core'
import { z } from 'zod'
import type { PageElement } from '#main/browser/element'
import { ActionError, failIfBlocked } from '#main/browser/errors'
import { click } from '#main/browser/input/pointer'
import type { Turn } from '#main/browser/turn'
import { Target } from '#shared/model/actions'
import { quoteAll } from '#shared/text/quote'
import { stakesOfControl } from '../control.ts'
import { defineAction } from '../definition.ts'

/** The browser tells of a chooser a little after the page has asked for it. */
const CHOOSER_MS = 1000

async function openChooser(turn: Turn, opener: PageElement): Promise<FileChooser | undefined> {
  const { page } = turn.tab
  let chooser: FileChooser | undefined
  const onChooser = (opened: FileChooser): void => {
    chooser = opened
    turn.workspace.changes.notify()
  }
  page.on('filechooser', onChooser)
  try {
    await click(turn, opener)
    await turn.settle()
    await turn.until(() => chooser !== undefined, CHOOSER_MS)
    return chooser
  } finally {
    page.off('filechooser', onChooser)
  }
}

export const upload = defineAction({
  type: 'upload',
  description:
    'Attach files that were given to the run, or its downloads by name. The target is a file input, or whatever opens the file chooser.',
  fields: Target.extend({ files: z.array(z.string().min(1)).min(1) }),
  target: 'required',
  changes: 'page',
  textFields: { files: 'file' },
  sentence: ({ files }, { label }) => `Attach ${quoteAll(files.map((file) => basename(file)))} with ${label}`,
  stakes: ({ files }, target, { workspace }) => ({
    ...stakesOfControl(target),
    files,
    downloads: files.filter((file) => workspace.downloads.find(file)),
  }),
  async perform(turn, { files: given }, target) {
    const files = given.map((file) => turn.workspace.downloads.find(file)?.path ?? file)
    for (const file of files) await access(file).catch(() => Promise.reject(new ActionError(`${file} cannot be read.`)))
    if (target.facts.disabled) throw new ActionError(`Nothing was attached: ${target.label} is disabled.`)
    const { document, id } = target
    const direct = await turn.ask(document, 'fileInputFor', id)
    const chooser = direct ? undefined : await openChooser(turn, target).catch(failIfBlocked)
    const input = direct ?? (chooser ? null : await turn.ask(document, 'fileInputInside', id).catch(failIfBlocked))
    if (!chooser && !input) throw new ActionError(`Nothing was attached: ${target.label} opened no file chooser.`)
    if (files.length > 1 && !(chooser?.isMultiple() ?? input?.multiple))
      throw new ActionError('Nothing was attached: it takes one file at a time.')

    await turn.touch(async () => (input ? document.setFiles(input.id, files) : chooser?.setFiles(files)))
    await turn.settle()
    turn.tab.prompts.closeLists()
    return `Attached ${files.length === 1 ? 'the file' : `${files.length} files`}.`
  },
  playwright({ action }, code) {
    const files = [action.files].flat().map((file) => code.text(String(file)))
    return [`await attach(${code.target}, [${files.join(', ')}])`]
  },
})
