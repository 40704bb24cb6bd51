import { isDisplayed } from '../dom/boxes.ts'
import { queryDeep } from '../dom/tree.ts'
import { rowOf } from './rows.ts'

const plain = (text: string | null): string => (text ?? '').normalize('NFC').replace(/\s+/g, ' ').trim().toLowerCase()

/** Whether a row of some list has just this text as a cell, or as one piece of a cell. */
export function hasRowFor(text: string): boolean {
  const wanted = plain(text)
  return queryDeep('*').some((element) => {
    const texts = [element, ...Array.from(element.childNodes).filter((node) => node instanceof Text)]
    return texts.some((each) => plain(each.textContent) === wanted) && isDisplayed(element) && rowOf(element)
  })
}
