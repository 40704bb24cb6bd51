import type { KeyboardEvent } from 'react'

export const IS_MAC = navigator.userAgent.includes('Mac OS X')

/** Whether Enter was meant for us, and not for an input method that it confirms. */
export const isEnter = (event: KeyboardEvent): boolean => event.key === 'Enter' && !event.nativeEvent.isComposing
