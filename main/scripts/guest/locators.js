/** The page and the chain of each locator. */
const places = new WeakMap()

const FINDERS =
  'locator frameLocator getByAltText getByLabel getByPlaceholder getByRole getByTestId getByText getByTitle'
const NARROWERS = 'and contentFrame filter first last nth or owner'
/** `page.click(selector)` is short for `page.locator(selector).click()`. */
const SHARED_WITH_PAGE = `check click dblclick fill focus getAttribute hover innerHTML innerText inputValue isChecked
  isDisabled isEditable isEnabled isHidden isVisible press selectOption setChecked setInputFiles textContent type uncheck`
const OWN = `allInnerTexts allTextContents ariaSnapshot blur boundingBox clear count dragTo pressSequentially
  scrollIntoViewIfNeeded waitFor`

const membersOf = (names, make) => Object.fromEntries(names.split(/\s+/).map((name) => [name, make(name)]))

function findersOf(names, { page, chain = [] }) {
  return membersOf(
    names,
    (name) =>
      (...args) =>
        locatorOf({ page, chain: [...chain, [name, encode(args)]] }),
  )
}

function evaluate(method, place, code, argument, options) {
  if (places.has(argument)) throw new TypeError(`${method} takes only JSON as its argument. Use locator.evaluate.`)
  return call(method, place, [{ code: String(code), argument }, options])
}

function locatorOf(place) {
  const locator = surface('locator', {
    ...findersOf(`${FINDERS} ${NARROWERS}`, place),
    ...membersOf(
      `${SHARED_WITH_PAGE} ${OWN}`,
      (name) =>
        (...args) =>
          call(`locator.${name}`, place, args),
    ),
    async selectOption(wanted, options) {
      const origin = here()
      let chosen = []
      for (const each of [wanted].flat()) chosen = await call('locator.selectOption', place, [each, options], origin)
      return chosen
    },
    all: async () => Array.from({ length: await locator.count() }, (_, index) => locator.nth(index)),
    evaluate: (...args) => evaluate('locator.evaluate', place, ...args),
    evaluateAll: (...args) => evaluate('locator.evaluateAll', place, ...args),
    screenshot: (options) => call('locator.screenshot', place, [options]).then(pictureOf),
    page: () => pageOf(place.page),
  })
  places.set(locator, place)
  return locator
}

/** As much of a Buffer as a picture needs. */
function pictureOf(base64) {
  const digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
  const bytes = new Uint8Array((base64.replaceAll('=', '').length * 3) >> 2)
  for (let at = 0, bits = 0, held = 0, filled = 0; filled < bytes.length; at++) {
    held = (held << 6) | digits.indexOf(base64[at])
    if ((bits += 6) >= 8) bytes[filled++] = held >> (bits -= 8)
  }
  return Object.assign(bytes, { toString: () => base64, toJSON: () => base64 })
}
