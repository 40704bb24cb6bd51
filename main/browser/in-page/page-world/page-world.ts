/** Our only code among the page's own scripts, for what nothing else can see: timers, causes, sockets, copying, printing and prompts. */

import { keepListening } from '../dom/keep-listening.ts'
import { actedMsAgo, isTouched, trackActivity } from './activity.ts'
import { announceRequests } from './announce-sending.ts'
import { declineApps } from './decline-apps.ts'
import { declinePrompts } from './decline-prompts.ts'
import { divertToDownloads } from './files.ts'
import { holdMessages } from './hold-messages.ts'
import { COPIED_EVENT } from './world-events.ts'
import { wrap } from './wrap.ts'

function announceCopies(): void {
  // Pages that are not served securely have no clipboard object.
  if (!('Clipboard' in window)) return
  wrap(Clipboard.prototype, 'writeText', (call, args) => {
    if (typeof args[0] === 'string') window.dispatchEvent(new CustomEvent(COPIED_EVENT, { detail: args[0] }))
    return call(args)
  })
}

export function install({ visible }: { visible: boolean }): void {
  trackActivity()
  announceRequests()
  holdMessages({ isTouched, actedMsAgo, keepListening })
  announceCopies()
  divertToDownloads()
  if (visible) return
  declinePrompts()
  declineApps()
}
