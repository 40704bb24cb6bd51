import { create } from 'zustand'
import { messageOf } from '#shared/errors'

const SHOWN_MS = 12_000

/** The last failure that had no place of its own on the screen. */
export const useShownError = create<{ message: string | null }>(() => ({ message: null }))

let timer: number | undefined

export function dismissError(): void {
  useShownError.setState({ message: null })
}

/** For one that is being read. */
export function keepError(): void {
  clearTimeout(timer)
}

export function showError(error: unknown): void {
  useShownError.setState({ message: messageOf(error) })
  clearTimeout(timer)
  timer = setTimeout(dismissError, SHOWN_MS)
}

/** Lets a click start some work, and tells the person if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch(showError)
}
