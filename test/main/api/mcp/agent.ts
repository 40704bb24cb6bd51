import {
  type CallToolRequestOptions,
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client'
import { expect, onTestFinished } from 'vitest'

export const REVISIONS = ['2025-11-25', '2026-07-28'] as const
type Revision = (typeof REVISIONS)[number]

/** The fields that the tests take out of results. */
interface Told extends Record<string, unknown> {
  id: string
  runId: string
  browser: string
  observation: string
}

export function overHttp(url: string, token: string) {
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  })
}

/** The official client. It checks each result against the tool's output schema. */
export async function agent(transport: Transport, revision: Revision = '2026-07-28', name = 'Coder') {
  const mode = revision === '2025-11-25' ? 'legacy' : { pin: revision }
  const client = new Client({ name, version: '1' }, { versionNegotiation: { mode } })
  onTestFinished(() => client.close())
  await client.connect(transport)
  expect(client.getNegotiatedProtocolVersion()).toBe(revision)
  const { tools } = await client.listTools()
  const heard: string[] = []

  /** Rejects with the text of an error. */
  async function call(tool: string, input: Record<string, unknown> = {}, options?: CallToolRequestOptions) {
    const { content, structuredContent, isError } = await client.callTool({ name: tool, arguments: input }, options)
    const text = content[0]?.type === 'text' ? content[0].text : ''
    heard.push(text)
    if (isError) throw new Error(text)
    expect(JSON.parse(text)).toEqual(structuredContent)
    return structuredContent as Told
  }

  async function run(input: Record<string, unknown>) {
    const { runId } = await call('run_scenario', input)
    return call('wait_for_scenario_run', { runId })
  }

  return { client, tools, call, run, heard }
}
