import type { Page } from 'playwright-core'
import type { Site } from '../../sites/site.ts'

export interface ByHand {
  task: string
  /** The task's value that is another in each round, so that one instance serves them all. */
  varies: string
  /** The same steps as the task's, up to the page that shows that it is done. */
  script(page: Page, site: Site, value: string): Promise<void>
}

export const BY_HAND: ByHand[] = [
  {
    task: 'django-1',
    varies: 'Porto',
    async script(page, { url, username, password }, city) {
      await page.goto(url)
      await page.getByLabel('Username').fill(username)
      await page.getByLabel('Password').fill(password)
      await page.getByLabel('Password').press('Enter')
      await page.getByRole('link', { name: 'Customers' }).click()
      await page.getByRole('textbox', { name: 'Search' }).fill('Hana')
      await page.getByRole('button', { name: 'Search' }).click()
      await page.getByRole('link', { name: 'Hana Ito' }).click()
      await page.getByLabel('City').fill(city)
      await page.getByRole('button', { name: 'Save', exact: true }).click()
      await page.getByText('was changed successfully').waitFor()
    },
  },
  {
    task: 'dokuwiki-1',
    varies: '4250',
    async script(page, { url, username, password }, extension) {
      await page.goto(url)
      await page.getByLabel('Username').fill(username)
      await page.getByLabel('Password').fill(password)
      await page.getByRole('button', { name: 'Log In' }).click()
      await page.getByRole('main').getByRole('link', { name: 'office' }).click()
      await page.getByTitle('Front desk').click()
      await page.locator('#wiki__text').fill(`===== Front desk =====\nCall extension ${extension}.`)
      await page.getByRole('button', { name: 'Preview' }).click()
      await page.getByRole('heading', { name: 'Preview' }).waitFor()
      await page.getByLabel('Edit summary').fill('New extension')
      await page.getByRole('button', { name: 'Save' }).click()
      await page.getByRole('heading', { name: 'Hours' }).waitFor()
    },
  },
  {
    task: 'gitea-1',
    varies: 'Logo is blurry',
    async script(page, { url, username, password }, title) {
      await page.goto(url)
      await page.getByLabel('Username or Email Address').fill(username)
      await page.getByLabel('Password').fill(password)
      await page.getByRole('button', { name: 'Sign In', exact: true }).click()
      await page.goto(new URL('/harbor/storefront', url).href)
      await page.getByRole('link', { name: /Issues \d/ }).click()
      await page.getByRole('link', { name: 'New Issue' }).click()
      await page.getByPlaceholder('Title').fill(title)
      await page.getByRole('combobox').filter({ hasText: 'Clear labels' }).click()
      await page.getByRole('listbox').getByRole('link', { name: 'bug' }).click()
      await page.getByPlaceholder('Title').click()
      await page.getByRole('button', { name: 'Create Issue' }).click()
      await page.getByRole('heading', { name: title }).waitFor()
    },
  },
]
