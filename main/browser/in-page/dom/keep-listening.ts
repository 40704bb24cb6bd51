/** Calls `listen` now, and again whenever `document.open()` has removed every listener from the window. */
export function keepListening(listen: () => void): void {
  const probe = `probe ${Math.random()}`
  const start = (): void => {
    window.addEventListener(probe, (event) => event.preventDefault())
    listen()
  }
  const restartIfDeaf = (): void => {
    if (window.dispatchEvent(new Event(probe, { cancelable: true }))) start()
  }
  start()
  new MutationObserver(restartIfDeaf).observe(document, { childList: true })
}
