/** Waits until some frame shows this text, or until none does. */
export async function checkText(page, text, { shown = true, waitMs = 15_000 } = {}) {
  await page.waitForLoadState()
  for (const deadline = Date.now() + waitMs; Date.now() < deadline; await page.waitForTimeout(100)) {
    const counts = page.frames().map((frame) =>
      frame
        .getByText(text)
        .filter({ visible: true })
        .count()
        .catch(() => NaN),
    )
    const found = await Promise.all(counts)
    if (shown ? found.some((count) => count > 0) : found.every((count) => count === 0)) return
  }
  throw new Error(`The page ${shown ? 'does not show' : 'shows'} "${text}".`)
}

/** What a field holds, or else what the element shows, less its own label. */
export async function textOf(target, label) {
  const text = await target.evaluate((element) =>
    (element.matches('input, textarea, select') ? element.value : element.innerText).trim(),
  )
  return label && text.startsWith(`${label}:`) ? text.slice(label.length + 1).trim() : text
}

/** Where the link in or around the target leads. */
export function linkOf(target) {
  return target.evaluate((element) => (element.querySelector('a[href]') ?? element.closest('a[href]')).href)
}

/** A piece of an address, or what stands between some words. */
export function partOf(whole, { parameter, segment, after = '', before, hasDigits }) {
  let piece = whole
  if (parameter !== undefined || segment !== undefined) {
    const { pathname, search, hash } = new URL(whole)
    const [route = '', query = ''] = /^#!?\//.test(hash) ? hash.replace(/^#!?/, '').split('?') : []
    const segments = `${pathname}/${route}`.split('/').filter(Boolean).map(decodeURIComponent)
    piece = parameter
      ? new URLSearchParams(`${search}&${query}`).get(parameter)
      : segments.at(segment > 0 ? segment - 1 : segment)
  }
  const start = piece?.includes(after) ? piece.indexOf(after) + after.length : -1
  let end = before === undefined ? piece?.length : piece?.indexOf(before, start)
  while (end > 0 && /^\d[.,]\d/.test(piece.slice(end - 1))) end = piece.indexOf(before, end + 1)
  const text = start >= 0 && end >= 0 ? piece.slice(start, end).trim() : undefined
  if (text === undefined || (hasDigits && !/\d/.test(text)))
    throw new Error(`"${whole}" does not have the part that is read.`)
  return text
}

/** The one of these that has this label: its own, one at its start, or the text next to it. */
export async function valueLabelled(values, label) {
  await values.first().waitFor()
  const fitting = await values.evaluateAll((elements, wanted) => {
    const wordsOf = (node) =>
      node.textContent
        .replace(/\s+/g, ' ')
        .replace(/[\s:*]+$/, '')
        .trim()
    function beside(element, side) {
      let node = element[side]
      while (node && (node instanceof Comment || !/[\p{L}\p{N}]/u.test(node.textContent))) node = node[side]
      return node
    }
    function labelOf(element) {
      const isOutermost = element.parentElement.matches('body, main, li, tr, form')
      const node = element.labels?.[0] ?? beside(element, 'previousSibling') ?? beside(element, 'nextSibling')
      return node ? wordsOf(node) : isOutermost ? '' : labelOf(element.parentElement)
    }
    return elements.flatMap((element, index) =>
      wordsOf(element).startsWith(`${wanted}:`) || labelOf(element) === wanted ? index : [],
    )
  }, label)
  if (fitting.length !== 1) throw new Error(`${fitting.length} values have the label "${label}".`)
  return values.nth(fitting[0])
}

/** The table that has most of these headings. */
export function tableHeaded(scope, headings) {
  const literalOf = (text) => `concat("${text.replaceAll('"', `", '"', "`)}", "")`
  const counts = headings.map((heading) => `number(boolean(.//th[contains(normalize-space(), ${literalOf(heading)})]))`)
  return scope
    .locator(`xpath=//table[not(.//table) and (${counts.join(' + ')}) * 2 > ${headings.length}]`)
    .filter({ visible: true })
}

