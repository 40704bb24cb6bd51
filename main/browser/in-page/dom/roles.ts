import { enclosing, matches } from './members.ts'

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/))

export const FIELD_ROLES = words('textbox searchbox combobox spinbutton slider')
export const CONTROL_ROLES = new Set([
  ...FIELD_ROLES,
  ...words('button link checkbox radio switch option menuitem menuitemcheckbox menuitemradio tab treeitem clickable'),
])
/** Roles whose content is worth showing as one indented group. */
export const GROUP_ROLES = words(
  `alert alertdialog application article banner complementary contentinfo dialog form grid group listbox listitem main
  menu menubar navigation radiogroup region search status table tablist tabpanel toolbar tooltip tree treegrid`,
)
export const MEDIA_ROLES = words('img canvas video audio iframe embed progressbar')

const KNOWN_ROLES = new Set([...CONTROL_ROLES, ...GROUP_ROLES, ...MEDIA_ROLES, 'heading', 'row', 'cell'])

const ROLE_ALIASES = new Map(
  Object.entries({ image: 'img', gridcell: 'cell', columnheader: 'cell', rowheader: 'cell', meter: 'progressbar' }),
)

const TAG_ROLES = new Map(
  Object.entries({
    article: 'article',
    aside: 'complementary',
    audio: 'audio',
    button: 'button',
    canvas: 'canvas',
    dialog: 'dialog',
    embed: 'embed',
    fieldset: 'group',
    form: 'form',
    frame: 'iframe',
    iframe: 'iframe',
    img: 'img',
    li: 'listitem',
    main: 'main',
    meter: 'progressbar',
    nav: 'navigation',
    object: 'embed',
    option: 'option',
    output: 'status',
    progress: 'progressbar',
    summary: 'button',
    table: 'table',
    td: 'cell',
    textarea: 'textbox',
    th: 'cell',
    tr: 'row',
    video: 'video',
  }),
)

const INPUT_ROLES = new Map(
  Object.entries({
    button: 'button',
    checkbox: 'checkbox',
    file: 'button',
    image: 'button',
    number: 'spinbutton',
    radio: 'radio',
    range: 'slider',
    reset: 'button',
    search: 'searchbox',
    submit: 'button',
  }),
)

export function isEditor(element: Element): element is HTMLElement {
  if (!(element instanceof HTMLElement)) return false
  if ('editContext' in element && element.editContext) return true
  return element.isContentEditable && (element === document.body || !element.parentElement?.isContentEditable)
}

/** The role that the element declares or that its tag implies; empty when it has none that we show. */
export function roleOf(element: Element): string {
  const tag = element.localName
  const declared = element.getAttribute('role')?.trim().split(/\s+/)[0]?.toLowerCase() ?? ''
  const role = ROLE_ALIASES.get(declared) ?? declared
  // Some toolkits give a dropdown's button the role of the menu that it opens.
  if (role === 'menu' && element.hasAttribute('aria-expanded')) return 'button'
  if (KNOWN_ROLES.has(role) && tag !== 'iframe') return role

  if (element instanceof HTMLInputElement) return INPUT_ROLES.get(element.type) ?? 'textbox'
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? 'listbox' : 'combobox'
  if (tag === 'a' && element.hasAttribute('href')) return 'link'
  if (tag !== 'html' && isEditor(element)) return 'textbox'
  if (/^h[1-6]$/.test(tag)) return 'heading'
  const implied = TAG_ROLES.get(tag) ?? ''
  const isDecoration = role === 'presentation' || role === 'none'
  return isDecoration && !CONTROL_ROLES.has(implied) && implied !== 'iframe' ? '' : implied
}

const listening = new WeakSet<Element>()

/** Only DevTools can see a page's listeners, so the engine tells us of them. */
export function rememberListener(element: Element): void {
  listening.add(element)
}

/** Whether something invites a click although it has no role. */
export function looksClickable(element: Element, cursor: string, parentCursor: string): boolean {
  if (element === document.body || element === document.documentElement) return false
  if (cursor !== parentCursor && (cursor === 'pointer' || cursor === 'grab' || cursor === 'move')) return true
  if (element.hasAttribute('onclick') || element.getAttribute('draggable') === 'true') return true
  // A listener on something large, or on a list, is there for what lies inside.
  if (!listening.has(element) && element.getAttribute('tabindex') !== '0') return false
  return element.clientHeight < innerHeight / 3 && (element.childElementCount < 4 || element.localName === 'tr')
}

/** Many sites mark the current tab or a ticked option with a class alone. */
export function looksSelected(element: Element): boolean {
  const isDeclared = matches(
    element,
    'input, [aria-selected], [aria-checked], [aria-pressed], [aria-current], [aria-expanded]',
  )
  const item = matches(element, 'li > :only-child') ? element.parentElement : null
  const classes = `${element.getAttribute('class')} ${item?.getAttribute('class')}`
  return !isDeclared && /(?:^|\s|is-|--)(?:active|checked|selected|current)(?:\s|$)/.test(classes)
}

export function isDisabled(element: Element): boolean {
  if (matches(element, ':disabled') || enclosing(element, '[aria-disabled=true], [inert]')) return true
  const root = element.getRootNode()
  return root instanceof ShadowRoot && isDisabled(root.host)
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  return 'labels' in element && !(element instanceof HTMLFormElement) && element.labels instanceof NodeList
    ? [...(element.labels as NodeListOf<HTMLLabelElement>)]
    : []
}
