import { expect, test } from 'vitest'
import { writesOf } from '#shared/model/runs/events'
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

test('a row is looked for on the other pages of a list that comes late', async () => {
  const { save, replay } = routinesOf(await runEngine())
  const list = (...names: string[]) =>
    `<table><tr><th>Name<th>Action${names.map((name) => `<tr><td>${name}<td><button onclick=report(this.id) id=${name}>Open</button>`).join('')}</table>`
  const site = await changingSite(list('Acme', 'Borealis'), { '/page/2': list('Acme', 'Echo') })
  await save(site, [click('#Acme')])
  const late = JSON.stringify(`${list('Cobalt', 'Delta')}<a href=/page/2>Next</a>`)
  site.change(
    `<main></main><script>setTimeout(() => (document.querySelector('main').innerHTML = ${late}), 700)</script>`,
  )
  expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['Acme'])
})

test('a request that nothing accounts for once its page is left, and that was not taught, is neither sent nor asked about', async () => {
  const { save, replay } = routinesOf(await runEngine())
  let next = '<button>Look up</button>'
  const site = await changingSite('<label>Code <input id=code></label><a href=/next>Go on</a>', {
    '/next': (_, response) => response.setHeader('content-type', 'text/html').end(next),
    '/late.js': (_, response) =>
      response
        .setHeader('content-type', 'text/javascript')
        .end(`fetch('/report', { method: 'POST', body: 'q=AB-1234' }).catch(() => {}).then(() => postMessage(0))`),
  })
  await save(site, [type('#code', 'AB-1234'), click('a'), click('button')])
  // A worker announces no request, just as a page that is going cannot.
  next = `<script>new Worker('/late.js').onmessage = () => (document.body.innerHTML = '${next}')</script><body>`
  const { run, ending } = await replay({ approve: 'ask' })
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(writesOf(run.journal.events)).toMatchObject([{ outcome: 'not_sent' }])
  expect(site.reports).toEqual([])
})
