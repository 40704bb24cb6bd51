import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, listed, operate, serveAgent, setUpModel, toolCall } from './operator.ts'

needsElectron()

const ARABIC = 'ادفع فاتورة شركة النور (رقم 2044) قبل نهاية الشهر!'
const LONG = `Pay the invoice ${'Donaudampfschifffahrtsgesellschaft'.repeat(2)}`

const PAGES = {
  '/': `<title>${ARABIC}</title><form action="/pay" method="post"><label>Payee <input id="payee" name="payee"></label>
    <button id="pay">Pay now</button></form><script>addEventListener('keydown', (e) => e.ctrlKey && e.key === 'k' && report('Ctrl+K'))</script>`,
  '/pay': '<h1>Paid</h1>',
  '/login': `<button>Help</button> <button>News</button> <button>About</button>
    <form action="/pay" method="post"><label>User <input name="user"></label>
    <label>Password <input name="password" type="password"></label><button>Sign in</button></form>`,
}

const DECISIONS = [
  {
    plan: [ARABIC, LONG],
    actions: [{ type: 'type', selector: '#payee', text: 'شركة النور' }],
  },
  { actions: [{ type: 'ask_person', reason: `${ARABIC} ${ARABIC}` }] },
  { at: 2, rows: [{ payee: ARABIC, note: LONG, empty: '' }], actions: [{ type: 'click', selector: '#pay' }] },
  { actions: [{ type: 'complete' }] },
]

