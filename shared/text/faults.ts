/** What the system and the libraries say when they fail, and what that means to somebody who is no programmer. */

export interface Fault {
  /** Matches at the beginning of the raw words, or close to it. */
  marks: RegExp
  cause: string | ((match: RegExpExecArray) => string)
  remedy: string
}

const CORRECT_IT = 'Correct that, and try again.'
const ASK_FOR_HELP = 'Try again. If it keeps happening, show the details to whoever looks after Wheelhouse for you.'

/** `steps.0.maxSteps` is "max steps". */
function nameOfField(path: string | undefined): string {
  const name = path?.split('.').findLast((part) => !/^\d+$/.test(part))
  return name ? `“${name.replace(/\B(?=[A-Z])|_/g, ' ').toLowerCase()}”` : 'A value'
}

function flawOfValue([complaint, path]: RegExpExecArray): string {
  const [, sign, limit, unit = ''] = /([<>]=?)(-?[\d.]*\d)( characters| items)?/.exec(complaint) ?? []
  const bound = { '>=': 'at least', '>': 'more than', '<=': 'at most', '<': 'less than' }[sign ?? '']
  const name = nameOfField(path)
  if (/received undefined|>=1 (?:characters|items)/.test(complaint)) return `${name} is missing.`
  if (bound) return `${name} must ${unit ? 'have' : 'be'} ${bound} ${limit}${unit}.`
  return `${name} is not as Wheelhouse expects it.`
}

/** The first that matches counts. */
export const FAULTS: Fault[] = [
  {
    marks: /\bis not valid YAML: .*?at line (\d+)/,
    cause: ([, line]) => `The file cannot be read as a routine, from line ${line} on.`,
    remedy: 'Correct that line, or export the routine again.',
  },
  {
    // zod's. A site may say "Invalid email" too, but not after the path of a field.
    marks:
      /(?:(?<=^|\(|; )([a-z][\w.]*): (?=Invalid |Too |Unrecognized )|(?:Invalid (?:input|option)|Too (?:small|big)): expected|Invalid string: must|Unrecognized keys?: |^Invalid (?:input|URL)$)[^;]*/,
    cause: flawOfValue,
    remedy: CORRECT_IT,
  },
  {
    marks: /Unexpected (?:token|end of JSON|non-whitespace)|(?:Expected|Unterminated|Bad) .* in JSON/,
    cause: 'A bracket, a comma or a quotation mark is missing or out of place.',
    remedy: CORRECT_IT,
  },
  {
    marks: /\bTAR_[A-Z_]+|\bzlib: |\bZ_[A-Z]+_ERROR|invalid (?:tag|header|version|stanza)\b/,
    cause: 'It is damaged, or is another kind of file.',
    remedy: 'Choose another file, or copy this one again.',
  },
  { marks: /\bE(?:NOSPC|DQUOT)\b/, cause: 'The disk is full.', remedy: 'Make room on it, and try again.' },
  {
    marks: /\bE(?:ACCES|PERM|ROFS)\b/,
    cause: 'This computer does not allow it.',
    remedy: 'Check that you may use that file and its folder, or choose another.',
  },
  { marks: /\bEBUSY\b/, cause: 'Another program has the file open.', remedy: 'Close it there, and try again.' },
  {
    marks: /\bENOENT\b/,
    cause: 'The file or its folder is not there.',
    remedy: 'Check that it was not moved, and that its drive is connected.',
  },
  {
    marks: /\bE(?:NOTDIR|ISDIR|EXIST)\b/,
    cause: 'A file and a folder have been mixed up, or the name is taken.',
    remedy: 'Choose another place or name.',
  },
  {
    marks: /\bERR_(?:PROXY|SOCKS|TUNNEL)_/,
    cause: 'Your network’s proxy did not let it through.',
    remedy: 'Ask whoever runs your network.',
  },
  {
    marks: /\b(?:ENOTFOUND|EAI_AGAIN|ERR_NAME_NOT_RESOLVED)\b/,
    cause: 'Nothing was found at that address.',
    remedy: 'Check its spelling, and that this computer is online.',
  },
  {
    marks: /\b(?:ECONNREFUSED|ERR_CONNECTION_REFUSED|ERR_UNSAFE_PORT)\b/,
    cause: 'Nothing answers at that address.',
    remedy: 'Check the address, or try again later.',
  },
  {
    marks:
      /\bERR_(?:CERT|SSL|TLS|OSSL)_|\berror:[\dA-F]{8}:|\b(?:SSL routines|OPENSSL_internal|EPROTO)\b|self.signed certificate|unable to (?:verify the first|get local issuer) certificate|certificate has expired/,
    cause: 'A secure connection could not be made.',
    remedy: 'Check the address and this computer’s clock, or ask whoever runs your network.',
  },
  {
    marks:
      /\bnet::ERR_|\bE(?:CONN[A-Z]+|TIMEDOUT|HOSTUNREACH|NETUNREACH|PIPE)\b|\bUND_ERR_|fetch failed|Failed to fetch|socket hang up|other side closed|(?<=\()terminated(?=\))/,
    cause: 'The connection failed.',
    remedy: 'Check that this computer is online, and try again.',
  },
  {
    marks: /org\.freedesktop\.|\bD-Bus\b|dbus-launch|libsecret-1\.so/,
    cause: 'This computer’s keychain does not answer.',
    remedy: '',
  },
  {
    marks: /Target page, context or browser has been closed|Target (?:closed|crashed)|Protocol error \(/,
    cause: 'The browser has closed, or no longer answers.',
    remedy: 'Try again.',
  },
  { marks: /Timeout \d+ms exceeded|operation was aborted/, cause: 'It took too long.', remedy: 'Try again.' },
  {
    marks:
      /\bE[A-Z]{2,12}: [a-z/ ]+, [a-z]+\b|\bERR_[A-Z_]{4,}|Cannot (?:read|set) properties of|is not (?:a function|iterable)|Maximum call stack|Minified React error|Error invoking remote method/,
    cause: 'Something unexpected went wrong.',
    remedy: ASK_FOR_HELP,
  },
]

const STATUSES: [RegExp, string][] = [
  [/40[17]/, 'it wants a sign-in'],
  [/403/, 'this is not allowed'],
  [/404|410/, 'there is nothing at that address'],
  [/429/, 'it was asked too often'],
  [/408|50[234]|52\d/, 'it is busy or down'],
  [/5\d\d/, 'it has a fault of its own'],
]

/** What a server means by an HTTP status that is an error. */
export const statusInWords = (status: string): string =>
  STATUSES.find(([codes]) => codes.test(status))?.[1] ?? 'it cannot do what was asked'
