import { randomBytes } from 'node:crypto'
import { mkdtemp, readdir, readFile, rename, rm, rmdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { startBeacon, connectToBeacon } from './beacon.ts'
import { createDataFolder, hasCode } from './files.ts'

// The lock is a folder that holds one record, under a name that is never used twice. It is taken by renaming a folder
// into its place, which fails while a record is there. A dead owner's record is removed by its name, so however many
// processes do that at once, none can remove the record of the next owner.

const Owner = z.object({ version: z.int(), pid: z.int(), beacon: z.string(), url: z.url(), token: z.string() })
export type Owner = z.infer<typeof Owner>

export interface Lock {
  release(): Promise<void>
}

/** How often to find the lock free and still fail to take it, before deciding that the file system is at fault. */
const MOST_ATTEMPTS = 100

const lockFolder = (dataFolder: string): string => join(dataFolder, 'lock')

async function recordPaths(dataFolder: string): Promise<string[]> {
  try {
    return (await readdir(lockFolder(dataFolder))).map((name) => join(lockFolder(dataFolder), name))
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return []
    throw error
  }
}

/** Records are written in full before they become visible, so an invalid one can only be left over from a power cut. */
async function readRecord(path: string): Promise<Owner | null> {
  try {
    return Owner.safeParse(JSON.parse(await readFile(path, 'utf8'))).data ?? null
  } catch (error) {
    if (error instanceof SyntaxError || hasCode(error, 'ENOENT')) return null
    throw error
  }
}

async function isAlive(owner: Owner): Promise<boolean> {
  try {
    return (await connectToBeacon(owner.beacon))?.destroy() !== undefined
  } catch {
    // Only a refusal proves death. A full queue of callers, for one, does not.
    return true
  }
}

/** The living engine that owns the folder, if there is one. */
export async function findOwner(dataFolder: string): Promise<Owner | null> {
  for (const path of await recordPaths(dataFolder)) {
    const owner = await readRecord(path)
    if (owner && (await isAlive(owner))) return owner
  }
  return null
}

async function removeIfEmpty(dataFolder: string): Promise<void> {
  // Windows renames nothing onto a folder, even an empty one. Failure means that another process was quicker.
  await rmdir(lockFolder(dataFolder)).catch(() => {})
}

/** Moves `claim` into the lock's place, or returns the living owner who is there. */
async function install(claim: string, dataFolder: string): Promise<Owner | null> {
  for (let attempt = 1; ; attempt++) {
    for (const path of await recordPaths(dataFolder)) {
      const owner = await readRecord(path)
      if (owner && (await isAlive(owner))) return owner
      await rm(path, { force: true })
      if (owner?.beacon.endsWith('.sock')) await rm(owner.beacon, { force: true })
    }
    await removeIfEmpty(dataFolder)
    try {
      await rename(claim, lockFolder(dataFolder))
      return null
    } catch (error) {
      if (attempt === MOST_ATTEMPTS || !hasCode(error, 'ENOTEMPTY', 'EEXIST', 'EPERM')) throw error
    }
  }
}

/** Takes the folder for the engine at this address, or says who has it. */
export async function takeLock(
  dataFolder: string,
  address: { url: string; token: string },
): Promise<{ lock: Lock } | { owner: Owner }> {
  await createDataFolder(dataFolder)
  const id = randomBytes(8).toString('hex')
  const claim = await mkdtemp(join(dataFolder, 'claim-'))
  const beacon = await startBeacon(dataFolder, id)
  const release = async (): Promise<void> => {
    await rm(claim, { recursive: true, force: true })
    await rm(join(lockFolder(dataFolder), `${id}.json`), { force: true })
    await removeIfEmpty(dataFolder)
    beacon.close()
  }
  try {
    const record: Owner = { version: 1, pid: process.pid, beacon: beacon.path, ...address }
    await writeFile(join(claim, `${id}.json`), JSON.stringify(record), { mode: 0o600 })
    const owner = await install(claim, dataFolder)
    if (!owner) return { lock: { release } }
    await release()
    return { owner }
  } catch (error) {
    await release()
    throw error
  }
}
