import { app, session } from 'electron'
import { isOurPage } from './protocol.ts'

/** Copying out of the live view is all that the page needs leave for. */
const isAllowed = (permission: string, url = ''): boolean =>
  permission === 'clipboard-sanitized-write' && isOurPage(url)

/** Keeps every window on our own page. The page has no links to elsewhere, so nothing is opened outside either. */
export function confinePages(): void {
  const { defaultSession } = session
  defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(isAllowed(permission, requestingUrl)),
  )
  defaultSession.setPermissionCheckHandler((_contents, permission, _origin, { requestingUrl }) =>
    isAllowed(permission, requestingUrl),
  )
  // The spell checker would fetch its dictionaries from the internet.
  defaultSession.setSpellCheckerLanguages([])

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.on('will-navigate', (event, url) => {
      if (!isOurPage(url)) event.preventDefault()
    })
  })
}
