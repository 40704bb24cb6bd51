import { parse } from 'tldts'

/** A zero-width space. It parts the signs of a piece of markup, and does not show. */
export const GAP = '\u200B'

const LINE_BREAK = /\r\n?|[\v\f\u0085\u2028\u2029]/g
/** Control characters, and those that hide in a word or turn text around. Joiners stay, for emoji and Persian. */
const HIDDEN = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u00AD\u200B\u2060\uFEFF]/gu

const DOTTED_NAME = /(?<![\p{L}\p{M}\p{N}-])[\p{L}\p{M}\p{N}-]+(?:\.[\p{L}\p{M}\p{N}-]+)+/gu
const IP_ADDRESS = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.|$)){4}$/
const SCHEME_COLON =
  /:(?=\/\/)|(?<=\b(?:https?|mailto|tel|sms|callto|facetime|skype|sip|xmpp|geo|magnet|file)):(?=\S)/gi

/** The first sign of each thing that some app acts on. */
const OPENERS = new RegExp(
  [
    /(?<![\p{L}\p{N}])@(?=\S)|@(?=everyone|here|channel|all\b)/u, // @ana
    /<(?=\S)/u, // <!channel>, <@id>, <at>, <b>
    /(?<!\d):(?=[\w+-]+:)|:(?=[a-z+-][\w+-]*:)/u, // :smile:, but not 12:30:00
    /\](?=\()/u, // [label](address)
    /\\(?=\\\w)/u, // \\server\share
  ]
    .map(({ source }) => source)
    .join('|'),
  'giu',
)

/** Apps link a name that has a real ending such as `.com` in it, or that stands as a host does. They leave `report.pdf`. */
function isHost(name: string, before: string, after: string): boolean {
  const labels = name.split('.').slice(1)
  if (IP_ADDRESS.test(name) || /^www\./i.test(name) || before.endsWith('//')) return true
  if (/\.\p{L}{2,}$/u.test(name) && (before.endsWith('@') || /^(?:\/|:\d)/.test(after))) return true
  // An app may end a link at a hyphen, or where the Latin letters do.
  const endings = labels.flatMap((label) => [label, /^[a-z]*/i.exec(label)?.[0]])
  return endings.some((ending) => ending && parse(`a.a.${ending}`).isIcann)
}

/** Links are broken visibly, as in `example[.]com`, since some apps read an address through invisible characters. */
function disarm(text: string): string {
  return text
    .replace(OPENERS, `$&${GAP}`)
    .replace(DOTTED_NAME, (name: string, at: number, whole: string) =>
      isHost(name, whole.slice(0, at), whole.slice(at + name.length)) ? name.replaceAll('.', '[.]') : name,
    )
    .replace(SCHEME_COLON, '[:]')
}

interface Writing {
  /** The service's own escaping. */
  escape?: (text: string) => string
  /** What the limit counts. By default, UTF-16 units. */
  sizeOf?: (text: string) => number
}

/** Text of which no app makes a link, a mention or an emoji, and that is at most `limit` long once it is escaped. */
export function inertText(text: string, limit: number, writing: Writing = {}): string {
  const { escape = (plain) => plain, sizeOf = ({ length }) => length } = writing
  const visible = text
    .replace(LINE_BREAK, '\n')
    .replace(HIDDEN, '')
    .replace(/\p{Cs}/gu, '\uFFFD')
    .trim()
  const whole = escape(disarm(visible))
  if (sizeOf(whole) <= limit) return whole

  // It is cut before it is escaped, so that no escape is split, and no address is left over by the cut.
  const characters = Array.from(new Intl.Segmenter().segment(visible.slice(0, limit + 1)), ({ segment }) => segment)
  const cutAt = (count: number): string => escape(disarm(`${characters.slice(0, count).join('')}…`))
  let [fitting, tooMany] = [0, characters.length]
  while (tooMany - fitting > 1) {
    const middle = Math.floor((fitting + tooMany) / 2)
    if (sizeOf(cutAt(middle)) <= limit) fitting = middle
    else tooMany = middle
  }
  return cutAt(fitting)
}

export const oneLine = (text: string): string => text.replace(/[\s\u0085]+/g, ' ').trim()
