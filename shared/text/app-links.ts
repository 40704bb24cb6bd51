const BROWSERS_OWN = /^(https?|about|blob|data|file|filesystem|javascript|view-source|chrome(-\w+)?):/

/** Whether the browser would hand this address to another app, as it does `mailto:` and `zoommtg:`. */
export const opensApp = (address: string): boolean => URL.canParse(address) && !BROWSERS_OWN.test(new URL(address).href)
