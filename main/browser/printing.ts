import type { BrowserContext, Page, Route } from 'playwright-core'
import type { BrowserPool } from './launch/pool.ts'

/** How long a printout's pictures and styles may take to come. */
const LOADING_MS = 20_000
const PARTS = new Set(['stylesheet', 'image', 'font'])
/** It is answered before it leaves. It is not secure, so that the copy may have parts that are not. */
const COPY_URL = 'http://printout.invalid/'

/** The regions that use Letter paper. Elsewhere it is A4. */
const LETTER = /-(US|CA|MX|PH|CL|CO)\b/

export const nameOfPrintout = (title: string): string => `${title.trim() || 'Page'}.pdf`

/** As the page would print: with its own paper size and margins, if it has any. */
export function pdfOfPage(page: Page): Promise<Buffer> {
  const format = LETTER.test(new Intl.DateTimeFormat().resolvedOptions().locale) ? 'Letter' : 'A4'
  const margin = { top: '1cm', right: '1cm', bottom: '1cm', left: '1cm' }
  return page.pdf({ format, margin, printBackground: true, preferCSSPageSize: true })
}

interface Printout {
  /** The copy that in-page/observe/printout.ts has made. */
  html: string
  /** Its pictures and styles are fetched with these cookies, and only from where the run may go. */
  context: BrowserContext
  isBlocked(url: string): boolean
}

/** Prints the copy in a hidden page of its own, where no script runs and nothing can be sent. */
export async function pdfOfPrintout(pool: BrowserPool, printout: Printout): Promise<Buffer> {
  async function answer(route: Route): Promise<void> {
    const request = route.request()
    if (request.url() === COPY_URL) {
      const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': "script-src 'none'" }
      return route.fulfill({ headers, body: printout.html })
    }
    if (!PARTS.has(request.resourceType())) return route.abort()
    // Redirects are followed by hand, so that each address is checked.
    for (let url = request.url(), hops = 0; hops < 5 && !printout.isBlocked(url); hops++) {
      const response = await printout.context.request.get(url, { maxRedirects: 0, timeout: LOADING_MS / 2 })
      const { location, 'content-type': contentType } = response.headers()
      const body = await response.body().finally(() => response.dispose())
      if (!location) return route.fulfill({ status: response.status(), contentType, body })
      url = new URL(location, url).href
    }
    return route.abort()
  }

  const lease = await pool.lease({ kind: 'hidden' })
  try {
    await lease.page.route('**/*', (route) => answer(route).catch(() => route.abort().catch(() => {})))
    await lease.page.goto(COPY_URL, { timeout: LOADING_MS })
    return await pdfOfPage(lease.page)
  } finally {
    await lease.release()
  }
}
