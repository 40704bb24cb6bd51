import { opensApp } from '#shared/text/app-links'
import type { Paused } from './exchange.ts'

export function redirectsToApp({ responseStatusCode: status = 0, responseHeaders = [] }: Paused): boolean {
  const isRedirect = status >= 300 && status < 400
  return isRedirect && responseHeaders.some(({ name, value }) => name.toLowerCase() === 'location' && opensApp(value))
}
