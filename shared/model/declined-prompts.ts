import { z } from 'zod'

/** What a page can ask the browser itself for. The hidden browser has no window to ask in, so it declines. */
export const DeclinedPrompt = z.enum([
  'passkey',
  'identity',
  'payment',
  'screen',
  'device',
  'files',
  'share',
  'colour',
  'camera',
  'location',
  'app',
])
export type DeclinedPrompt = z.infer<typeof DeclinedPrompt>

const WISHES: Record<DeclinedPrompt, string> = {
  passkey: 'for a passkey',
  identity: 'for an account or an ID that the browser holds',
  payment: "for the browser's payment sheet",
  screen: 'to share the screen',
  device: 'for a connected device',
  files: 'for direct access to a file or a folder',
  share: "for the system's share sheet",
  colour: 'to pick a colour from the screen',
  camera: 'for the camera or the microphone',
  location: 'for your location',
  app: 'to open another app',
}

export const declinedInWords = (prompt: DeclinedPrompt): string =>
  `The page asked ${WISHES[prompt]}, which only a real window allows.`

/** Pages ask for these in passing, and offer another way on. The others are what the click was for. */
export const isIncidental = (prompt: DeclinedPrompt): boolean =>
  ['passkey', 'identity', 'camera', 'location', 'app'].includes(prompt)
