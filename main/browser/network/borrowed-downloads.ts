import { copyFile } from 'node:fs/promises'
import type { Browser } from 'playwright-core'
import { erase } from '#main/base/store/files'
import type { Arrival } from './downloads.ts'

/**
 * Follows the downloads of a browser that we are attached to. Having Playwright intercept them would also take those
 * of the user's own tabs, so the browser saves each as it likes, and one that a run keeps is moved from there.
 */
export async function watchDownloads(
  browser: Browser,
  onDownload: (frameId: string, arrival: Arrival) => void,
): Promise<void> {
  const cdp = await browser.newBrowserCDPSession()
  const endings = new Map<string, (path: string | undefined) => void>()
  cdp.on('Browser.downloadWillBegin', ({ guid, frameId, suggestedFilename }) => {
    const saved = new Promise<string | undefined>((resolve) => endings.set(guid, resolve))
    onDownload(frameId, {
      suggestedFilename: () => suggestedFilename,
      async saveAs(destination) {
        const path = await saved
        if (path === undefined) throw new Error('the browser did not save it')
        await copyFile(path, destination)
        await erase(path)
      },
      delete: () => Promise.resolve(),
    })
  })
  cdp.on('Browser.downloadProgress', ({ guid, state, filePath }) => {
    if (state === 'inProgress') return
    endings.get(guid)?.(state === 'completed' ? filePath : undefined)
    endings.delete(guid)
  })
  await cdp.send('Browser.setDownloadBehavior', { behavior: 'default', eventsEnabled: true })
}
