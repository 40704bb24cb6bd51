import { BrowserPool } from '#main/browser/launch/pool'

/** Starting a browser costs more than most tests do, so those of a file share one. Each session has its own context. */
export const browsers = new BrowserPool()
