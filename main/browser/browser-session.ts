export interface BrowserShot {
  data: Uint8Array
  format: 'png' | 'jpeg'
  width: number
  height: number
}

/**
 * The public interface of a browser session. Clicks and keys are trusted input, in CSS pixels of the viewport. While
 * the person drives, `click`, `type`, `press` and `screenshot` reject.
 */
export interface BrowserSession {
  readonly id: string
  /** A CDP WebSocket for Playwright and the like, once it has been asked for. */
  readonly automationEndpoint?: string
  readonly liveViewEndpoint?: string
  click(at: { x: number; y: number; button?: 'left' | 'middle' | 'right'; clicks?: number }): Promise<void>
  type(text: string): Promise<void>
  press(key: { key: string; times?: number }): Promise<void>
  screenshot(): Promise<BrowserShot>
  /** The agent resumes on the page that the person left. */
  handControlTo(driver: 'agent' | 'person'): Promise<void>
  /** Does nothing on a session that is already dead. */
  stop(): Promise<void>
}
