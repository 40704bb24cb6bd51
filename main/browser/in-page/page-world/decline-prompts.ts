/**
 * In the hidden browser, a prompt of the browser's own would wait unseen, and most take all input from the page
 * meanwhile. So the page gets the answer that Cancel would give, and the engine is told.
 */

import type { DeclinedPrompt } from '#shared/model/declined-prompts'
import { DECLINED_EVENT, eventWith } from './world-events.ts'
import { wrap } from './wrap.ts'

type Methods = Record<string, unknown>

interface CredentialOptions {
  mediation?: string
  publicKey?: object
  digital?: object
  identity?: { mode?: string }
}

/** An interface, its method, what that asks for, and the name of the error that Cancel gives. */
const PROMPTS: [owner: string, method: string, prompt: DeclinedPrompt, error: string][] = [
  ['PaymentRequest', 'show', 'payment', 'AbortError'],
  ['MediaDevices', 'getDisplayMedia', 'screen', 'NotAllowedError'],
  ['USB', 'requestDevice', 'device', 'NotFoundError'],
  ['HID', 'requestDevice', 'device', 'NotFoundError'],
  ['Bluetooth', 'requestDevice', 'device', 'NotFoundError'],
  ['Serial', 'requestPort', 'device', 'NotFoundError'],
  ['Window', 'showOpenFilePicker', 'files', 'AbortError'],
  ['Window', 'showSaveFilePicker', 'files', 'AbortError'],
  ['Window', 'showDirectoryPicker', 'files', 'AbortError'],
  ['Navigator', 'share', 'share', 'AbortError'],
  ['EyeDropper', 'open', 'colour', 'AbortError'],
]

export function announceDeclined(prompt: DeclinedPrompt): void {
  window.dispatchEvent(eventWith(DECLINED_EVENT, prompt))
}

function decline(prompt: DeclinedPrompt, error: string): Promise<never> {
  announceDeclined(prompt)
  return Promise.reject(new DOMException('The request was cancelled.', error))
}

/** Which of them exist depends on the system, and on whether the page is served securely. */
function wrapIfPresent(owner: string, method: string, around: Parameters<typeof wrap>[2]): void {
  const methods: Methods | undefined =
    owner === 'Window' ? globalThis : (Reflect.get(window, owner) as { prototype: Methods } | undefined)?.prototype
  if (methods?.[method]) wrap(methods, method, around)
}

/** A passkey that is offered among a field's suggestions, or an account in a corner, is in nobody's way. */
function promptFor({ mediation, publicKey, digital, identity }: CredentialOptions): DeclinedPrompt | undefined {
  if (publicKey) return mediation === 'conditional' ? undefined : 'passkey'
  return digital || identity?.mode === 'active' ? 'identity' : undefined
}

/** The browser denies permissions by itself. That is worth telling only if the page asked in answer to input. */
function announceDenials(): void {
  const announce = (prompt: DeclinedPrompt): unknown => navigator.userActivation.isActive && announceDeclined(prompt)
  wrapIfPresent('MediaDevices', 'getUserMedia', (call, args) =>
    (call(args) as Promise<unknown>).catch((error: unknown) => {
      if (error instanceof DOMException && error.name === 'NotAllowedError') announce('camera')
      throw error
    }),
  )
  for (const method of ['getCurrentPosition', 'watchPosition'])
    wrapIfPresent('Geolocation', method, (call, [onPosition, onError, ...rest]) => {
      function onFailure(error: GeolocationPositionError): void {
        if (error.code === error.PERMISSION_DENIED) announce('location')
        ;(onError as PositionErrorCallback | null | undefined)?.(error)
      }
      return call([onPosition, onFailure, ...rest])
    })
}

export function declinePrompts(): void {
  for (const [owner, method, prompt, error] of PROMPTS) wrapIfPresent(owner, method, () => decline(prompt, error))
  for (const method of ['get', 'create'])
    wrapIfPresent('CredentialsContainer', method, (call, args) => {
      const prompt = promptFor(args[0] ?? {})
      return prompt ? decline(prompt, 'NotAllowedError') : call(args)
    })
  announceDenials()
}
