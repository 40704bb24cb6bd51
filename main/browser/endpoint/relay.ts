import type { Browser } from 'playwright-core'
import type { WebSocket } from 'ws'
import { RateLimit } from '#main/base/loopback/rate-limit'
import { TOO_BIG } from '#main/base/loopback/sockets'
import { excessOfJson, type JsonLimits } from '#shared/commands/json-limits'
import type { InputKind } from '../input/own-input.ts'
import { OWN_ANSWERS } from './commands.ts'
import { Message, Scope, type ScopeOptions } from './scope.ts'

const OUR_ID = -1

// Higher than the engine's own limits: Playwright nests each level of an argument three deep, and sends many messages.
const CDP_LIMITS: JsonLimits = { depth: 300, values: 1_000_000 }
const MESSAGES_A_SECOND = 5000

function inputKindOf({ method = '', params }: Message): InputKind | undefined {
  if (method === 'Input.dispatchKeyEvent') return 'key'
  if (method !== 'Input.dispatchMouseEvent') return undefined
  return params?.type === 'mouseWheel' ? 'wheel' : 'pointer'
}

/**
 * Carries one client's DevTools messages to the browser and back, through the pipe that we already have, so that the
 * browser needs no open port. Only what is within the run's scope passes, either way.
 */
export async function relay(socket: WebSocket, browser: Browser, options: ScopeOptions): Promise<void> {
  const scope = new Scope(options)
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

  root.on('Target.receivedMessageFromTarget', ({ message: text }) => {
    const message = Message.parse(JSON.parse(text))
    const { id, method, params } = message
    awaitedInput.get(keyOf(message))?.()
    if (id === OUR_ID) return
    if (scope.mayForward(message)) return toClient(message)
    if (method !== 'Target.attachedToTarget') return
    // Another run's new tab or worker must not be left waiting for this client.
    const foreignSessionId = String(params?.sessionId)
    toBrowser({ id: OUR_ID, sessionId: foreignSessionId, method: 'Runtime.runIfWaitingForDebugger' })
    toBrowser({
      id: OUR_ID,
      sessionId: message.sessionId,
      method: 'Target.detachFromTarget',
      params: { sessionId: foreignSessionId },
    })
  })

  function fromClient(message: Message): void {
    const { id, method = '' } = message
    const answer = (outcome: object): void => toClient({ id, sessionId: message.sessionId, ...outcome })
    const refuse = (reason: string): void => answer({ error: { code: -32000, message: reason } })
    if (!rate.admits()) return refuse(`A connection may send at most ${MESSAGES_A_SECOND} messages a second.`)
    if (method === 'Browser.close') {
      answer({ result: {} })
      return socket.close()
    }
    if (OWN_ANSWERS.has(method)) return answer({ result: OWN_ANSWERS.get(method) })
    const admitted = scope.admit(message)
    if (typeof admitted === 'string') return refuse(admitted)
    const kind = inputKindOf(message)
    if (kind)
      void options.workspace.ownInput
        .send(kind, () => new Promise<void>((resolve) => awaitedInput.set(keyOf(message), resolve)))
        .then(() => awaitedInput.delete(keyOf(message)))
    toBrowser(admitted)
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
