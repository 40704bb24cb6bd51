import { resolve } from 'node:path'
import { z } from 'zod'
import { isPasteKey } from '../input/paste-keys.ts'
import type { Workspace } from '../workspace.ts'
import { PERMISSIONS, reachOf } from './commands.ts'

export const Message = z.looseObject({
  id: z.number().optional(),
  sessionId: z.string().optional(),
  method: z.string().optional(),
  params: z.looseObject({}).optional(),
  result: z.looseObject({}).optional(),
})
export type Message = z.infer<typeof Message>

const TargetInfo = z.object({
  targetId: z.string(),
  type: z.string(),
  url: z.string(),
  browserContextId: z.string().optional(),
  openerId: z.string().optional(),
})
type TargetInfo = z.infer<typeof TargetInfo>

const strings = z.array(z.string()).default([])
/** The parameters by which an allowed command could point beyond the run. */
const TargetingParams = z.object({
  browserContextId: z.string().optional(),
  targetId: z.string().optional(),
  sessionId: z.string().optional(),
  windowId: z.number().optional(),
  url: z.string().optional(),
  files: strings,
  permissions: strings,
})
const Drag = z.object({ data: z.object({ files: strings }) })
const Key = z.object({
  modifiers: z.int().default(0),
  windowsVirtualKeyCode: z.int().default(0),
  key: z.string().default(''),
  code: z.string().default(''),
  commands: strings,
})

const WEB_TARGET = /^(tab|page|iframe|(shared_|service_)?worker)$/
/** Files and the browser's own pages show what other runs have done. */
const isWebPage = (url: string): boolean => /^(https?:|blob:|data:|about:(blank|srcdoc)|chrome-error:|$)/.test(url)
const LOADS = /^(Page\.navigate|Target\.createTarget|Network\.loadNetworkResource|Fetch\.continueRequest)$/

function pastes(params: unknown): boolean {
  const { modifiers, windowsVirtualKeyCode: keyCode, key, code, commands } = Key.parse(params)
  const held = (['Alt', 'Control', 'Meta', 'Shift'] as const).filter((_, bit) => modifiers & (1 << bit))
  return isPasteKey({ key, code, keyCode, modifiers: held }) || commands.some((command) => /paste|yank/i.test(command))
}

export interface ScopeOptions {
  workspace: Workspace
  /** The session's browser context, which the client is shown as the browser's default one. */
  contextId: string
  /** The files that were given to the run. */
  files: string[]
}

