import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocketServer } from 'ws'
import { socketChannel } from '#main/base/loopback/sockets'
import { ServerApi } from '#main/fleet/client/server-api'

test('a message that comes along with the handshake is not lost', async () => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  onTestFinished(() => server.close())
  server.on('connection', (socket) => {
    socket.send('"first"')
    socket.close()
  })
  await once(server, 'listening')
  const api = new ServerApi(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, 'token')
  const channel = socketChannel(await api.openSocket('/'))
  const heard: unknown[] = []
  await new Promise<void>((resolve) => channel.listen((message) => heard.push(message), resolve))
  expect(heard).toEqual(['first'])
})
