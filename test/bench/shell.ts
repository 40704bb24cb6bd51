import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { findBrowser } from '#main/browser/launch/find-browser'
import { interleave, timed } from './measure.ts'
import type { Wheelhouse } from './wheelhouse.ts'

const CLICK = { type: 'click', selector: '[onclick]' }
/** As `session-act` asks for by default. */
const SELECTOR_MS = 3000

export const SHELL_PARTS: Record<string, string> = {
  node: '`node -e 0`',
  step: 'The step alone: click and observe, over an open connection',
  act: '`session-act do`: click and observe',
  peerClick: '`agent-browser click`',
  peerBoth: '`agent-browser click`, then `snapshot`',
}

/** Output goes down a pipe, as it does to an agent. */
async function command(program: string, args: string[], env: NodeJS.ProcessEnv) {
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'ignore'] })
  let output = ''
  child.stdout.on('data', (text) => (output += text))
  const [code] = await once(child, 'exit')
  if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}: ${output}`)
}

/** Whole processes, from being spawned until they have exited. */
export async function measureShell({ home, client }: Wheelhouse, url: string) {
  const env = {
    ...process.env,
    WHEELHOUSE_HOME: home,
    WHEELHOUSE_VAULT_KEY: undefined,
    SEE_ACT_SESSION_DIR: join(home, 'sessions'),
    AGENT_BROWSER_SESSION: `bench-${process.pid}`,
    AGENT_BROWSER_EXECUTABLE_PATH: await findBrowser(),
  }
  const node = (...args: string[]) => command(process.execPath, args, env)
  const ours = (name: string, ...args: string[]) => node('out/main/cli.cjs', name, '--name', 'bench', ...args)
  const program = process.env.BENCH_AGENT_BROWSER
  const peer = program && ((...args: string[]) => command(program, args, env))

  const { runId } = await client.call('sessions.open', { url, approve: 'all', client: { name: 'Bench' } })
  await ours('session-start', '--url', url)
  try {
    if (peer) await peer('open', url)
    return await interleave({
      node: () => timed(() => node('-e', '0')),
      step: () => timed(() => client.call('sessions.act', { runId, action: CLICK, selectorMs: SELECTOR_MS })),
      act: () => timed(() => ours('session-act', '--attempt', '1', 'do', JSON.stringify(CLICK))),
      ...(peer && {
        peerClick: () => timed(() => peer('click', CLICK.selector)),
        peerBoth: () => timed(() => peer('click', CLICK.selector).then(() => peer('snapshot'))),
      }),
    })
  } finally {
    await Promise.all([ours('session-end'), client.call('sessions.close', { runId }), peer && peer('close')])
  }
}
