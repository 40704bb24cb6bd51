import type { LucideIcon } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { type ReactElement, type ReactNode, useRef } from 'react'
import styles from './menu.module.css'

export interface MenuItem {
  label: string
  icon: LucideIcon
  onChoose: () => void
}

/** The menu of a button. An item acts once the button has the focus again, so that a dialog returns it there. */
export function Menu({ items, children }: { items: (MenuItem | false)[]; children: ReactElement }): ReactNode {
  const chosen = useRef<MenuItem>(null)
  const button = useRef<HTMLButtonElement>(null)

  function act(event: Event): void {
    if (!chosen.current) return
    event.preventDefault()
    button.current?.focus()
    chosen.current.onChoose()
    chosen.current = null
  }

  return (
    // A modal menu injects a style sheet, which the content security policy forbids.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger ref={button} asChild>
        {children}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={styles.menu}
          align="end"
          sideOffset={4}
          collisionPadding={8}
          loop
          onCloseAutoFocus={act}
        >
          {items.map(
            (item) =>
              item && (
                <DropdownMenu.Item key={item.label} className={styles.item} onSelect={() => (chosen.current = item)}>
                  <item.icon />
                  <span>{item.label}</span>
                </DropdownMenu.Item>
              ),
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
