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

/** What a field holds, or else what the element shows. */
export function textOf(target) {
  return target.evaluate((element) =>
    (element.matches('input, textarea, select') ? element.value : element.innerText).trim(),
  )
}

/** The rows of the table in or around the target, each by its column headings. */
export function tableOf(target) {
  return target.evaluate((element) => {
    const tables = 'table, [role=table], [role=grid], [role=treegrid]'
    const rowsOf = (table) =>
      [...table.querySelectorAll('tr, [role=row]')].filter((row) => row.closest(tables) === table)
    const [largest] = [...element.querySelectorAll(tables)].sort((a, b) => rowsOf(b).length - rowsOf(a).length)
    const table = element.closest(tables) ?? largest
    if (!table) throw new Error('There is no table here.')
    const [headings, ...rows] = rowsOf(table).map((row) => [...row.children].map((cell) => cell.innerText.trim()))
    return rows.map((cells) =>
      Object.fromEntries(cells.map((text, index) => [headings[index] || `Column ${index + 1}`, text])),
    )
  })
}
