import { appendFile, link, mkdir, readdir, readFile, rm, symlink, truncate, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { extract } from 'tar'
import { expect, test } from 'vitest'
import { replaceFile } from '#main/base/store/files'
import { tarOf } from '#main/upkeep/archive'
import { temporaryFolder } from '#test/support/temporary-folder'

async function folderWith(files: Record<string, string>) {
  const root = await temporaryFolder()
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true })
    await writeFile(join(root, path), content)
  }
  return root
}

/** What comes back out. `meanwhile` acts once the header of that path is written, and before its content is read. */
async function packed(root: string, meanwhile: Record<string, (path: string) => Promise<unknown>> = {}) {
  const pieces = []
  for await (const piece of tarOf(root, () => true)) {
    pieces.push(piece)
    const [path = ''] = String(piece).split('\0')
    await meanwhile[path]?.(join(root, path))
  }
  const [file, cwd] = [join(await temporaryFolder(), 'packed.tar'), await temporaryFolder()]
  await writeFile(file, Buffer.concat(pieces))
  const paths: string[] = []
  await extract({ file, cwd, strict: true, onReadEntry: ({ type, path }) => type === 'File' && paths.push(path) })
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [path, await readFile(join(cwd, path), 'utf8')])),
  )
}

test('a file goes in as it stood when its turn came, and one that has gone by then is left out', async () => {
  const kept = { 'a/grows': 'one\n', 'a/longer': 'x'.repeat(512), 'a/shorter': 'the old text', 'a/empty': '' }
  const root = await folderWith({ ...kept, 'b/draft': 'soon gone', 'b/run/journal': 'soon gone' })
  const emptyOut = async (folder: string) => {
    for (const name of await readdir(folder)) await rm(join(folder, name), { recursive: true })
  }
  const files = await packed(root, {
    'a/grows': (path) => appendFile(path, 'two\n'),
    'a/longer': (path) => replaceFile(path, 'y'.repeat(2000)),
    'a/shorter': (path) => replaceFile(path, 'new'),
    'b/': emptyOut,
  })
  expect(await readFile(join(root, 'a/grows'), 'utf8')).toBe('one\ntwo\n')
  expect(files).toEqual(kept)
})

test('a file that is cut short while it is read fails, rather than going in damaged', async () => {
  const root = await folderWith({ journal: 'one\ntwo\n' })
  await expect(packed(root, { journal: (path) => truncate(path, 4) })).rejects.toThrow('got shorter')
})

test('any name comes back, as do a folder that is kept elsewhere and both names of one file', async () => {
  const files = { [`files/${'long '.repeat(30)}name.txt`]: 'x'.repeat(200_001), 'files/Größe 請求.csv': 'a,b' }
  const [root, elsewhere] = await Promise.all([folderWith(files), folderWith({ '1/journal': 'one\n' })])
  await symlink(elsewhere, join(root, 'runs'), 'junction')
  await symlink(root, join(root, 'files', 'loop'), 'junction')
  await link(join(root, 'files/Größe 請求.csv'), join(root, 'files/twin.csv'))
  expect(await packed(root)).toEqual({ ...files, 'files/twin.csv': 'a,b', 'runs/1/journal': 'one\n' })
})