/** The part of the shared browser that is one run's: what a client may ask of it, and what it gets to hear. */
export class Scope {
  readonly #options: ScopeOptions
  readonly #targetIds = new Set<string>()
  readonly #windowIds = new Set<unknown>()
  /** The client's DevTools sessions, by their ids. The first has none, and is with the browser itself. */
  readonly #sessions = new Map<string | undefined, Pick<TargetInfo, 'type' | 'targetId'>>([
    [undefined, { type: 'browser', targetId: '' }],
  ])

  constructor(options: ScopeOptions) {
    this.#options = options
  }

  /** The command as it may go to the browser, or why it may not. */
  admit(message: Message): Message | string {
    const { method = '', params = {} } = message
    const { workspace, contextId } = this.#options
    const reach = reachOf(method)
    const target = this.#sessions.get(message.sessionId)
    if (!target) return 'This run has no such DevTools session.'
    const isForPage = reach === 'page' || reach === 'pages_context'
    if (!reach || (isForPage && target.type === 'browser'))
      return `${method} could reach beyond this run's tabs, so its automation endpoint does not take it.`
    if (workspace.tabs.lease.persistent && (reach.endsWith('context') || method === 'Browser.setWindowBounds'))
      return `This run is in an account's profile or beside your own tabs, so its automation endpoint does not take ${method}.`
    // A tab's history can hold what the person opened.
    if (isForPage && workspace.tabs.all.some((tab) => tab.hasFrame(target.targetId) && !isWebPage(tab.url)))
      return 'This tab shows a file or a page of the browser, which is closed to automation.'
    const admitted = reach === 'named_context' ? { ...params, browserContextId: contextId } : params
    return this.#objection(method, params) ?? { ...message, params: admitted }
  }

  /** Whether this message from the browser may go to the client. Removes other runs' targets from any list in it. */
  mayForward({ sessionId, method, params = {}, result }: Message): boolean {
    const from = this.#sessions.get(sessionId)
    if (!from) return false
    if (result) {
      if (Array.isArray(result.targetInfos)) result.targetInfos = result.targetInfos.filter((each) => this.#claim(each))
      if (typeof result.targetId === 'string') this.#targetIds.add(result.targetId)
      if (result.windowId !== undefined) this.#windowIds.add(result.windowId)
    }
    if (method === undefined) return true
    if (!method.startsWith('Target.')) return from.type !== 'browser'
    if (method === 'Target.detachedFromTarget') return this.#sessions.delete(String(params.sessionId))
    if (params.targetInfo === undefined) return this.#targetIds.has(String(params.targetId))
    const isAttached = method === 'Target.attachedToTarget'
    const target = this.#claim(params.targetInfo, { isChild: isAttached && from.type !== 'browser' })
    if (target && isAttached) this.#sessions.set(String(params.sessionId), target)
    return target !== undefined
  }

  #objection(method: string, params: Record<string, unknown>): string | undefined {
    const { workspace, contextId, files: given } = this.#options
    const {
      browserContextId = contextId,
      targetId,
      sessionId,
      windowId,
      url,
      files,
      permissions,
    } = TargetingParams.parse(params)
    const isOwn =
      browserContextId === contextId &&
      (targetId === undefined || this.#owns(targetId)) &&
      (windowId === undefined || this.#windowIds.has(windowId)) &&
      (method !== 'Target.detachFromTarget' || this.#sessions.has(sessionId))
    if (!isOwn) return `${method} names something that is not this run's.`
    // Otherwise what is sent to a target travels inside other messages, where it could not be checked.
    if (
      /^Target\.(attachToTarget|setAutoAttach)$/.test(method) &&
      params.flatten !== true &&
      params.autoAttach !== false
    )
      return `${method} needs flatten: true here.`
    if (url !== undefined && LOADS.test(method) && !url.startsWith('data:')) return workspace.whyBlocked(url)
    const forbiddenFile = [
      ...files,
      ...(method === 'Input.dispatchDragEvent' ? Drag.parse(params).data.files : []),
    ].find((file) => !given.some((each) => resolve(each) === file))
    if (forbiddenFile !== undefined) return `${forbiddenFile} was not given to this run.`
    const permission = permissions.find((each) => !PERMISSIONS.includes(each))
    if (permission !== undefined) return `The permission ${permission} would reach beyond this run.`
    if (method === 'Input.dispatchKeyEvent' && pastes(params))
      return 'Nothing was pasted: all runs share the clipboard. Insert the text instead.'
    return undefined
  }

  #owns(targetId: string | undefined): boolean {
    return this.#targetIds.has(targetId ?? '') || this.#options.workspace.tabs.all.some((tab) => tab.hasFrame(targetId))
  }

  /**
   * Records and returns the target if it belongs to the run. `isChild` says that it is a frame or worker of one that
   * does.
   */
  #claim(info: unknown, { isChild = false } = {}): TargetInfo | undefined {
    const { workspace, contextId } = this.#options
    const { data: target } = TargetInfo.safeParse(info)
    if (!target || target.type === 'browser') return target
    const isOwn = workspace.tabs.lease.borrowed
      ? isChild || this.#owns(target.targetId) || this.#owns(target.openerId)
      : target.browserContextId === contextId
    if (!isOwn || !WEB_TARGET.test(target.type) || !isWebPage(target.url)) return undefined
    this.#targetIds.add(target.targetId)
    return target
  }
}
