import type { CDPSession } from 'playwright-core'
import { messageOf } from '#shared/errors'
import { Gone } from '../errors.ts'
import { GONE } from '../in-page/dom/gone.ts'
import type * as inPage from '../in-page/index.ts'
import { hiddenNodes } from './hidden-nodes.ts'

type InPage = typeof inPage
export type PageFunction = keyof InPage
export type ArgumentsOf<Name extends PageFunction> = Parameters<InPage[Name]>
export type ResultOf<Name extends PageFunction> = Awaited<ReturnType<InPage[Name]>>

const CALL = 'function (name, ...args) { return wheelhouse[name](...args) }'
/** One string crosses the protocol several times faster than the tree of values that it stands for. */
const CALL_FOR_JSON = 'async function (name, ...args) { return JSON.stringify([await wheelhouse[name](...args)]) }'
const CONTEXT_LOST = /context|navigated or closed|has been closed|detached|Target closed|crashed|collected/i
const MOST_LEARNED = 300

type Argument = { value: unknown } | { objectId: string | undefined }

/** One document of one frame, reached through our isolated world in it. */
export class PageDocument {
  /** Set once a walk has met the frame element that holds this document. */
  holder: { document: PageDocument; id: number } | undefined
  /** Whether settling waits for this document: it is new, on the screen, or being acted on. */
  isWatched = true
  /** Whether an action has begun in this document. Until then, the document causes all of its own requests. */
  isTouched = false
  /** Counts the presses and turns of the wheel that have reached it. */
  inputs = 0
  isRecorded = false
  isAlive = true
  readonly frameId: string
  readonly #cdp: CDPSession
  readonly #context: { id: number; uniqueId: string }
  #groups = 0

  constructor(cdp: CDPSession, context: { id: number; uniqueId: string }, frameId: string) {
    this.#cdp = cdp
    this.#context = context
    this.frameId = frameId
  }

  /** The page's scripts cannot reach the isolated world, so its results have the types that our code gives them. */
  async call<Name extends PageFunction>(name: Name, ...args: ArgumentsOf<Name>): Promise<ResultOf<Name>> {
    const { value } = await this.#invoke(
      name,
      args.map((value) => ({ value })),
    )
    return (JSON.parse(String(value)) as [ResultOf<Name>])[0]
  }

  async frameIdOf(id: number): Promise<string | undefined> {
    return this.#withObjects(async (group) => {
      const { objectId } = await this.#invoke('elementOf', [{ value: id }], group)
      return (await this.#cdp.send('DOM.describeNode', { objectId })).node.frameId
    })
  }

  async setFiles(id: number, files: string[]): Promise<void> {
    await this.#withObjects(async (group) => {
      const { objectId } = await this.#invoke('elementOf', [{ value: id }], group)
      await this.#cdp.send('DOM.setFileInputFiles', { objectId, files })
    })
  }

  /** Tells the recorder of the input whose chooser has opened. A page need not have put it into the document. */
  async awaitFiles(backendNodeId: number | undefined): Promise<void> {
    await this.#withObjects(async (objectGroup) => {
      const executionContextId = this.#context.id
      const { object } = await this.#cdp.send('DOM.resolveNode', { backendNodeId, objectGroup, executionContextId })
      await this.#invoke('awaitFiles', [{ objectId: object.objectId }])
    })
  }

  /** Asks DevTools about the elements that await probing (see in-page/dom/probing.ts). True if it found anything. */
  async probe(): Promise<boolean> {
    return this.#withObjects(async (objectGroup) => {
      const { objectId = '' } = await this.#invoke('takeProbes', [], objectGroup)
      const { result: probes } = await this.#cdp.send('Runtime.getProperties', { objectId, ownProperties: true })
      const found = await Promise.all(
        probes.map(({ name, value }) =>
          hiddenNodes(this.#cdp, {
            objectId: value?.objectId ?? '',
            objectGroup,
            wholeSubtree: name.startsWith('subtree'),
          }),
        ),
      )
      const executionContextId = this.#context.id
      // A node may have been removed and collected in the meantime.
      const resolved = await Promise.allSettled(
        [...new Set(found.flat())]
          .slice(0, MOST_LEARNED)
          .map((backendNodeId) =>
            this.#cdp.send('DOM.resolveNode', { backendNodeId, objectGroup, executionContextId }),
          ),
      )
      const nodes = resolved.flatMap((each) =>
        each.status === 'fulfilled' ? [{ objectId: each.value.object.objectId }] : [],
      )
      if (nodes.length > 0) await this.#invoke('learn', nodes)
      return nodes.length > 0
    })
  }

  async #withObjects<Result>(work: (group: string) => Promise<Result>): Promise<Result> {
    const objectGroup = `${this.#context.uniqueId} ${++this.#groups}`
    try {
      return await work(objectGroup)
    } catch (error) {
      throw this.#explain(error)
    } finally {
      this.#cdp.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {})
    }
  }

  async #invoke(
    name: PageFunction,
    args: Argument[],
    objectGroup?: string,
  ): Promise<{ value?: unknown; objectId?: string }> {
    if (!this.isAlive) throw new Gone()
    try {
      const { result, exceptionDetails } = await this.#cdp.send('Runtime.callFunctionOn', {
        functionDeclaration: objectGroup === undefined ? CALL_FOR_JSON : CALL,
        uniqueContextId: this.#context.uniqueId,
        arguments: [{ value: name }, ...args],
        awaitPromise: true,
        objectGroup,
      })
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text)
      return result
    } catch (error) {
      throw this.#explain(error)
    }
  }

  #explain(error: unknown): unknown {
    const message = messageOf(error)
    return !this.isAlive || message.includes(GONE) || CONTEXT_LOST.test(message) ? new Gone() : error
  }
}
