import type { Browser } from 'playwright-core'
import type { WebSocket } from 'ws'
import { z } from 'zod'
import { RateLimit } from '#main/loopback/rate-limit'
import { TOO_BIG } from '#main/loopback/sockets'
import { excessOfJson, type JsonLimits } from '#shared/json-limits'
import type { InputKind, OwnInput } from '../own-input.ts'

const Message = z.looseObject({
  id: z.number().optional(),
  sessionId: z.string().optional(),
  method: z.string().optional(),
  params: z.looseObject({}).optional(),
  result: z.looseObject({}).optional(),
})
type Message = z.infer<typeof Message>

const TargetInfo = z.looseObject({ type: z.string(), browserContextId: z.string().optional() })

/** Commands to the browser that mean its default context unless they name another. */
const TAKES_CONTEXT =
  /^(Target\.createTarget|Storage\.(get|set|clear)Cookies|Browser\.((grant|reset)Permissions|setPermission))$/
/** Downloads stay ours to save. */
const IGNORED = 'Browser.setDownloadBehavior'
const OUR_ID = -1

// Roomier than the engine's own: Playwright spends three levels on each level of an argument, and is talkative.
const CDP_LIMITS: JsonLimits = { depth: 300, values: 1_000_000 }
const MESSAGES_A_SECOND = 5000

function inputKindOf({ method = '', params }: Message): InputKind | undefined {
  if (method === 'Input.dispatchKeyEvent') return 'key'
  if (method !== 'Input.dispatchMouseEvent') return undefined
  return params?.type === 'mouseWheel' ? 'wheel' : 'pointer'
}

export interface RelayOptions {
  browser: Browser
  /** The session's browser context, which the client is shown as the browser's default one. */
  contextId: string
  ownInput: OwnInput
}

/**
 * Carries one client's DevTools messages to the browser and back, through the pipe that we already have, so that the
 * browser needs no open port. The tabs of other sessions are kept out of the client's sight.
 */
export async function relay(socket: WebSocket, { browser, contextId, ownInput }: RelayOptions): Promise<void> {
  const root = await browser.newBrowserCDPSession()
  const detach = (): void => void root.detach().catch(() => {})
  socket.on('close', detach).on('error', detach)
  const { targetInfo } = await root.send('Target.getTargetInfo')
  const { sessionId } = await root.send('Target.attachToTarget', { targetId: targetInfo.targetId, flatten: false })
  const awaitedInput = new Map<string, () => void>()
  const rate = new RateLimit(MESSAGES_A_SECOND)
  const keyOf = ({ id, sessionId }: Message): string => `${sessionId} ${id}`
  const toClient = (message: Message): void => socket.send(JSON.stringify(message))
  const toBrowser = (message: Message): void =>
    void root
      .send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify(message) })
      .catch(() => socket.close())

  function isOthers(info: unknown): boolean {
    const { data: target } = TargetInfo.safeParse(info)
    return target !== undefined && target.type !== 'browser' && target.browserContextId !== contextId
  }

  root.on('Target.receivedMessageFromTarget', ({ message: text }) => {
    const message = Message.parse(JSON.parse(text))
    const { id, method, params, result } = message
    awaitedInput.get(keyOf(message))?.()
    if (id === OUR_ID) return
    if (Array.isArray(result?.targetInfos)) result.targetInfos = result.targetInfos.filter((info) => !isOthers(info))
    if (message.sessionId !== undefined || !isOthers(params?.targetInfo)) return toClient(message)
    if (method === 'Target.attachedToTarget')
      toBrowser({ id: OUR_ID, method: 'Target.detachFromTarget', params: { sessionId: params?.sessionId } })
  })

  function fromClient(message: Message): void {
    const { id, method = '', params } = message
    if (!rate.admits()) {
      const error = { code: -32000, message: `A connection may send at most ${MESSAGES_A_SECOND} messages a second.` }
      return toClient({ id, sessionId: message.sessionId, error })
    }
    if (method === IGNORED || method === 'Browser.close') toClient({ id, sessionId: message.sessionId, result: {} })
    if (method === 'Browser.close') return socket.close()
    if (method === IGNORED) return
    const kind = inputKindOf(message)
    if (kind)
      void ownInput
        .send(kind, () => new Promise<void>((resolve) => awaitedInput.set(keyOf(message), resolve)))
        .then(() => awaitedInput.delete(keyOf(message)))
    toBrowser(TAKES_CONTEXT.test(method) ? { ...message, params: { browserContextId: contextId, ...params } } : message)
  }

  socket.on('message', (frame: Buffer) => {
    if (socket.readyState !== socket.OPEN) return
    const text = frame.toString()
    const excess = excessOfJson(text, CDP_LIMITS)
    if (excess) return socket.close(TOO_BIG, excess)
    try {
      fromClient(Message.parse(JSON.parse(text)))
    } catch {
      socket.close(1007, 'That is not a DevTools message')
    }
  })
  socket.on('close', () => awaitedInput.forEach((resolve) => resolve()))
}
