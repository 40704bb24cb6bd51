import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { reasonOf } from '#main/browser/errors'
import { headOf, isPdf, isWebPage } from '#main/browser/network/file-kinds'
import { fileOnce } from '#main/browser/network/file-names'
import type { Turn } from '#main/browser/turn'
import type { Download } from '#shared/model/runs'
import { isWholePath } from '#shared/model/steps/files'
import type { KeepFileStep } from '#shared/model/steps/keep-file'
import type { Value } from '#shared/model/values'
import { hasPlaceholder } from '#shared/text/templates'
import { literal } from '../export/playwright/expressions.ts'
import { problemsOfPlace } from '../filing/places.ts'
import { instantTask, Lost, type Stage } from '../interpreter/task.ts'
import { changed, type StepDefinition } from './definition.ts'
import { lastDownloads, pathOfFile, problemsOfFile } from './files/last-download.ts'

const EXTENSION = /(?:\.tar)?\.(?=\d?[a-z])[a-z\d]{1,8}$/i

async function downloadsMeant(turn: Turn, { file }: KeepFileStep, stage: Stage): Promise<Download[]> {
  if (file === undefined) return lastDownloads(turn, stage)
  const download = turn.workspace.downloads.find(pathOfFile(file, stage))
  if (!download) throw new Lost(`${file} is not among this run's downloads.`)
  return [download]
}

/** A name of the routine's own would disguise what has come in the file's place. */
async function refuseStandIn({ name, path }: Download, { fileName = '' }: KeepFileStep): Promise<void> {
  const head = await headOf(path).catch(() => Promise.reject(new Lost(`"${name}" is no longer at ${path}.`)))
  const isMeantAsPage = /\.html?$/i.test(fileName) || /\.(xls|doc)$/i.test(name)
  if (isWebPage(head) && !isMeantAsPage)
    throw new Lost(`The site sent a web page, "${name}". If that is the file, end its name with .html.`)
  if ([name, fileName].some((each) => /\.pdf$/i.test(each)) && !isPdf(head))
    throw new Lost(`The site sent "${name}", which is not a PDF.`)
}

type Filed = { files: Download[]; wasThere: boolean }

async function fileAll(downloads: Download[], step: KeepFileStep, stage: Stage): Promise<Filed> {
  const filed: Filed = { files: [], wasThere: true }
  for (const { name: arrived, siteName = arrived, path, bytes } of downloads) {
    const { folder, name: given = siteName } = stage.places.of(
      { folder: step.folder, name: step.fileName },
      stage.frame,
    )
    const extension = EXTENSION.exec(siteName)?.[0] ?? ''
    const wanted = given.toLowerCase().endsWith(extension.toLowerCase()) ? given : given + extension
    const { name, wasThere } = await fileOnce(path, folder, wanted).catch((error: unknown) => {
      throw new Lost(`"${arrived}" could not be put into ${folder}: ${reasonOf(error)}. It is still at ${path}.`)
    })
    filed.files.push({ name, path: join(folder, name), bytes })
    filed.wasThere &&= wasThere
  }
  return filed
}

async function keep(turn: Turn, step: KeepFileStep, stage: Stage): Promise<void> {
  const { place, progress } = stage
  const { downloads } = turn.workspace
  const stays = step.stays ?? stage.filing.isRehearsal
  // A resumed run may have downloaded it again, and a site may make it a little differently each time.
  const { kept } = progress.at(place)
  const earlier = !stays && kept?.files.every(({ path }) => existsSync(path)) ? kept : undefined
  if (earlier && step.file !== undefined) return

  const meant = await downloadsMeant(turn, step, stage)
  for (const download of meant) await refuseStandIn(download, step)
  const { files, wasThere } = stays
    ? { files: meant, wasThere: false }
    : (earlier ?? (await fileAll(meant, step, stage)))
  // A later step may still use a file by the path that an earlier one has given it.
  const inUse = [...files, ...progress.events.flatMap((event) => (event.type === 'kept' ? event.files : []))]
  const replaces = meant
    .filter((each) => downloads.isLoose(each) && !inUse.some(({ path }) => path === each.path))
    .map(({ path }) => path)
  stage.note({ type: 'kept', ...place, files, replaces, wasThere })
  await downloads.noteFiled(files, replaces)
}

export const keepFile: StepDefinition<KeepFileStep> = {
  rewrite: (step, { text, file: ofFile, folder }) =>
    changed(changed(changed(step, ['fileName'], text), ['file'], ofFile), ['folder'], folder),
  problems: ({ file: given, folder, fileName }, { values }) => [
    ...problemsOfFile(given, values),
    ...problemsOfPlace({ folder, name: fileName }),
  ],
  task: (step, stage) => instantTask((turn) => keep(turn, step, stage)),
  after({ as }, { frame, findings }) {
    const files = findings.kept?.files.map(({ path }): Value => ({ type: 'file', text: path }))
    if (as) frame.scope.set(as, files?.length === 1 ? files[0] : files)
  },
  page: () => 'unused',
  needsThisComputer: ({ folder = '' }) => isWholePath(folder) && `puts a file into ${folder}`,

  playwright({ file: given, folder, fileName, stays, as }, { write }) {
    const source = given === undefined ? 'outcome.downloads.at(-1)' : write.text(given)
    const names = folder
      ?.split(/[\\/]/)
      .map((part) => (hasPlaceholder(part) ? `nameOfFile(${write.text(part)})` : literal(part)))
    const where = names ? `[${names.join(', ')}].join("/")` : '""'
    const name = fileName === undefined ? 'undefined' : write.text(fileName)
    const path = stays ? source : `filed(outcome, ${source}, downloadFolder, ${where}, ${name})`
    return [as ? `keep(scopes, ${literal(as)}, ${path})` : path]
  },
}
