import { isDisplayed } from '../dom/boxes.ts'
import { enclosing } from '../dom/members.ts'
import { queryDeep } from '../dom/tree.ts'
import { saysEnd } from '../read/statements.ts'
import { MENU, PAGE_EDGE } from './blocks.ts'
import { rowOf } from './rows.ts'

const LONGEST_CELL = 500
/** Where a page repeats what was searched for or just done, though it looks like a row. */
const NO_RECORD = `${MENU}, ${PAGE_EDGE}, h1, [role=alert], [role=status], [role=option], textarea, td[colspan]:only-child,
  :is(ul, ol):is([class*=message i], [class*=breadcrumb i], [class*=filter i])`
const ECHO = /\b(results?|matches|search(ed|ing)?|found) for\b|^(search|filter|query)\s*:/i

const plain = (text: string | null): string => (text ?? '').normalize('NFC').replace(/\s+/g, ' ').trim().toLowerCase()

/** Whether a row of some list has just this text as a cell, or as one piece of a cell. */
export function hasRowFor(text: string): boolean {
  const wanted = plain(text)
  return queryDeep('*').some((element) => {
    const texts = [element, ...Array.from(element.childNodes).filter((node) => node instanceof Text)]
    return texts.some((each) => plain(each.textContent) === wanted) && isDisplayed(element) && rowOf(element)
  })
}

/** The texts in rows that hold this one and more. */
export function cellsHolding(text: string): string[] {
  const wanted = plain(text)
  const holds = ({ textContent }: Element): boolean => plain(textContent).includes(wanted)
  return queryDeep('*')
    .filter((element) => element.textContent.length <= LONGEST_CELL && holds(element))
    .filter((element) => !Array.from(element.children).some(holds))
    .filter((element) => isDisplayed(element) && !enclosing(element, NO_RECORD) && rowOf(element))
    .map((element) => (element instanceof HTMLElement ? element.innerText : element.textContent))
    .flatMap((cell) => cell.split(/[\n\t]/).map((line) => line.trim()))
    .filter((line) => plain(line).includes(wanted) && !saysEnd(line) && !ECHO.test(line))
}
