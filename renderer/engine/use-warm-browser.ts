import { useEffect } from 'react'
import { call } from './connection.ts'

/** For a dialog that leads to a run: the browser starts while it is being filled in. */
export function useWarmBrowser(): void {
  useEffect(() => void call('browser.warm', {}).catch(() => {}), [])
}
