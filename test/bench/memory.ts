import { readdir, readFile } from 'node:fs/promises'

const read = (pid: number | string, name: string) => readFile(`/proc/${pid}/${name}`, 'utf8').catch(() => '')

/** A process and its descendants. Linux only. */
export async function treeOf(root: number) {
  const pids = (await readdir('/proc')).map(Number).filter(Number.isInteger)
  const parents = await Promise.all(
    pids.map(async (pid) => Number(/^PPid:\s+(\d+)/m.exec(await read(pid, 'status'))?.[1])),
  )
  const tree = [root]
  for (const parent of tree) tree.push(...pids.filter((_, index) => parents[index] === parent))
  return tree
}

/** As a proportional set size, which counts a page that processes share only once. */
export async function megabytesOf(pid: number) {
  return Number(/^Pss:\s+(\d+)/m.exec(await read(pid, 'smaps_rollup'))?.[1] ?? 0) / 1024
}

export async function megabytesOfTree(root: number) {
  const sizes = await Promise.all((await treeOf(root)).map(megabytesOf))
  return sizes.reduce((sum, size) => sum + size, 0)
}
