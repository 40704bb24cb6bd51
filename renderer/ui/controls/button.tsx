import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { WINDOW_COMMANDS, type WindowCommandId } from '#shared/commands/window'
import { Spinner } from '../feedback/spinner.tsx'
import { ariaKeys, writtenKeys } from '../keys.ts'
import styles from './button.module.css'

interface ButtonProps extends Omit<ComponentProps<'button'>, 'className'> {
  look?: 'primary' | 'person' | 'danger' | 'outline' | 'quiet'
  icon?: LucideIcon
  busy?: boolean
  /** The command of the menu and the palette that presses it. */
  command?: WindowCommandId
}

export function Button({
  look = 'outline',
  icon: Icon,
  busy,
  disabled,
  command,
  title,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const keys = command && WINDOW_COMMANDS[command].keys
  return (
    <button
      type="button"
      className={styles.button}
      data-look={look}
      data-command={command}
      aria-keyshortcuts={keys && ariaKeys(keys)}
      title={keys ? `${title ?? WINDOW_COMMANDS[command].label} (${writtenKeys(keys)})` : title}
      disabled={busy || disabled}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children && <span>{children}</span>}
    </button>
  )
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return <Button look="quiet" aria-label={label} title={label} data-square {...rest} />
}

export function LinkButton({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <a className={styles.button} data-look="outline" href={href}>
      {children}
    </a>
  )
}