test('the commands lead through every screen, where axe finds nothing serious', async () => {
  const site = await serveSite(PAGES)
  const { model } = await serveAgent((index) => toolCall('act', DECISIONS[index]!))
  const { app, page } = await openWindow(await temporaryFolder(), { WHEELHOUSE_VAULT_KEY: 'correct horse battery' })
  const { button, sees, standing, address } = operate(page)
  const dialog = page.locator('[aria-modal=true]')
  const tab = (name: string) => page.getByRole('tab', { name }).press('Enter')
  const focused = (selector: string) => page.locator(`${selector}:focus`).waitFor()
  const choose = (name: string, text: string) =>
    page.locator('main input[type=file]').setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(text) })
  const fromMenu = (id: string) =>
    app.evaluate(({ Menu }, id) => void Menu.getApplicationMenu()!.getMenuItemById(id)!.click(), id)
  const inMenu = (id: string) =>
    app.evaluate(({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.enabled, id)
  async function press(...keys: string[]) {
    for (const key of keys) await page.keyboard.press(key.replace('Mod', 'ControlOrMeta'))
  }
  async function fromPalette(words: string) {
    await press('Mod+k')
    await dialog.getByRole('combobox').fill(words)
    await page.getByRole('option', { name: words, selected: true }).press('Enter')
  }
  async function auditDialog(state: string, opener?: string) {
    if (opener) await button(opener).press('Enter')
    await dialog.waitFor()
    await audit(state)
    await press('Escape')
    await dialog.waitFor({ state: 'detached' })
  }

  await page.getByLabel('Goal').waitFor()
  const audit = await auditor(page)
  await audit('first start')
  await fromMenu('shortcuts')
  await auditDialog('shortcuts')
  expect(await inMenu('stop')).toBe(false)
  await press('Mod+Shift+d')
  await sees('“Take control” is not possible here')
  await press('Mod+Shift+r')
  await sees('No routines yet')
  await focused('h1')
  await audit('no routines')
  await tab('Environments')
  await auditDialog('environment', 'Add environment')
  await press('Mod+,')
  await button('Check everything').waitFor()
  await press('Mod+Shift+r')
  await page.getByRole('heading', { name: 'Routines', exact: true }).waitFor()
  await fromPalette('Check everything')
  await page.getByRole('dialog', { name: 'What the check found' }).waitFor()
  await auditDialog('doctor')
  await setUpModel(page, model)
  await page.getByText('Coding agents and workers').press('Enter')
  await button('Replace token…').waitFor()
  await audit('settings')
  await auditDialog('server', 'Connect…')

  await press('Mod+Shift+k')
  await button('Add account').press('Enter')
  await page.getByLabel('Name', { exact: true }).fill('Billing')
  await press('Mod+n', 'Enter')
  await sees('Name the site that it belongs to')
  await audit('account')
  await page.getByLabel('Sites').fill(site.url)
  await page.getByLabel('Username', { exact: true }).fill('a')
  await page.getByLabel('Password').fill('otter-paddles-42')
  await press('Enter')
  await button('Change Billing').waitFor()
  await audit('vault')
  await choose(
    'passwords.csv',
    `name,url,username,password\n${ARABIC},https://a.example,${LONG},x\nB,https://b.example,,`,
  )
  await auditDialog('import')

  await press('Mod+n')
  await page.getByLabel('Goal').fill(`${ARABIC}\n${`${LONG} `.repeat(3)}`)
  await page.getByLabel('Start address').fill(site.url)
  await sees('the agent can sign in as')
  await page.getByText('Options', { exact: true }).click()
  await page.getByLabel('Allowed sites').waitFor()
  await audit('goal')
  await page.getByLabel('Start address').press('Enter')
  await page.getByRole('progressbar').waitFor()
  await standing('The agent needs you')
  await audit('needs you')
  await expect.poll(() => inMenu('stop')).toBe(true)

  await press('Mod+Shift+d')
  await page.locator('[aria-live=assertive]').getByText('You are driving').waitFor()
  await focused('[aria-label^="Keyboard for the page"]')
  await press('Control+k')
  await expect.poll(() => site.reports).toEqual(['Ctrl+K'])
  expect(await dialog.count()).toBe(0)
  await button('New tab').press('Enter')
  await button('Close tab 2').waitFor()
  await audit('takeover')
  await button('Close tab 2').press('Enter')
  await expect.poll(address).toBe(site.url)
  await press('F6', 'Shift+F6')
  await focused('[aria-label^="Keyboard for the page"]')
  await press('F6', 'Mod+k')
  await auditDialog('palette')
  await focused('[aria-label^="Note for"]')
  await press('Mod+Shift+h')
  await standing('The agent needs your approval')
  await focused('footer')
  await press('F6', 'F6')
  await focused('[aria-label="May the agent do this?"]')
  await audit('approval')
  await button('Approve').click()
  await standing('Done')
  await audit('result')
  await auditDialog('table', 'Open result as a large table')
  await auditDialog('confirmation', 'Delete')

  await press('Mod+Shift+s')
  await page.getByLabel('Name', { exact: true }).fill(LONG)
  await page.getByLabel('End with the text of the last page').check()
  await audit('save')
  await press('Enter')
  await sees('Read the text of the page')
  await button('Edit step 1').waitFor()
  await audit('routine')
  await auditDialog('step', 'Edit step 1')
  await auditDialog('parameter', 'Add an input')
  await tab('Versions')
  await auditDialog('version', 'View version 1')
  await tab('Triggers')
  await auditDialog('trigger', 'Add trigger')
  await tab('Batches')
  await choose('rows.csv', `payee,other\n${ARABIC},1\n,2\n`)
  await sees('Run 1 row, skip 1')
  await audit('batch plan')
  await button('Run 1 row, skip 1').press('Enter')
  await page.locator('[aria-live=polite]').getByText(`A run needs you: ${LONG}`).waitFor()
  await audit('batch')
  await press('Mod+j')
  await standing('The run needs you')
  await fromPalette('Stop the run')
  await standing('Stopped')
  await fromPalette('Run “Pay the invoice')
  await page.getByLabel('payee').waitFor()
  await auditDialog('replay')

  await fromPalette('Record a routine')
  await page.getByLabel('Start address').fill(`${site.url}login`)
  await audit('record')
  await press('Enter')
  await focused('[aria-label^="Keyboard for the page"]')
  await press('Tab', 'Enter', 'Tab', 'Enter', 'Tab', 'Enter', 'Tab', 'a', 'Tab', 'x', 'Enter')
  await expect.poll(address).toMatch(/pay$/)
  await sees('6 steps')
  await audit('recording')
  await fromMenu('finishRecording')
  await tab('Pictures')
  await button('Recorded step 1:').press('Enter')
  await press('Shift+ArrowDown', 'Shift+ArrowDown', 'Delete')
  await button('Put 3 steps back').waitFor()
  await audit('review')
  await tab('Steps')
  await sees('As “Billing”')
  await sees('Type the account’s username into')
  expect(await button('Edit step 2').count()).toBe(0)
  await audit('draft')
  await auditDialog('improve', 'Let the model improve it')
  await page.getByLabel('Name of the routine').fill(ARABIC)
  await press('Enter')
  await button('Run…').waitFor()
  await link(page, 'Routines').press('Enter')
  await button(`Run ${ARABIC}`).waitFor()
  await audit('routines')
  await listed(page, 'Recent').getByText('Recorded').click()
  await sees('This recording is closed')
  await button('Delete').waitFor()
  expect(await page.getByText(/No picture|Review the recording/).count()).toBe(0)
  await audit('closed recording')
  await press('Mod+k')
  await dialog.getByRole('combobox').fill('invoice Donau')
  await page.getByRole('option', { name: 'Search History' }).click()
  await sees('2 matching runs')
  await audit('history')
})
