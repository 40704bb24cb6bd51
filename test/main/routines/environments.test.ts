import { expect, test } from 'vitest'
import { Environments } from '#main/routines/environments'
import { actionSteps } from '#main/routines/rewrite'
import type { Procedure } from '#shared/model/routines'
import { sealedValues } from '#test/support/sealed-values'
import { temporaryFolder } from '#test/support/temporary-folder'
import { goTo, procedureOf } from './procedures.ts'

const LIVE = { shop: 'https://shop.example', mail: 'https://mail.example' }
const STAGING = { shop: 'https://staging.example/shop/', mail: 'https://staging.example/mail' }

const visiting = (url: string, ...others: string[]) => procedureOf(others.map(goTo), { url })
const addressesOf = ({ url, steps }: Procedure) => [url, ...actionSteps(steps).map(({ action }) => action.url)]

async function openWith(all: Record<string, Record<string, string>>) {
  const folder = await temporaryFolder()
  const environments = await Environments.open(folder, await sealedValues())
  for (const [name, urls] of Object.entries(all)) await environments.save({ name, urls })
  const locate = (procedure: Procedure, environment: string | null, url?: string) =>
    addressesOf(environments.locate(procedure, { environment, url }))
  return { folder, environments, locate }
}

test('environments are kept by name in any letter case, and a bad one changes nothing', async () => {
  const { folder, environments } = await openWith({ staging: STAGING, live: LIVE, old: LIVE })
  await environments.save({ name: 'Staging', urls: { shop: 'localhost:3000' } })
  await environments.delete('OLD')
  const save = (urls: Record<string, string>) => environments.save({ name: 'live', urls })
  await expect(save({})).rejects.toThrow('at least one address')
  await expect(save({ shop: 'javascript:alert(1)' })).rejects.toThrow('shop: Enter a web address')
  await expect(save({ shop: LIVE.shop, SHOP: LIVE.shop })).rejects.toThrow('the same key')
  await expect(environments.delete('old')).rejects.toThrow('Choose one of "live", "Staging"')
  expect((await Environments.open(folder, await sealedValues())).list()).toEqual([
    { name: 'live', urls: LIVE },
    { name: 'Staging', urls: { shop: 'http://localhost:3000' } },
  ])
})

test('addresses move to their counterparts and back, and those of other sites stay', async () => {
  const { locate } = await openWith({ live: LIVE, staging: STAGING })
  const others = ['https://shop.example.org/', '/help']
  const live = ['https://shop.example/orders?q={{q}}', 'https://mail.example/inbox', ...others] as const
  const staging = [`${STAGING.shop}orders?q={{q}}`, `${STAGING.mail}/inbox`, ...others] as const
  expect(locate(visiting(...live), 'staging')).toEqual(staging)
  expect(locate(visiting(...staging), 'live')).toEqual(live)
  expect(locate(visiting(...live), 'live')).toEqual(live)
  expect(locate(visiting(...live), null)).toEqual(live)
})

test('the only address of an environment stands for the start site', async () => {
  const { locate } = await openWith({ local: { app: 'localhost:3000' } })
  expect(locate(visiting('https://shop.example/a', 'https://shop.example/b'), 'local')).toEqual([
    'http://localhost:3000/a',
    'http://localhost:3000/b',
  ])
})

test('a routine is refused rather than run partly in the wrong environment', async () => {
  const { locate } = await openWith({ live: LIVE, partial: { shop: STAGING.shop } })
  expect(() => locate(visiting(LIVE.shop, LIVE.mail), 'partial')).toThrow('Give "partial" an address for "mail" too')
  expect(() => locate(visiting('https://unknown.example'), 'live')).toThrow('starts at https://unknown.example')
})

test('{{env.KEY}} takes its address from the chosen environment', async () => {
  const { locate } = await openWith({ staging: STAGING })
  expect(locate(visiting('{{env.Shop}}/orders'), 'staging')).toEqual(['https://staging.example/shop/orders'])
  expect(() => locate(visiting('{{env.shop}}'), null)).toThrow('Choose an environment')
  expect(() => locate(visiting('{{env.wiki}}'), 'staging')).toThrow('has no such address')
})

test('another start page takes the addresses of its site with it', async () => {
  const { locate } = await openWith({})
  expect(locate(visiting(`${LIVE.shop}/a`, `${LIVE.shop}/b`, LIVE.mail), null, 'http://localhost:1/c')).toEqual([
    'http://localhost:1/c',
    'http://localhost:1/b',
    LIVE.mail,
  ])
})
