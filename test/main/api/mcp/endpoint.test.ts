import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, onTestFinished, test } from 'vitest'
import { openEngine } from '#main/engine'
import { Client } from '#shared/commands/client'
import { testEngine } from '../engine.ts'
import { agent, overHttp, REVISIONS } from './agent.ts'

const SCRIPT = { kind: 'script', code: 'return 1' }

test('the default tools are those of the interface and more, within 4,000 tokens, in both revisions', async () => {
  const { engine } = await testEngine()
  for (const revision of REVISIONS) {
    const { tools } = await agent(overHttp(`${engine.url}/mcp`, engine.token), revision)
    const fixed =
      'open_url exec_code create_scenario run_scenario get_scenario_run wait_for_scenario_run export_scenario import_scenario'
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(fixed.split(' ')))
    expect(tools.filter(({ annotations, outputSchema }) => !annotations || !outputSchema)).toMatchObject([
      { name: 'screenshot' },
    ])
    expect(tools.find(({ name }) => name === 'act')?.description).toContain('select(target,option)')
    expect(countTokens(JSON.stringify({ tools }))).toBeLessThanOrEqual(4000)
  }
})

test('the token from Settings opens /mcp alone, at the same address after a restart, until it is replaced', async () => {
  const { engine, client, host } = await testEngine()
  const { url, token } = await client.call('mcp.setup', {})
  const status = async (to: string, headers = {}) => {
    const all = { authorization: `Bearer ${token}`, connection: 'close', ...headers }
    return (await fetch(to, { method: 'POST', headers: all })).status
  }
  expect(await status(`${engine.url}/api/runs.list`)).toBe(401)
  expect(await status(`${engine.url}/view/${token}/`)).toBe(401)
  expect(await status(url, { authorization: '' })).toBe(401)
  expect(await status(url, { origin: 'http://localhost:1' })).toBe(403)
  expect(await status(`${url}?tools=some`)).toBe(400)

  await engine.close()
  const next = await openEngine(host)
  onTestFinished(() => next.close())
  const { call } = await agent(overHttp(url, token), '2025-11-25')
  expect(await call('list_scenarios')).toMatchObject({ scenarios: [] })
  await new Client(next.connect()).call('mcp.renewToken', {})
  expect(await status(url)).toBe(401)
})

test('a client manages scenarios, steps and environments, but none that a schedule rests on', async () => {
  const { engine, client } = await testEngine()
  const { call } = await agent(overHttp(`${engine.url}/mcp?tools=all`, engine.token))
  const { id } = await call('create_scenario', { name: 'Count', url: 'http://127.0.0.1:1/', steps: [SCRIPT] })
  await call('add_step', { id, order: 0, step: { type: 'click', target: { role: 'button', name: 'Go' } } })
  await call('add_step', { id, step: { kind: 'check', text: 'Done' } })
  await call('update_step', { id, order: 1, step: { ...SCRIPT, code: 'return 2' } })
  await call('delete_step', { id, order: 2 })
  const { steps } = await call('list_steps', { id })
  expect(steps).toMatchObject([
    { order: 0, action: { type: 'click' } },
    { order: 1, code: 'return 2' },
  ])
  await call('update_scenario', { id, name: 'Counted', steps })
  expect(await call('get_scenario', { id: 'counted' })).toMatchObject({ id, steps })
  expect((await client.call('routines.get', { routine: id })).versions[0]?.note).toBe('Edited by Coder')
  await expect(call('get_step', { id, order: 2 })).rejects.toThrow('from 0 to 1')
  await expect(call('add_step', { id, step: { kind: 'scripts' } })).rejects.toThrow('A step is one of')
  const aimless = { kind: 'extract', as: 'list', format: 'text', selector: 'ul' }
  await expect(call('add_step', { id, step: aimless })).rejects.toThrow('has no "selector"')
  await expect(call('create_scenario', { name: 'Lost', steps })).rejects.toThrow('Give url')

  const staging = { name: 'Staging', urls: { app: 'http://127.0.0.1:2' } }
  await call('save_environment', staging)
  expect(await call('get_environment', { name: 'staging' })).toEqual(staging)
  const schedule = await client.call('schedules.add', { routine: id, when: '0 0 29 2 *', environment: 'staging' })
  for (const [tool, input] of Object.entries({
    update_scenario: { id, steps: [SCRIPT] },
    add_step: { id, step: SCRIPT },
    delete_scenario: { id: 'Counted' },
    save_environment: staging,
    delete_environment: { name: 'STAGING' },
  }))
    await expect(call(tool, input)).rejects.toThrow('only the operator can change it')

  await client.call('schedules.remove', { scheduleId: schedule.id })
  await call('delete_scenario', { id })
  await call('delete_environment', { name: 'Staging' })
  expect(await call('list_scenarios')).toEqual({ scenarios: [], environments: [] })
})
