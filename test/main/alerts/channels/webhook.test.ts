import type { ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { webhookChannel } from '#main/alerts/channels/webhook'
import { formatFor, type WebhookFormat } from '#shared/model/alerts/webhook'
import { freePort } from '#test/support/free-port'
import { serveSite } from '#test/support/site'
import { exampleAlert } from './example-alert.ts'

const PAGE = '# *Pay* @everyone <!channel> & [here](https://evil.example) :tada: {{DATE(2026-01-01T00:00:00Z)}}'

const send = (url: string, format: WebhookFormat, alert = exampleAlert(), signal = new AbortController().signal) =>
  webhookChannel.send({ id: 'id', name: 'team', kind: 'webhook', url, format }, alert, signal)

async function serveHook(answer = (response: ServerResponse): unknown => response.end('ok')) {
  const posts: { url?: string; authorization?: string; agent?: string; body: unknown }[] = []
  const { origin, reports } = await serveSite({
    '/s3cret': async (request, response) => {
      const { authorization, 'user-agent': agent } = request.headers
      posts.push({ url: request.url, authorization, agent, body: await json(request) })
      answer(response)
    },
  })
  return { url: `${origin}/s3cret`, posts, reports }
}

async function bodyFor(format: WebhookFormat, text: string) {
  const { url, posts } = await serveHook()
  await send(url, format, exampleAlert({ title: text, text }))
  return Object(posts[0]?.body)
}

test('a program gets the texts as they are, and may ask for a password', async () => {
  const { url, posts } = await serveHook()
  await send(url.replace('//', '//ana:p%40ss@'), 'json', exampleAlert({ text: PAGE }))
  const body = { event: 'failed', runId: null, routine: 'invoices', text: `“invoices” failed\n${PAGE}` }
  expect(posts).toMatchObject([{ authorization: `Basic ${btoa('ana:p@ss')}`, body }])
})

test('in a chat, what a page says stays text', async () => {
  const [slack, teams, discord] = await Promise.all(
    (['slack', 'teams', 'discord'] as const).map((to) => bodyFor(to, PAGE)),
  )
  for (const body of [slack, teams, discord])
    expect(JSON.stringify(body)).not.toMatch(/@everyone|<!channel|evil\.example|\]\(|:tada:/)
  expect(slack).toMatchObject({ mrkdwn: false, unfurl_links: false })
  expect(slack.blocks[1].text).toMatchObject({ type: 'plain_text', text: expect.stringContaining('&gt; &amp;') })
  expect(teams.attachments[0].content.body[1].inlines).toEqual([
    { type: 'TextRun', text: expect.stringMatching(/^# \*Pay\*.*\{\u200B\{DATE/) },
  ])
  expect(discord).toMatchObject({ allowed_mentions: { parse: [] }, flags: 4 })
  expect(discord.content).toContain('**\n\\# \\*Pay\\*')
})

test.each(['&*"', '語\n'])('a long text of %j keeps within each limit', async (piece) => {
  const text = piece.repeat(3000)
  const [header, section] = (await bodyFor('slack', text)).blocks
  expect(header.text.text.length).toBeLessThanOrEqual(150)
  expect(section.text.text.length).toBeLessThanOrEqual(3000)
  expect((await bodyFor('discord', text)).content.length).toBeLessThanOrEqual(2000)
  expect(JSON.stringify(await bodyFor('teams', text)).length * 2).toBeLessThan(28_000)
})

test.each([
  ['slack', 404, 'no_service', 'not_taken', 'copy its address again'],
  ['slack', 410, 'channel_is_archived', 'not_taken', 'another channel'],
  ['discord', 404, '{"message": "Unknown Webhook", "code": 10015}', 'not_taken', 'was deleted'],
  ['teams', 400, '{"error":{"code":"WorkflowTriggerIsNotEnabled"}}', 'not_taken', 'Turn it on'],
  ['json', 400, 'Cannot POST /s3cret', 'refused', 'Check the address'],
  ['json', 307, '', 'not_taken', 'final address'],
  ['json', 503, '', 'not_taken', 'out of order'],
  ['json', 504, '', 'unknown', 'may have arrived'],
] as const)('%s answering %i %s is %s', async (format, status, reply, outcome, advice) => {
  const hook = await serveHook((response) => response.writeHead(status, { location: '/report' }).end(reply))
  const failure = await send(hook.url, format).catch((error) => error)
  expect(failure).toMatchObject({ outcome, message: expect.stringContaining(advice) })
  expect(failure.message).not.toContain('s3cret')
  expect(hook.reports).toEqual([])
})

test('waits as long as a service asks', async () => {
  const { url, posts } = await serveHook((response) => response.writeHead(429, { 'retry-after': '1.5' }).end())
  await expect(send(`${url}?thread_id=7`, 'discord')).rejects.toMatchObject({
    outcome: 'not_taken',
    retryAfterMs: 1500,
  })
  expect(posts).toMatchObject([
    { url: '/s3cret?thread_id=7&wait=true', agent: expect.stringMatching(/^DiscordBot \(.+, [\d.]+\)$/) },
  ])
})

test('only what surely did not arrive may be sent again', async () => {
  const failure = (outcome: string, advice: string) => ({ outcome, message: expect.stringContaining(advice) })
  const dropping = await serveHook((response) => response.destroy())
  await expect(send(dropping.url, 'json')).rejects.toMatchObject(failure('unknown', 'no answer'))
  const limit = new AbortController()
  const silent = await serveHook(() => limit.abort())
  await expect(send(silent.url, 'json', exampleAlert(), limit.signal)).rejects.toMatchObject({ outcome: 'unknown' })
  await expect(send(silent.url.replace('http', 'https'), 'json')).rejects.toMatchObject(failure('not_taken', 'encrypt'))
  await expect(send(`http://127.0.0.1:${await freePort()}/`, 'json')).rejects.toMatchObject(
    failure('not_taken', 'port'),
  )
})

test('knows a service by its host', () => {
  const hosts = ['hooks.slack.com', 'ptb.discord.com', 'prod-1.westus.logic.azure.com:443', 'notdiscord.com']
  expect(hosts.map(formatFor)).toEqual(['slack', 'discord', 'teams', 'json'])
  expect(formatFor('a.environment.api.gov.powerplatform.microsoft.us')).toBe('teams')
})