/** The rows that the table in or around the target shows now, each cell under its heading, and the count that is stated near it. */
export function tableOf(target) {
  return target.evaluate((element) => {
    const tables = 'table, [role=table], [role=grid], [role=treegrid]'
    const rowsOf = (table) =>
      [...table.querySelectorAll('tr, [role=row]')].filter(
        (row) => row.closest(tables) === table && !row.closest('tfoot') && row.checkVisibility(),
      )
    const [largest] = [...element.querySelectorAll(tables)].sort((a, b) => rowsOf(b).length - rowsOf(a).length)
    const table = element.closest(tables) ?? largest
    if (!table) throw new Error('There is no table here.')
    const [head, ...body] = rowsOf(table).map((row) => [...row.children])
    const headingOf = (cell) =>
      cell.textContent
        .split('\n')
        .map((line) => line.trim())
        .find((line) => /\p{L}/u.test(line)) ?? cell.textContent.trim()
    const headings = head.map(headingOf)
    const wordsOf = (cell) => cell.innerText.replace(/\s+/g, ' ').trim() || (cell.querySelector('img')?.alt ?? '')
    const rows = body
      .filter((cells) => cells.length > 1 || head.length === 1)
      .map((cells) =>
        cells.map((cell, index) => ({
          from: headings[index] || `Column ${index + 1}`,
          isHeaded: Boolean(headings[index]),
          text: wordsOf(cell),
          link: cell.querySelector('a[href]')?.href ?? '',
        })),
      )
    let around = table
    while (around.parentElement?.querySelectorAll(tables).length === 1) around = around.parentElement
    const words = around.innerText.replace(table.innerText, '').replace(/(?<=\d),(?=\d{3})/g, '')
    const stated = /\d+ ?(?:[-–]|to) ?\d+ of (\d+)/.exec(words)?.[1] ?? table.getAttribute('aria-rowcount') - 1
    return { rows, stated: Number(stated) }
  })
}

/** What leads to a table's next page, if anything does. `given` is the control that the routine names. */
export async function nextControl(table, given) {
  const body = table.locator('xpath=ancestor-or-self::body')
  const pager = body.locator('[class*=pagin], [class*=pager], [class*=paging], [aria-label*=pagin i]')
  const current = pager.locator('[aria-current=page], .active, .current, .this-page').first()
  const following = (await current.count()) ? String(Number(await current.innerText()) + 1) : 'NaN'
  const controls = (scope, name) =>
    scope.getByRole('link', { name, exact: true }).or(scope.getByRole('button', { name, exact: true }))
  const words = /^\W*(next( page)?|(load|show) more.*)\W*$/i
  for (const each of [
    given,
    body.locator('a[rel=next]'),
    controls(pager, words),
    controls(pager, following),
    controls(body, words),
  ]) {
    const control = each?.filter({ visible: true }).last()
    if (!(await control?.count())) continue
    const isOff = await control.evaluate(
      (element) => element.closest(':disabled, [aria-disabled=true], .disabled') !== null,
    )
    if (
      !isOff &&
      each !== given &&
      (await control.evaluate((element) => element.type === 'submit' && element.form?.method === 'post'))
    )
      throw new Error(
        'A button that sends a form may lead to more rows. Point at it in the routine, and export that again.',
      )
    return isOff ? undefined : control
  }
  return undefined
}

/** Every row of a table by its columns, through its pages and as it grows. It fails unless they are as many as the page says. */
export async function allRowsOf(table, { next, columns, onlyThisPage }) {
  const page = table.page()
  const start = page.url()
  await page.waitForLoadState('networkidle', { timeout: 5000 }).catch(() => {})
  let shown = await tableOf(table)
  const all = [...shown.rows]
  while (!onlyThisPage && (shown.stated <= 0 || all.length < shown.stated)) {
    const control = await nextControl(table, next)
    if (control) await control.click()
    else await table.evaluate((element) => [...element.querySelectorAll('tr, [role=row]')].at(-1).scrollIntoView())
    const before = JSON.stringify(shown.rows)
    const { length } = shown.rows
    const isStale = () => shown.rows.length === 0 || JSON.stringify(shown.rows) === before
    for (
      const deadline = Date.now() + (control ? 15_000 : 1000);
      isStale() && Date.now() < deadline;
      await page.waitForTimeout(30)
    ) {
      await page.waitForLoadState()
      shown = await tableOf(table)
    }
    if (isStale() && control) throw new Error(`The list was not read to its end, but stopped after ${all.length} rows.`)
    if (isStale()) break
    const hasGrown = JSON.stringify(shown.rows.slice(0, length)) === before
    if (!hasGrown && !control)
      throw new Error('This table draws only the rows that are in view, which this script cannot read.')
    for (const row of shown.rows.slice(hasGrown ? length : 0)) all.push(row)
  }
  if (!onlyThisPage && shown.stated > 0 && all.length !== shown.stated)
    throw new Error(`The page says that the list has ${shown.stated} rows, and ${all.length} could be read.`)
  if (page.url() !== start) await page.goto(start)
  const isKept = ({ isHeaded }, index) => isHeaded || all.some((cells) => cells[index]?.text)
  const kept = columns ?? (all[0] ?? []).filter(isKept).map(({ from }) => ({ from, as: from }))
  return all.map((cells) =>
    Object.fromEntries(
      kept.map(({ from, as, part }) => {
        const cell = cells.find((each) => each.from.toLowerCase() === from.toLowerCase())
        if (!cell && columns) throw new Error(`The list has no column "${from}".`)
        const whole = (part?.of === 'link' ? cell?.link : cell?.text) ?? ''
        return [as, part && whole ? partOf(whole, part) : whole]
      }),
    ),
  )
}
