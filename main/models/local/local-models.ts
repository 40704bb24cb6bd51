import { basename, isAbsolute, join } from 'node:path'
import { Changes } from '#main/base/changes'
import type { Host } from '#main/host'
import { WheelhouseError } from '#shared/errors'
import type { LocalModelStatus } from '#shared/model/local-model'
import { download, partOf, sizeOf } from './download.ts'
import { findOnHub, type HubFile, hubModelOf, titleOf } from './hub.ts'
import { type Answer, ModelProcess } from './model-process.ts'
import type { Prompt } from './protocol.ts'

const PROGRESS_STEPS = 1000

export type LocalModel = (prompt: Prompt, signal: AbortSignal) => Promise<Answer>

/** The embedded models: their files, and the one process that runs them. */
export class LocalModels {
  readonly #folder: string
  readonly #process: ModelProcess
  readonly #downloading = new Set<string>()

  constructor(host: Pick<Host, 'dataFolder' | 'startModelProcess'>) {
    this.#folder = join(host.dataFolder, 'models')
    this.#process = new ModelProcess(host)
  }

  /** Never downloads, and needs no network. */
  async open(name: string): Promise<LocalModel> {
    const { path, bytes } = await this.#locate(name)
    if (bytes !== undefined) return (prompt, signal) => this.#process.ask(path, prompt, signal)
    const remedy = `Download it in Settings, or with: wheelhouse model download ${name}`
    throw new WheelhouseError('unavailable', `The embedded model is not on this computer yet. ${remedy}`)
  }

  /** Proves that it loads and answers here. */
  async test(name: string, signal: AbortSignal): Promise<void> {
    const ask = await this.open(name)
    await ask({ instructions: 'Say OK.', examples: [], question: 'Ready?', form: { grammar: 'root ::= "OK"' } }, signal)
  }

  async status(name: string, signal: AbortSignal): Promise<LocalModelStatus> {
    return (await this.#find(name, signal)).status
  }

  async *download(name: string, signal: AbortSignal): AsyncGenerator<LocalModelStatus, void> {
    const { status, missing } = await this.#find(name, signal)
    if (!missing) return yield status
    const { path, bytes } = status
    if (this.#downloading.has(path)) throw new WheelhouseError('failed', `${status.title} is already being downloaded.`)
    this.#downloading.add(path)

    const changes = new Changes()
    const over = new AbortController()
    let latest = status
    const downloading = download(missing, path, signal, (receivedBytes) => {
      if (receivedBytes - latest.receivedBytes < bytes / PROGRESS_STEPS && receivedBytes < bytes) return
      latest = { ...status, receivedBytes }
      changes.notify()
    }).finally(() => {
      this.#downloading.delete(path)
      over.abort()
    })
    // A failure is thrown below, if the caller is still listening.
    downloading.catch(() => {})
    yield* changes.follow(() => latest, over.signal)
    await downloading
    yield { ...status, receivedBytes: bytes, isReady: true }
  }

  close(): Promise<void> {
    return this.#process.stop()
  }

  async #locate(name: string): Promise<{ title: string; path: string; bytes: number | undefined }> {
    if (isAbsolute(name)) {
      const bytes = await sizeOf(name)
      if (bytes === undefined) throw new WheelhouseError('unavailable', `There is no model file ${name}`)
      return { title: basename(name), path: name, bytes }
    }
    const title = titleOf(hubModelOf(name))
    const path = join(this.#folder, `${title.toLowerCase().replace(/[/:]/g, '--')}.gguf`)
    return { title, path, bytes: await sizeOf(path) }
  }

  async #find(name: string, signal: AbortSignal): Promise<{ status: LocalModelStatus; missing?: HubFile }> {
    const { title, path, bytes } = await this.#locate(name)
    if (bytes !== undefined) return { status: { title, path, bytes, receivedBytes: bytes, isReady: true } }
    const missing = await findOnHub(hubModelOf(name), signal)
    const receivedBytes = (await sizeOf(partOf(path, missing))) ?? 0
    return { status: { title, path, bytes: missing.bytes, receivedBytes, isReady: false }, missing }
  }
}
