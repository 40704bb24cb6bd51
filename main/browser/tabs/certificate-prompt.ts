/**
 * When a site asks for a client certificate and the system has one, the browser asks which to use, and tells DevTools
 * nothing. The signs are a secure page that does not come, and an old page that no longer gets input.
 */

import { setTimeout as delay } from 'node:timers/promises'
import type { Request } from 'playwright-core'
import { originOf } from '#shared/text/address'
import type { Tab } from './tab.ts'

const SLOW_MS = 3000
const HEARING_MS = 2000

export async function noticeCertificatePrompt(tab: Tab, request: Request): Promise<void> {
  const url = request.url()
  if (!request.isNavigationRequest() || request.method() !== 'GET' || !url.startsWith('https:')) return
  const isWaiting = (): boolean => tab.traffic.destination === url && !tab.prompts.isBlocking
  const inputs = (): number => tab.documents.all.reduce((sum, document) => sum + document.inputs, 0)
  await delay(SLOW_MS, null, { ref: false })
  if (!isWaiting()) return
  const before = inputs()
  await tab.page.keyboard.press('Shift')
  await delay(HEARING_MS, null, { ref: false })
  if (!isWaiting() || inputs() !== before) return
  tab.prompts.swallowsInput = true
  tab.prompts.show({ prompt: { kind: 'certificate', origin: originOf(url) }, answer: () => tab.stopLoading() })
}
