import type { Page } from 'playwright-core'
import type { PersonInput } from '#shared/model/view'
import { isPasteKey } from '../input/paste-keys.ts'
import type { Tab } from '../tabs/tab.ts'

type KeyInput = Extract<PersonInput, { kind: 'key' }>
type Modifier = KeyInput['modifiers'][number]

const MODIFIER_BITS: Record<Modifier, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 }

const isModifier = (key: string): key is Modifier => Object.hasOwn(MODIFIER_BITS, key)

/** Command in a viewer on macOS means Control to a browser elsewhere. */
const local = (modifier: Modifier): Modifier =>
  modifier === 'Meta' && process.platform !== 'darwin' ? 'Control' : modifier

/** The person's keyboard, on any layout. It knows what is held down, so that nothing stays down after a hand-back. */
export class PersonKeys {
  #held = new Set<string>()
  #page: Page | undefined

  /** Every event says which modifiers are down, which also covers those pressed while the view had no focus. */
  async holdModifiers({ page }: Tab, modifiers: Modifier[]): Promise<void> {
    if (page !== this.#page) await this.releaseAll()
    this.#page = page
    const wanted = new Set<string>(modifiers.map(local))
    for (const modifier of Object.keys(MODIFIER_BITS)) {
      if (wanted.has(modifier) !== this.#held.has(modifier)) await this.#set(page, modifier, wanted.has(modifier))
    }
  }

  async send(tab: Tab, { key, code, keyCode, down, modifiers }: KeyInput): Promise<void> {
    // AltGr reports itself as Control and Alt. It makes characters, not shortcuts, and so does Option on macOS.
    const [hasControl, hasAlt] = [modifiers.includes('Control'), modifiers.includes('Alt')]
    const isShortcut =
      modifiers.includes('Meta') || (hasControl && !hasAlt) || (hasAlt && !hasControl && /^[a-z\d]$/i.test(key))
    const isCharacter = Array.from(key).length === 1
    await this.holdModifiers(tab, modifiers)
    // The view pastes the person's own clipboard as text.
    if (isModifier(key) || isPasteKey({ key, code, keyCode, modifiers })) return

    if (isCharacter && !isShortcut) {
      await (
        await tab.cdp
      ).send('Input.dispatchKeyEvent', {
        type: down ? 'keyDown' : 'keyUp',
        key,
        code,
        windowsVirtualKeyCode: keyCode,
        text: down ? key : undefined,
        modifiers: modifiers.includes('Shift') ? MODIFIER_BITS.Shift : 0,
      })
      return
    }
    // Playwright adds the editing commands that macOS needs. A shortcut on a non-Latin layout goes by the key's place.
    const name = isCharacter && !/^[ -~]$/.test(key) ? code : key
    await this.#set(tab.page, name, down).catch(() => this.#held.delete(name))
  }

  async releaseAll(): Promise<void> {
    const held = this.#held
    this.#held = new Set()
    await Promise.allSettled(Array.from(held, async (key) => this.#page?.keyboard.up(key)))
  }

  async #set({ keyboard }: Page, key: string, down: boolean): Promise<void> {
    if (down) this.#held.add(key)
    else this.#held.delete(key)
    await (down ? keyboard.down(key) : keyboard.up(key))
  }
}
