import { connect } from 'node:net'
import { remark, type Result } from './result.ts'
import type { State } from './state.ts'

/** What a keeper answers with, one JSON object a line. The result comes last. */
export type Reply = { remark: string } | Result

export type Route = '/ping' | '/act' | '/end'

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/**
 * Null when the session's keeper is not there, or has gone before it answered. The request is written by hand because
 * loading `node:http` would slow every `session-act`. With HTTP/1.0, the body comes plain.
 */
export function askKeeper(state: State, route: Route, request = {}, timeoutMs = 0): Promise<Result | null> {
  if (!isRunning(state.pid)) return Promise.resolve(null)
  const body = JSON.stringify(request)
  const head = [
    `POST ${route} HTTP/1.0`,
    'Host: 127.0.0.1',
    `Authorization: Bearer ${state.token}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
  ]
  return new Promise((resolve) => {
    let unread = ''
    let isAccepted: boolean | undefined
    const socket = connect({ host: '127.0.0.1', port: state.control_port, timeout: timeoutMs, noDelay: true })
    function hear(line: string): void {
      isAccepted ??= /^HTTP\/1\.\d 200 /.test(line)
      if (!isAccepted) return void socket.destroy()
      if (!line.startsWith('{')) return
      const reply = JSON.parse(line) as Reply
      if ('remark' in reply) remark(reply.remark)
      else if ('exit' in reply) resolve(reply)
    }
    socket.setEncoding('utf8').on('data', (text: string) => {
      const lines = (unread + text).split('\n')
      unread = lines.pop() ?? ''
      try {
        lines.forEach(hear)
      } catch {
        // Another program has the port now.
        socket.destroy()
      }
    })
    socket.on('timeout', () => socket.destroy())
    socket.on('error', () => {})
    socket.on('close', () => resolve(null))
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`)
  })
}
