import { create } from 'zustand'
import { createJSONStorage, persist, type PersistStorage } from 'zustand/middleware'
import { desktop } from '#renderer/engine/channel.ts'

/**
 * Keeps a store in the app's memory, where it outlives a reload and the window. What is typed may hold a password, and
 * Chromium writes even sessionStorage to disk. In a browser, it lasts as long as the page.
 */
export function untilQuit<State>(): PersistStorage<State> | undefined {
  return createJSONStorage(() => ({
    getItem: (name) => desktop?.recall(name) ?? null,
    setItem: (name, text) => desktop?.remember(name, text),
    removeItem: (name) => desktop?.remember(name, null),
  }))
}

type Texts = Record<string, string | undefined>

const useTexts = create<Texts>()(persist(() => ({}), { name: 'typed', storage: untilQuit() }))

interface Typed {
  text: string
  setText: (text: string) => void
  /** Once `text` has been sent. What has been typed since then stays. */
  dropSent: () => void
}

/** The text of the field with this name, which outlives its screen. */
export function useTyped(name: string, initial = ''): Typed {
  const text = useTexts((texts) => texts[name]) ?? initial
  const setText = (typed: string): void => void useTexts.setState({ [name]: typed === initial ? undefined : typed })

  function dropSent(): void {
    const now = useTexts.getState()[name] ?? ''
    if (now.startsWith(text)) setText(now.slice(text.length))
  }

  return { text, setText, dropSent }
}
