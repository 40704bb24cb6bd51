import type { Desktop } from '#shared/commands/desktop'
import type { Channel } from '#shared/commands/protocol'

/** Undefined when the page is open in a browser. */
export const { desktop } = window as { desktop?: Desktop }

async function openSocket(): Promise<Channel> {
  const socket = new WebSocket(new URL('./ws', location.href).href.replace(/^http/, 'ws'))
  await new Promise((resolve, reject) => {
    socket.addEventListener('open', resolve)
    socket.addEventListener('close', () => reject(new Error('Wheelhouse did not answer.')))
  })
  return {
    send: (message) => socket.send(JSON.stringify(message)),
    listen(onMessage, onClose) {
      socket.addEventListener('message', ({ data }: MessageEvent<string>) => onMessage(JSON.parse(data)))
      socket.addEventListener('close', onClose)
    },
    close: () => socket.close(),
  }
}

export async function openChannel(): Promise<Channel> {
  return desktop ? desktop.connect() : openSocket()
}
