import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import styles from './button.module.css'
import { Spinner } from './spinner.tsx'

interface ButtonProps extends Omit<ComponentProps<'button'>, 'className'> {
  look?: 'primary' | 'person' | 'danger' | 'outline' | 'quiet'
  icon?: LucideIcon
  busy?: boolean
}

export function Button({ look = 'outline', icon: Icon, busy, disabled, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={styles.button} data-look={look} disabled={busy || disabled} {...rest}>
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
