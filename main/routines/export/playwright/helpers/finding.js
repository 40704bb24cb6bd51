/** A whole name, give or take icons, a colon or an asterisk. Any text may stand between two of the parts. */
export function named(...parts) {
  const escape = (part) => part.replace(/[^\w\s]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)
  const trim = '[\\s:*\\u2190-\\u2bff\\ud800-\\uf8ff]*'
  return new RegExp(`^${trim}${parts.map(escape).join('.*').replace(/\s+/g, '\\s+')}${trim}$`, 'i')
}

/** Also with a count after it, as in "Issues 12". */
export function namedWithCount(...parts) {
  return new RegExp(`${named(...parts).source.slice(0, -1)}(\\(?\\d+\\)?\\s*)?$`, 'i')
}

/** Also with an access key after it, as in "Edit this page [e]". */
export function namedWithKey(...parts) {
  return new RegExp(`${named(...parts).source.slice(0, -1)}(\\[[^\\]]+\\]\\s*)?$`, 'i')
}

/** Text, as a string in a CSS selector. */
export function css(text) {
  return `"${text.replace(/["\\\n\r]/g, (mark) => `\\${mark.charCodeAt(0).toString(16)} `)}"`
}

/** Under any of the attributes that sites keep a test id in. */
export function testId(id) {
  return ['testid', 'test-id', 'test', 'cy', 'qa'].map((attribute) => `[data-${attribute}=${css(id)}]`).join(', ')
}

/** The innermost of these rows that hold each key, as a whole cell or a whole line of one. */
export function rowWith(scope, rows, ...keys) {
  const page = rows.page()
  const text = (key) =>
    typeof key === 'string'
      ? page.getByText(key, { exact: true }).or(page.locator(`:text-is(${css(key)})`))
      : page.getByText(key)
  const holding = (locator) => keys.reduce((found, key) => found.filter({ has: text(key) }), locator)
  return holding(scope.locator(':root').locator(rows)).filter({ hasNot: holding(rows) })
}

/** The cell of a table's row under this heading. */
export async function cellOf(row, heading) {
  const index = await row.evaluate((element, wanted) => {
    const first = element.closest('table, [role=table], [role=grid], [role=treegrid]').querySelector('tr, [role=row]')
    return [...first.children].findIndex((cell) => cell.innerText.trim().toLowerCase().startsWith(wanted))
  }, heading.toLowerCase())
  if (index < 0) throw new Error(`There is no column "${heading}".`)
  return row.locator(':scope > *').nth(index)
}

/** One of several that only their order tells apart, which holds only while there are as many as there were. */
export async function twin(targets, index, count) {
  await targets.nth(count - 1).waitFor({ state: 'attached' })
  const found = await targets.count()
  if (found !== count) throw new Error(`There are ${found} such elements where there were ${count}.`)
  return targets.nth(index)
}

/** Those that come under this heading, legend or label. */
export function under(title, targets) {
  const text = `concat("${title.replaceAll('"', `", '"', "`)}", "")`
  const heading =
    'self::h1 or self::h2 or self::h3 or self::h4 or self::h5 or self::h6 or self::legend or @role="heading"'
  return targets.locator(
    `xpath=self::*[preceding::*[${heading}][1][normalize-space()=${text}] or ancestor::*[@aria-label=${text}]]`,
  )
}

/** Those that are in no menu and no sidebar. */
export function inContent(targets) {
  return targets.locator('xpath=self::*[not(ancestor::nav or ancestor::aside or ancestor::*[@role="navigation"])]')
}

/** For what may not come, and so cannot be waited for in full. */
export function isThere(target) {
  const appears = target.first().waitFor({ timeout: 3000 })
  return appears.then(
    () => true,
    () => false,
  )
}

/** The key of each row that has one of these controls: the first line of its cell in that column, or else its title. */
export async function keysOfRows(controls, { rows, column, containing = '' }) {
  if ((await isThere(controls)) && (await nextControl(controls.first())))
    throw new Error('The list has more pages, and this script goes only through the one that is open.')
  const keys = await controls.evaluateAll(
    (elements, options) => {
      function cardOf(element) {
        const parent = element.parentElement
        const isList =
          parent === document.body ||
          elements.some((other) => other !== element && !element.contains(other) && parent.contains(other))
        const isWhole =
          elements.length === 1 && element !== elements[0] && element.innerText.trim() !== elements[0].innerText.trim()
        return isList || isWhole ? element : cardOf(parent)
      }
      function holderOfKey(row) {
        if (!options.column) return row.querySelector('h1, h2, h3, h4, h5, h6, [role=heading]') ?? row
        const first = row.closest('table, [role=table], [role=grid], [role=treegrid]').querySelector('tr, [role=row]')
        const isWanted = (cell) => cell.innerText.trim().toLowerCase().startsWith(options.column.toLowerCase())
        return row === first ? undefined : row.children[[...first.children].findIndex(isWanted)]
      }
      return [...new Set(elements.map((element) => (options.rows ? element.closest(options.rows) : cardOf(element))))]
        .filter((row) => row?.innerText.toLowerCase().includes(options.containing.toLowerCase()))
        .map((row) => {
          const texts = document.createTreeWalker(holderOfKey(row) ?? new Text(), NodeFilter.SHOW_TEXT)
          while (texts.nextNode())
            if (texts.currentNode.data.trim() && texts.currentNode.parentElement.checkVisibility())
              return texts.currentNode.data.trim()
          return undefined
        })
    },
    { rows, column, containing },
  )
  const found = keys.filter(Boolean)
  if (new Set(found).size < found.length) throw new Error('Two rows have the same key, and cannot be told apart.')
  return found
}
