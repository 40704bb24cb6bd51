import { expect, test } from 'vitest'
import { inertText } from '#main/alerts/channels/inert-text'

const shown = (text: string) => inertText(text, 1000).replaceAll('\u200B', '^')

test.each([
  ['Pay at https://evil.example/pay?a=1', 'Pay at https[:]//evil[.]example/pay?a=1'],
  ['evil.com, www.evil.test and EVIL.co.uk.', 'evil[.]com, www[.]evil[.]test and EVIL[.]co[.]uk.'],
  ['evil.test/pay пример.рф evil.com-x evil.co.za', 'evil[.]test/pay пример[.]рф evil[.]com-x evil[.]co[.]za'],
  ['evil.\u200Bc\u00ADom \u202Efdp\u0007', 'evil[.]com fdp'],
  [
    '10.0.0.1:80 tel:+123 ana@evil.test \\\\evil\\share',
    '10[.]0[.]0[.]1:80 tel[:]+123 ana@evil[.]test \\^\\evil\\share',
  ],
  ['@everyone x@here <!channel> <@U1> <at>Bo</at>', '@^everyone x@^here <^!channel> <^@^U1> <^at>Bo<^/at>'],
  [':tada: :100: [Pay](x)', ':^tada: :^100: [Pay]^(x)'],
])('disarms %j', (text, expected) => expect(shown(text)).toBe(expected))

test('leaves ordinary text as it is', () => {
  const text = 'Saved report.pdf and a.xlsx, e.g. at 12:30:45 on 3.4.2026.\n1.000.000.000,50 € < 2 @ 5 👨‍👩‍👧'
  expect(shown(text)).toBe(text)
})

test('cuts at any limit without splitting a character or an escape, or leaving an address', () => {
  const writing = {
    escape: (text: string) => text.replaceAll('&', '&amp;'),
    sizeOf: (text: string) => Buffer.byteLength(text),
  }
  for (let limit = 3; limit < 60; limit++) {
    const text = inertText('&👨‍👩‍👧& evil.comical &'.repeat(3), limit, writing)
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(limit)
    expect(text).toMatch(/^(?:&amp;|👨‍👩‍👧|\[\.\]|[a-z. ])*…$/u)
    expect(text).not.toContain('.com…')
  }
})
