import { expect, test } from 'vitest'
import { runEngine } from '../../runs/run-engine.ts'
import { changingSite, click, routinesOf, type } from './routine-engine.ts'

const FORM = '<label>Code <input id=code></label><button onclick="report(code.value)">Look up</button>'

test('a field that has come to lose keys that are too quick gets them again, one by one', async () => {
  const { save, replay } = routinesOf(await runEngine())
  const site = await changingSite(FORM)
  await save(site, [type('#code', 'AB-1234'), click('button')], { code: 'AB-1234' })
  site.change(`${FORM}<script>
    let keys = 0
    code.onkeydown = ({ key }) => key.length > 1 || ++keys !== 3</script>`)
  expect(await (await replay({ values: { code: 'CD-5678' } })).ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['CD-5678'])
})

test('a replay that nobody watches pictures only its end, and keeps nothing of a page that it only passes', async () => {
  const running = await runEngine()
  const { save, replay } = routinesOf(running)
  const keys = (key: string) => `<h1>Keys</h1><p>API key: ${key}</p><a href=/form>Go on</a>`
  const site = await changingSite(keys('none yet'), { '/form': FORM })
  await save(site, [click('a'), type('#code', 'AB-1234'), click('button')])
  site.change(keys('sk_live_Zq7markerX4f9Kd82LmPw61Rt'))

  const { run, ending } = await replay()
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(run.journal.events.filter((event) => event.type === 'picture')).toMatchObject([{ step: 3 }])
  expect(await running.written()).not.toContain('Zq7marker')
})
