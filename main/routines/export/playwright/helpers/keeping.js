import { constants, copyFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { homedir } from 'node:os'

/** Makes a value safe as the name of a file or a folder. */
export function nameOfFile(text) {
  return text.trim().replace(/[<>:"/\\|?*\p{Cc}]|^\.+|\.+$/gu, '_')
}

/** Moves a download into a folder and returns its path. It overwrites nothing, and keeps no file twice. */
export function filed(outcome, source, downloadFolder, folder, name) {
  if (!source) throw new Error('Nothing was downloaded before this step.')
  const { ext, name: own } = parse(source)
  const content = readFileSync(source)
  if (/\.pdf$/i.test(ext) && !content.subarray(0, 1024).includes('%PDF-')) throw new Error(`${source} is not a PDF.`)
  const given = nameOfFile(name ?? own)
  const stem = ext && given.toLowerCase().endsWith(ext.toLowerCase()) ? given.slice(0, -ext.length) : given
  const place = resolve(downloadFolder, folder.replace(/^~(?=\/|$)/, homedir))
  let path = resolve(place, stem + ext)
  for (let number = 2; existsSync(path) && !readFileSync(path).equals(content); number++)
    path = resolve(place, `${stem} (${number})${ext}`)
  mkdirSync(place, { recursive: true })
  if (!existsSync(path)) copyFileSync(source, path, constants.COPYFILE_EXCL)
  if (path !== source) rmSync(source)
  outcome.downloads = [...outcome.downloads.filter((each) => each !== source && each !== path), path]
  return path
}

/** Saves the page as it would print. */
export async function savePdf(page, outcome, folder) {
  const name = nameOfFile(await page.title()) || 'Page'
  let path = resolve(folder, `${name}.pdf`)
  for (let number = 2; existsSync(path); number++) path = resolve(folder, `${name} (${number}).pdf`)
  await page.pdf({ path, format: 'A4', printBackground: true, preferCSSPageSize: true })
  outcome.downloads.push(path)
}
