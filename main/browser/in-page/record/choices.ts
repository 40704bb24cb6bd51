/** Native selects and file inputs, whose lists and choosers the browser draws outside the page. */

import { nameOfOption } from '../act/option-names.ts'
import { optionsOf } from '../act/options.ts'
import { idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { focusedElement } from '../dom/tree.ts'
import { catchUp, type Listeners } from './events.ts'
import { report, subjectOf, timeOf } from './gestures.ts'
import { revealHovers } from './hovers.ts'
import { finishTyping, originOf } from './typing.ts'

/** What a select that takes several options held before the person's input. */
const chosen = new WeakMap<Element, HTMLOptionElement[]>()
const choosers = new WeakSet<Element>()

function recordedName({ index, value }: HTMLOptionElement, select: HTMLSelectElement): string {
  const options = optionsOf(idOf(select))
  const option = options[index]
  return (option && nameOfOption(options, option)) ?? value
}

function remember(element: Element | null | undefined): void {
  if (element instanceof HTMLSelectElement && element.multiple) chosen.set(element, [...element.selectedOptions])
}

function onChoice(event: Event, select: HTMLSelectElement): void {
  const [before, now, at] = [chosen.get(select) ?? [], [...select.selectedOptions], timeOf(event)]
  remember(select)
  revealHovers(select)
  const [only, another] = now
  const hasDropped = before.some(({ selected }) => !selected)
  // `select` only ever adds to the choice, where a plain click replaces it.
  if (hasDropped && only && !another) return report(at, { action: { type: 'click' }, ...subjectOf(only) })
  const warning = hasDropped ? 'A replay can add options to this list, but cannot take one off it.' : undefined
  const added = now.filter((option) => !before.includes(option))
  for (const option of added.length > 0 ? added : before.slice(0, 1))
    report(at, {
      action: { type: 'select', option: recordedName(option, select) },
      ...subjectOf(select),
      warning,
      replaces: !select.multiple,
    })
}

export function reportUpload(event: Event, element: Element, files: FileList | null): void {
  if (!files?.length) return
  report(timeOf(event), {
    action: { type: 'upload', files: [...files].map(({ name }) => name) },
    ...(element.isConnected && subjectOf(element)),
    completesLast: choosers.has(element),
  })
}

/** Called when this input's chooser has opened. */
export function awaitFiles(input: HTMLInputElement): void {
  if (choosers.has(input)) return
  choosers.add(input)
  // The window hears nothing of an input that is not in the document, and the live view hands over files by script.
  const onInput = (event: Event): void => {
    if (!event.isTrusted || !input.isConnected) reportUpload(event, input, input.files)
    choosers.delete(input)
  }
  input.addEventListener('input', onInput, { once: true })
}

export const choiceListeners: Listeners = {
  pointerdown: (event) => remember(event.composedPath().find((each) => each instanceof HTMLSelectElement)),
  keydown: () => remember(focusedElement()),
  input(event) {
    const control = originOf(event)
    if (!matches(control, 'select, input[type=file]')) return
    catchUp()
    finishTyping()
    if (control instanceof HTMLSelectElement) onChoice(event, control)
    if (control instanceof HTMLInputElement) reportUpload(event, control, control.files)
  },
}
