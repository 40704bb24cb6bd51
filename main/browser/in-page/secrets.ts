import { idOf } from './ids.ts'
import { signal } from './signal.ts'
import { focusedElement, queryDeep } from './tree.ts'

const SECRET_AUTOCOMPLETE = /\b(current-password|new-password|one-time-code|cc-number|cc-csc)\b/i
const SECRET_NAME = /passw(or)?d|passcode|passphrase/i

/** A field stays secret after a "show password" button has made it a text field. */
const onceSecret = new WeakSet<Node>()

const typeChanges = new MutationObserver((records) => {
  for (const { target, oldValue } of records) if (oldValue?.toLowerCase() === 'password') onceSecret.add(target)
})

export function isSecretField(element: Element): element is HTMLInputElement {
  if (!(element instanceof HTMLInputElement) || !/^(password|text|tel|number)$/.test(element.type)) return false
  const isSecret =
    onceSecret.has(element) ||
    element.type === 'password' ||
    SECRET_AUTOCOMPLETE.test(element.autocomplete) ||
    SECRET_NAME.test(`${element.name} ${element.id}`) ||
    /^(disc|circle|square)$/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'))
  if (isSecret) onceSecret.add(element)
  return isSecret
}

/** From now on, whatever this field holds is a secret. */
export function conceal(field: Element): void {
  onceSecret.add(field)
}

function report(field: HTMLInputElement): void {
  signal({ kind: 'secret', id: idOf(field), value: field.value })
}

function reportTyping(event: Event): void {
  const field = event.composedPath()[0]
  if (!(field instanceof HTMLInputElement)) return
  const isSecret: boolean = isSecretField(field)
  if (isSecret) return report(field)
  // Some pages show a password by swapping in a text field, whose content a script copies to the hidden original.
  setTimeout(() => {
    const originals = [
      ...(field.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=password]'),
    ]
    if (!originals.some((original) => field.value && original.value === field.value && !original.checkVisibility()))
      return
    onceSecret.add(field)
    report(field)
  })
}

/** For what got into secret fields without an input event, as when a page handles a paste itself. */
export function reportSecrets(): void {
  for (const field of queryDeep('input')) if (isSecretField(field) && field.value !== field.defaultValue) report(field)
}

/** Edge has a button of its own that shows a password for as long as its field has the focus. */
export function isRevealed(field: HTMLInputElement): boolean {
  return field.type !== 'password' || (navigator.userAgent.includes(' Edg/') && field === focusedElement())
}

/** Tells the engine's redactor what is typed into secret fields under this root. */
export function watchSecrets(root: Document | ShadowRoot): void {
  typeChanges.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true })
  const listeningPost = root instanceof Document ? window : root
  listeningPost.addEventListener('input', reportTyping, true)
}
