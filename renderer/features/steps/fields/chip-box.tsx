import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react'
import { isEnter } from '#renderer/ui/keys.ts'
import { withBracesPlain } from '#shared/text/templates'
import styles from './chip-box.module.css'
import { insertAtCaret, nodesOf, shows, textIn, textOfBox } from './chips.ts'

/** Chips are copied beside the plain text, so that they can be pasted into another box. */
const WITH_CHIPS = 'application/x-wheelhouse-text'

export interface ChipBoxHandle {
  /** Puts a stored text in where the caret last was. */
  insert(text: string): void
}

export interface ChipBoxProps {
  ref?: Ref<ChipBoxHandle>
  id?: string
  placeholder?: string
  'aria-label'?: string
  /** For text that may have several lines. */
  rows?: number
  value: string
  onChange: (value: string) => void
}

function selectionIn(box: HTMLElement): Range | undefined {
  const selection = getSelection()
  return selection && box.contains(selection.anchorNode) ? selection.getRangeAt(0).cloneRange() : undefined
}

function moveCaret(box: HTMLElement, range?: Range): void {
  if (range)
    return getSelection()?.setBaseAndExtent(
      range.startContainer,
      range.startOffset,
      range.endContainer,
      range.endOffset,
    )
  getSelection()?.collapse(box, box.childNodes.length)
}

function copy(event: ClipboardEvent<HTMLElement>): void {
  const chosen = selectionIn(event.currentTarget)
  if (!chosen || chosen.collapsed) return
  event.preventDefault()
  event.clipboardData.setData('text/plain', chosen.toString())
  event.clipboardData.setData(WITH_CHIPS, textIn(chosen.cloneContents()))
  if (event.type === 'cut') document.execCommand('delete')
}

/** Formatting would not be stored, and neither is what a drop brings along. */
function refuseRichText(event: InputEvent): void {
  if (/^format|Drop$|Drag$/.test(event.inputType)) event.preventDefault()
}

/** A box for a step's text, which shows each input and value in it as a chip. */
export function ChipBox({ ref, placeholder, rows, value, onChange, ...rest }: ChipBoxProps): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const caret = useRef<Range>(undefined)

  // The browser owns the box's content while it is edited. It is drawn anew only when it differs from the value.
  useLayoutEffect(() => {
    if (!box.current || shows(box.current, value)) return
    box.current.replaceChildren(...nodesOf(value))
    caret.current = undefined
    if (document.activeElement === box.current) moveCaret(box.current)
  })

  useLayoutEffect(() => box.current?.addEventListener('beforeinput', refuseRichText), [])

  useImperativeHandle(ref, () => ({
    insert(text) {
      if (!box.current) return
      box.current.focus()
      moveCaret(box.current, caret.current)
      insertAtCaret(box.current, text)
    },
  }))

  function paste(event: ClipboardEvent<HTMLElement>): void {
    event.preventDefault()
    const text = event.clipboardData.getData(WITH_CHIPS) || withBracesPlain(event.clipboardData.getData('text/plain'))
    insertAtCaret(
      event.currentTarget,
      rows ? text.replaceAll('\r\n', '\n') : text.replace(/[\r\n]+$/, '').replace(/[\r\n]+/g, ' '),
    )
  }

  function enter(event: KeyboardEvent<HTMLElement>): void {
    if (!isEnter(event)) return
    event.preventDefault()
    if (rows) document.execCommand('insertLineBreak')
    else event.currentTarget.closest('form')?.requestSubmit()
  }

  return (
    <div
      {...rest}
      ref={box}
      className={styles.box}
      style={{ minHeight: `calc(${rows ?? 1} * 1.45em + 13px)` }}
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- An input cannot hold chips.
      role="textbox"
      tabIndex={0}
      contentEditable
      aria-multiline={rows !== undefined}
      aria-placeholder={placeholder}
      data-empty={value === ''}
      onInput={({ currentTarget }) => onChange(textOfBox(currentTarget))}
      onBlur={({ currentTarget }) => (caret.current = selectionIn(currentTarget))}
      onKeyDown={enter}
      onCopy={copy}
      onCut={copy}
      onPaste={paste}
    />
  )
}
