import { desktop } from '#renderer/engine/channel.ts'
import { useEngine } from '#renderer/engine/connection.ts'

/** Keeps `<html data-theme>` and the desktop's own chrome in step with the setting and the system. */
export function followTheme(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)')

  function apply(): void {
    const theme = useEngine.getState().settings?.theme ?? 'system'
    document.documentElement.dataset.theme = theme === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : theme
  }

  apply()
  systemIsDark.addEventListener('change', apply)
  useEngine.subscribe(({ settings }, before) => {
    if (!settings || settings.theme === before.settings?.theme) return
    desktop?.setTheme(settings.theme)
    apply()
  })
}
