import { expect, test } from 'vitest'
import { inTurn, runEngine } from '../runs/run-engine.ts'
import { click, serveShop } from './shop.ts'

test('the browser does not send a write again by itself when a kept-alive connection drops', async () => {
  const { startOn } = await runEngine()
  const images = [1, 2, 3].map((number) => `<img src=/missing${number}>`).join('')
  const shop = await serveShop(`${images}<form method=post action=/save><button>Save</button></form>`)
  shop.answer = (response) => response.destroy()
  const { ending, changes } = await startOn(shop, inTurn(click()), { approve: 'all' })
  expect(await ending()).toMatchObject({ status: 'failed' })
  expect(changes()).toMatchObject([{ outcome: 'unknown', status: null }])
  expect(shop.received).toHaveLength(1)
})
