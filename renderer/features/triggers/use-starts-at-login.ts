import { useEffect, useState } from 'react'
import { desktop } from '#renderer/engine/channel.ts'
import { attempt } from '#renderer/ui/feedback/errors.ts'

/** Undefined in a browser, and until the system has answered. The system may refuse, so a change is read back. */
export function useStartsAtLogin(): [isOn: boolean | undefined, set: (isOn: boolean) => void] {
  const [isOn, show] = useState<boolean>()

  useEffect(() => {
    if (desktop) attempt(desktop.startsAtLogin().then(show))
  }, [])

  async function set(wanted: boolean): Promise<void> {
    await desktop?.setStartsAtLogin(wanted)
    show(await desktop?.startsAtLogin())
  }

  return [isOn, (wanted) => attempt(set(wanted))]
}
