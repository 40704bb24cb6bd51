import { execSync } from 'node:child_process'
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'

const Packages = z.array(z.object({ name: z.string(), location: z.string() }))

/** Types, source maps, links to commands, and the source of llama.cpp, which is never compiled here. */
const UNUSED_FILE = /\.(?:d\.ts|map|bin|bundle)$/

/** CUDA's binaries take 540 MB, and Vulkan's drive the same cards. */
const isWanted = (name: string): boolean =>
  !name.startsWith('@node-llama-cpp/') || (name.includes(`-${process.arch}`) && !name.includes('cuda'))

/**
 * Puts node-llama-cpp beside the packaged app's archive. electron-builder would leave it out: it is no dependency of
 * the npm package, whose every install it would grow by 700 MB.
 */
export async function addEmbeddedModel(resources: string): Promise<void> {
  const listing = execSync('npm query "#node-llama-cpp, #node-llama-cpp *"', { encoding: 'utf8', maxBuffer: Infinity })
  const packages = Packages.nonempty('node-llama-cpp is not installed. Run npm install.').parse(JSON.parse(listing))
  for (const { location } of packages.filter(({ name }) => isWanted(name))) {
    const copy = join(resources, location)
    await cp(location, copy, { recursive: true, filter: (path) => !UNUSED_FILE.test(path) })
  }
}
