import type { ReactNode } from 'react'
import { LEAVE_KEY } from '#renderer/features/live-view/input/shortcuts.ts'
import dialog from '#renderer/ui/dialogs/dialog.module.css'
import { Modal, ModalCancel } from '#renderer/ui/dialogs/modal.tsx'
import { IS_MAC, writtenKeys } from '#renderer/ui/keys.ts'
import { WINDOW_COMMANDS } from '#shared/commands/window'
import styles from './shortcut-list.module.css'

type Row = [what: string, ...keys: string[]]

const rowsOf = (...menus: string[]): Row[] =>
  Object.values(WINDOW_COMMANDS).flatMap(({ menu, label, keys }): Row[] =>
    keys && menus.includes(menu) ? [[label.replace('…', ''), keys]] : [],
  )

/** The keys that are written out here are no commands: they belong to whatever has the focus. */
const GROUPS: Record<string, Row[]> = {
  Anywhere: rowsOf('File', 'Go', 'Help'),
  'In a goal or a recording': [
    ['Start the run', 'CmdOrCtrl+Enter'],
    ['Offer the routines', '/'],
    ['Choose several steps', 'Shift+↑', 'Shift+↓'],
    ['Leave them out, or put them back', 'Delete'],
  ],
  'In a run': rowsOf('Run', 'View'),
  'While you drive a page': [
    ['Leave the page', LEAVE_KEY],
    ['Address bar', 'CmdOrCtrl+L'],
    ['Reload', 'CmdOrCtrl+R'],
    IS_MAC ? ['Back, forward', 'CmdOrCtrl+[', 'CmdOrCtrl+]'] : ['Back, forward', 'Alt+←', 'Alt+→'],
    ['Open a tab, close it', 'CmdOrCtrl+T', 'CmdOrCtrl+W'],
    ['Next tab', 'Ctrl+Tab'],
  ],
}

export function ShortcutList({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Modal
      title="Keyboard shortcuts"
      description={`While you drive a page, it gets your keys. Press ${LEAVE_KEY} to leave it, and the other shortcuts work again.`}
      size="wide"
      onClose={onClose}
    >
      <div className={styles.groups}>
        {Object.entries(GROUPS).map(([heading, rows]) => (
          <section key={heading}>
            <h3>{heading}</h3>
            <dl>
              {rows.map(([what, ...keys]) => (
                <div key={what}>
                  <dt>{what}</dt>
                  <dd>
                    {keys.map((each) => (
                      <kbd key={each}>{writtenKeys(each)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <div className={dialog.buttons}>
        <ModalCancel>Close</ModalCancel>
      </div>
    </Modal>
  )
}
