/**
 * A link to another app makes the browser ask, unseen, whether to open it, and `mailto:` opens one unasked. Nothing can
 * close that question, so the link is stopped before it starts. The gate stops a server's redirect to one.
 */

import { opensApp } from '#shared/text/app-links'
import { keepListening } from '../dom/keep-listening.ts'
import { announceDeclined } from './decline-prompts.ts'
import { wrap } from './wrap.ts'

const FRAME_POLICY = 'frame-src http: https: data: blob: filesystem: chrome-extension:'

function declines(address: string): boolean {
  if (opensApp(address)) announceDeclined('app')
  return opensApp(address)
}

/** No event comes before a frame's first navigation. A policy stays in force once its element is gone. */
function restrictFrames(): void {
  if (document.contentType !== 'text/html' || document.documentElement) return
  const root = document.createElement('html')
  const policy = Object.assign(document.createElement('meta'), {
    httpEquiv: 'Content-Security-Policy',
    content: FRAME_POLICY,
  })
  root.appendChild(document.createElement('head')).append(policy)
  document.appendChild(root).remove()
}

/** A link into another tab or frame fires no `navigate` event here. The page's own listeners come first. */
function stopLink(event: Event): void {
  const link = event.composedPath().find((each) => each instanceof HTMLAnchorElement)
  if (link && !event.defaultPrevented && declines(link.href)) event.preventDefault()
}

export function declineApps(): void {
  restrictFrames()
  navigation.addEventListener('navigate', (event) => declines(event.destination.url) && event.preventDefault())
  wrap(window, 'open', (call, args) => (declines(String(args[0])) ? null : call(args)))
  keepListening(() => {
    addEventListener('click', stopLink)
    addEventListener(
      'securitypolicyviolation',
      ({ originalPolicy }) => originalPolicy === FRAME_POLICY && announceDeclined('app'),
      true,
    )
  })
}
