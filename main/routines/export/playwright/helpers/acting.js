import { existsSync } from 'node:fs'
import { parse, resolve } from 'node:path'

/** Does something that takes the tab to another address. */
export async function leaving(page, act) {
  // A fragment that is a path, as in #/orders, names a page of its own.
  const pageOf = (url) => url.replace(/#(?![/!]).*/s, '')
  const before = pageOf(page.url())
  await act()
  await page.waitForURL((url) => pageOf(url.href) !== before)
}

/** Does something that opens a tab or closes this one, and returns the tab to go on in. */
export async function changingTab(page, act) {
  const context = page.context()
  const opener = await page.opener()
  const opened = context.waitForEvent('page')
  const closed = page.waitForEvent('close').then(() => opener ?? context.pages().at(-1))
  const acting = act().catch((error) => page.isClosed() || Promise.reject(error))
  const [next] = await Promise.all([Promise.race([opened, closed]), acting])
  await next.waitForLoadState()
  return next
}

/** Returns the tab to go on in. */
export async function switchTab(page, index, { close } = {}) {
  const context = page.context()
  const chosen = context.pages()[index]
  if (!chosen) throw new Error(`There is no tab ${index}.`)
  if (!close) return chosen
  const opener = await chosen.opener()
  await chosen.close()
  return chosen === page ? (opener ?? context.pages().at(-1)) : page
}

/** Does something that opens dialogs, and answers each in turn. */
export async function answering(page, answers, act) {
  async function answerAll() {
    for (const { accept, text } of answers) {
      const dialog = await page.waitForEvent('dialog')
      // The next one can open as soon as this is answered, so the wait for it must not come later.
      void (accept ? dialog.accept(text ?? dialog.defaultValue()) : dialog.dismiss()).catch(() => {})
    }
  }
  await Promise.all([answerAll(), act()])
}

/** Does something that downloads a file, and returns where it is kept. No file is overwritten. */
export async function downloading(page, folder, act) {
  const acting = () => act().catch((error) => /Download is starting/.test(error.message) || Promise.reject(error))
  const [download] = await Promise.all([page.waitForEvent('download', { timeout: 60_000 }), acting()])
  const { name, ext } = parse(download.suggestedFilename())
  let path = resolve(folder, name + ext)
  for (let number = 2; existsSync(path); number++) path = resolve(folder, `${name} (${number})${ext}`)
  await download.saveAs(path)
  return path
}

/** As a key, a line break would send the form and a tab would leave the field. */
export function typeText(page, text) {
  return /[\t\n\r]/.test(text) ? page.keyboard.insertText(text) : page.keyboard.type(text)
}

/** Adds to what the field holds: at the caret if it has the focus, and otherwise at the end. */
export async function typeAtCaret(field, text) {
  await field.evaluate((element) => {
    if (element.matches(':focus-within')) return
    element.focus()
    getSelection().modify('move', 'forward', 'documentboundary')
  })
  await typeText(field.page(), text)
}

/** Puts text in place of the one occurrence of `old`, or else at the end. In an editor, `old` must be in one format. */
export async function edit(field, old, text) {
  await field.focus()
  await field.evaluate((element, part) => {
    if (!part) return getSelection().modify('move', 'forward', 'documentboundary')
    const textsIn = (node) =>
      node instanceof Text || node.matches?.('input, textarea') ? [node] : [...node.childNodes].flatMap(textsIn)
    const nodes = textsIn(element)
    const [node, another] = nodes.filter((each) => (each.value ?? each.data).includes(part))
    const whole = node?.value ?? node?.data ?? ''
    const at = whole.indexOf(part)
    if (!node || another || at !== whole.lastIndexOf(part))
      throw new Error(`The field does not hold "${part}" exactly once.`)
    return node === element
      ? element.setSelectionRange(at, at + part.length)
      : getSelection().setBaseAndExtent(node, at, node, at + part.length)
  }, old)
  const isOnNewLine = !old && (await field.evaluate(({ value }) => value?.endsWith('\n')))
  const { keyboard } = field.page()
  await (text === '' ? keyboard.press('Delete') : keyboard.insertText(isOnNewLine ? text.replace(/^\n/, '') : text))
}

/** By value, else by label or `Group > Label`. In a list that takes several, what is chosen already stays chosen. */
export async function choose(select, wanted) {
  const options = await select.evaluate((element) =>
    Array.from(element.options, ({ value, label, selected, parentElement: { label: group } }) => ({
      value,
      names: [label, `${group} > ${label}`],
      isKept: selected && element.multiple,
    })),
  )
  const isValue = options.some(({ value }) => value === wanted)
  const named = isValue ? [] : options.filter(({ names }) => names.includes(wanted))
  const [value, other] = new Set(named.map((each) => each.value))
  if (other !== undefined)
    throw new Error(`Several options are named "${wanted}". Give its value: "${value}" or "${other}".`)
  // Playwright waits for an option that is not there yet.
  const [chosen] = await select.selectOption(value === undefined ? wanted : { value })
  const kept = options.filter((each) => each.isKept && each.value !== chosen).map((each) => ({ value: each.value }))
  if (kept.length > 0) await select.selectOption([...kept, { value: chosen }])
}

/** Takes the one suggestion that is named so. `shape` is the source of a pattern, cut where the name goes. */
export async function chooseSuggestion(target, name, search, shape) {
  const page = target.page()
  // A hidden select stands for the dropdown that is drawn after it, and a narrow box for the control around it.
  const isSelect = await target.evaluate((element) => element.localName === 'select')
  await (isSelect ? target.locator('xpath=following-sibling::*[1]') : target).click({ force: !isSelect })
  const box = page.locator('input:focus:read-write')
  if (await box.isVisible()) {
    // To delete in an empty box would take off what was chosen before.
    await box.selectText()
    await box.pressSequentially(search)
  }
  const pattern = new RegExp(shape.join(name.trim().replace(/[^\p{L}\p{N} ]/gu, '\\$&')), 'i')
  const options = page.getByRole('option', { name: pattern })
  const plainItems = page.locator('li:visible').filter({ hasText: pattern })
  await options.or(plainItems).first().waitFor()
  await ((await options.count()) > 0 ? options : plainItems).click()
}

/** The target is a file input, or whatever opens the file chooser. */
export async function attach(target, files) {
  if (await target.evaluate((element) => element.type === 'file')) return target.setInputFiles(files)
  const [chooser] = await Promise.all([target.page().waitForEvent('filechooser'), target.click()])
  await chooser.setFiles(files)
}

/** Clicks it unless it is in that state already. Unlike `setChecked`, it knows toggle buttons too. */
export async function setSwitch(target, on) {
  const isOn = await target.evaluate(
    (element) => element.checked ?? (element.ariaChecked ?? element.ariaPressed) === 'true',
  )
  if (isOn !== on) await target.click()
}

/** Scrolls the scroller that holds the target. */
export function scroll(target, movement) {
  return target.evaluate((element, { direction, amount, y }) => {
    const scrolls = (each) =>
      /auto|scroll/.test(getComputedStyle(each).overflow) &&
      each !== document.body &&
      (each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth)
    let scroller = element
    while (scroller && !scrolls(scroller)) scroller = scroller.parentElement
    scroller ??= document.scrollingElement
    if (y !== undefined) return scroller.scrollTo({ top: y === 'bottom' ? scroller.scrollHeight : y })
    const pixels = (amount ?? scroller.clientHeight * 0.8) * (/up|left/.test(direction) ? -1 : 1)
    return scroller.scrollBy(/left|right/.test(direction) ? { left: pixels } : { top: pixels })
  }, movement)
}

/** An address as people type it, or one that is relative to the page. */
export function addressFrom(page, address) {
  if (/^https?:/i.test(address) || /^[/?#.]/.test(address)) return new URL(address, page.url()).href
  return `${/^(localhost|[\d.]+)\b/.test(address) ? 'http' : 'https'}://${address}`
}

/** The target is the media, or its play button. */
export async function play(page, target = page.locator('video, audio').first()) {
  if (await target.evaluate((element) => element instanceof HTMLMediaElement))
    await target.evaluate((media) => media.play())
  else await target.click()
}

/** Sends it with the button of its form, or else with Enter, and waits for it to appear. */
export async function comment(box, text) {
  await box.fill(text)
  const button = box.locator('xpath=ancestor::form[1]').locator('[type=submit], button:not([type])').last()
  await ((await button.isVisible()) ? button.click() : box.press('Enter'))
  await checkText(box.page(), text)
}
