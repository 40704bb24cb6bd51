const pages = new Map()
/** Of dialogs: `{ page, listener, isOnce }`. */
let listeners = []

function urlMatches(wanted, url) {
  if (typeof wanted === 'function') {
    const [, origin, host, pathname, search = '', hash = ''] = /^(\w+:\/*([^/?#]*))([^?#]*)(\?[^#]*)?(#.*)?/.exec(url)
    return wanted({
      href: url,
      origin,
      host,
      hostname: host.replace(/:\d+$/, ''),
      pathname,
      search,
      hash,
      toString: () => url,
    })
  }
  if (wanted instanceof RegExp) return wanted.test(url)
  const glob = wanted.replace(/\*\*|\{([^}]*)\}|[^\w]/g, (token, choices) => {
    if (choices !== undefined) return `(?:${choices.replace(/[^\w,]/g, '\\$&').replaceAll(',', '|')})`
    return { '**': '.*', '*': '[^/]*' }[token] ?? `\\${token}`
  })
  return new RegExp(`^${glob}/?$`).test(url)
}

/** As in Playwright, one that nobody listens for is dismissed. */
function announceDialog({ page, type, message, defaultText }) {
  const dialog = surface('dialog', {
    type: () => type,
    message: () => message,
    defaultValue: () => defaultText,
    accept: (text) => call('dialog.accept', { page }, [text]),
    dismiss: () => call('dialog.dismiss', { page }),
  })
  const own = listeners.filter((each) => each.page === page)
  listeners = listeners.filter((each) => !(own.includes(each) && each.isOnce))
  if (own.length === 0) dialog[type === 'beforeunload' ? 'accept' : 'dismiss']().catch(fail)
  for (const { listener } of own) Promise.resolve(dialog).then(listener).catch(fail)
}

function waitForEvent(owner, event, options, page) {
  const what = `${owner}.waitForEvent('${event}')`
  const { pages: opened, downloads } = world
  if (event === (owner === 'page' ? 'popup' : 'page'))
    return until(what, options, () => world.pages[opened.length] && pageOf(opened.length))
  if (owner === 'page' && event === 'download') {
    const arriving = until(what, options, () => world.downloads[downloads.length])
    return arriving.then((name) => surface('download', { suggestedFilename: () => name }))
  }
  if (owner !== 'page' || event !== 'dialog') throw new TypeError(`${what} is not available in scripts.`)
  let dialog
  listeners.push({ page, listener: (opened) => (dialog = opened), isOnce: true })
  return until(what, options, () => dialog)
}

/** A modifier that is held joins the keys that are pressed, since the policy judges a chord as a whole. */
function keyboardOf(place) {
  const held = new Set()
  const press = (key, options, origin) => call('keyboard.press', place, [[...held, key].join('+'), options], origin)
  return surface('keyboard', {
    press: (key, options) => press(key, options),
    async down(key) {
      if (/^(Alt|Control|Meta|Shift)/.test(key)) held.add(key)
      else await press(key)
    },
    up: async (key) => void held.delete(key),
    insertText: (text) => call('keyboard.type', place, [text]),
    async type(text, options) {
      const origin = here()
      for (const part of text.split(/(\n)/).filter(Boolean))
        await (part === '\n' ? press('Enter', options, origin) : call('keyboard.type', place, [part, options], origin))
    },
  })
}

/** From `down` to `up` is one click or one drag, for the same reason. */
function mouseOf(place) {
  let at = { x: 0, y: 0 }
  let pressed
  const send = (name, x, y, options) => call(`mouse.${name}`, place, [(at = { x, y }), options])
  return surface('mouse', {
    click: (x, y, options) => send('click', x, y, options),
    dblclick: (x, y, options) => send('click', x, y, { ...options, clickCount: 2 }),
    async move(x, y) {
      if (pressed) at = { x, y }
      else await send('move', x, y)
    },
    down: async (options) => void (pressed = { from: at, options }),
    async up() {
      const { from, options } = pressed ?? {}
      pressed = undefined
      if (from?.x === at.x && from.y === at.y) await send('click', at.x, at.y, options)
      else if (from) await call('mouse.drag', place, [from, at])
    },
    wheel: (deltaX, deltaY) => call('mouse.wheel', place, [at, deltaX, deltaY]),
  })
}

function responseOf(response) {
  const { status, url } = response ?? {}
  return (
    response && surface('response', { status: () => status, ok: () => status >= 200 && status < 300, url: () => url })
  )
}

function pageOf(id) {
  if (pages.has(id)) return pages.get(id)
  const place = { page: id }
  const now = () => world.pages[id]
  const sending =
    (name) =>
    (...args) =>
      call(`page.${name}`, place, args)
  const listening = (isOnce) => (event, listener) => {
    if (event !== 'dialog') throw new TypeError(`page.on('${event}') is not available in scripts, only 'dialog'.`)
    listeners.push({ page: id, listener, isOnce })
    return page
  }
  const page = surface('page', {
    ...findersOf(FINDERS, place),
    ...membersOf(
      SHARED_WITH_PAGE,
      (name) =>
        (selector, ...args) =>
          page
            .locator(selector)
            .first()
            [name](...args),
    ),
    ...membersOf('bringToFront close content title waitForLoadState', sending),
    ...membersOf(
      'goBack goForward goto reload',
      (name) =>
        (...args) =>
          sending(name)(...args).then(responseOf),
    ),
    $: async (selector) => ((await page.locator(selector).count()) > 0 ? page.locator(selector).first() : null),
    $$: (selector) => page.locator(selector).all(),
    $eval: (selector, ...args) =>
      page
        .locator(selector)
        .first()
        .evaluate(...args),
    $$eval: (selector, ...args) => page.locator(selector).evaluateAll(...args),
    context: () => context,
    dragAndDrop: (from, to, options) => page.locator(from).first().dragTo(page.locator(to).first(), options),
    evaluate: (...args) => evaluate('page.evaluate', place, ...args),
    isClosed: () => now().isClosed,
    keyboard: keyboardOf(place),
    mouse: mouseOf(place),
    off: (_, listener) => void (listeners = listeners.filter((each) => each.listener !== listener)),
    on: listening(false),
    once: listening(true),
    screenshot: (options) => call('page.screenshot', place, [options]).then(pictureOf),
    setDefaultTimeout: (timeout) => void (defaultTimeout = timeoutOf({ timeout })),
    url: () => now().url,
    viewportSize: () => now().viewport,
    waitForEvent: (event, options) => waitForEvent('page', event, options, id),
    waitForFunction: (...args) => evaluate('page.waitForFunction', place, ...args),
    async waitForNavigation(options) {
      const { url, arrivals } = now()
      const hasMoved = () => now().url !== url || now().arrivals > arrivals
      await until('page.waitForNavigation', options, () => hasMoved() && urlMatches(options?.url ?? '**', now().url))
    },
    async waitForSelector(selector, options) {
      const found = page.locator(selector).first()
      await found.waitFor(options)
      return /hidden|detached/.test(options?.state) ? null : found
    },
    waitForTimeout: (ms) => sleep(ms),
    async waitForURL(wanted, options) {
      await until(`page.waitForURL(${show(wanted)})`, options, () => urlMatches(wanted, now().url))
    },
  })
  pages.set(id, page)
  return page
}

const context = surface('context', {
  newPage: () => call('context.newPage', { page: world.current }).then(() => pageOf(world.current)),
  pages: () => world.pages.flatMap(({ isClosed }, id) => (isClosed ? [] : [pageOf(id)])),
  setDefaultTimeout: (timeout) => void (defaultTimeout = timeoutOf({ timeout })),
  waitForEvent: (event, options) => waitForEvent('context', event, options),
})
