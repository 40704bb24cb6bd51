import { encodeHTML } from 'entities'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { actions } from '#main/actions/registry'
import { Redactor } from '#main/secrets/redactor'
import { leaksIn } from '#test/support/leaks'

function knowing(...secrets: string[]) {
  const redactor = new Redactor()
  for (const secret of secrets) redactor.add(secret)
  return redactor
}

describe('forms', () => {
  const hex = (character: string) => character.codePointAt(0)!.toString(16)
  const json = (text: string) => JSON.stringify(text).slice(1, -1)
  const base64 = (text: string) => Buffer.from(text).toString('base64')
  const ESCAPED: Record<string, (secret: string) => string> = {
    plain: String,
    url: encodeURIComponent,
    form: (secret) => new URLSearchParams({ '': secret }).toString().slice(1),
    'url twice': (secret) => encodeURIComponent(encodeURIComponent(secret)),
    'url, every byte': (secret) => Buffer.from(secret).toString('hex').replace(/../g, '%$&'),
    'html by name': encodeHTML,
    'html in decimal': (secret) => secret.replace(/./gsu, (each) => `&#${each.codePointAt(0)};`),
    'html in hex': (secret) => secret.replace(/./gsu, (each) => `&#x${hex(each)};`),
    json: (secret) => json(secret).replaceAll('/', '\\/'),
    'json, every unit': (secret) => secret.replace(/./gs, (unit) => `\\u${hex(unit).padStart(4, '0')}`),
    'json in a url': (secret) => encodeURIComponent(json(secret)),
    'html in json in json': (secret) => json(json(encodeHTML(secret))),
    ...Object.fromEntries(['NFC', 'NFD', 'NFKC', 'NFKD'].map((form) => [form, (secret) => secret.normalize(form)])),
    'upper case': (secret) => secret.toUpperCase(),
    'spaced out': (secret) => Array.from(secret).join(' '),
  }
  const ENCODED: typeof ESCAPED = {
    base64,
    'base64 after one byte': (secret) => base64(`kim:${secret}`),
    'base64 after two': (secret) => base64(`anna:${secret}`),
    'base64url of json': (secret) => Buffer.from(JSON.stringify({ password: secret, at: 1 })).toString('base64url'),
    'base64 in a url': (secret) => encodeURIComponent(base64(secret)),
    'base64 of a url': (secret) => base64(encodeURIComponent(secret)),
  }
  const unit = fc.oneof(
    fc.constantFrom(...Array.from(` !"#$%&'+/;<=>?@\\_-üßéﬁ密😀`)),
    fc.string({ unit: 'grapheme-ascii', minLength: 1, maxLength: 1 }),
    fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 }),
  )
  const secrets = fc.string({ unit, minLength: 3, maxLength: 30 }).map((middle) => `Zq7k2w${middle}9x`)

  test('any secret is hidden in each, and nothing around it is', async () => {
    await fc.assert(
      fc.asyncProperty(secrets, async (secret) => {
        const redactor = knowing(secret)
        for (const [form, spell] of Object.entries(ESCAPED))
          expect(redactor.text(`Got (${spell(secret)}) back`), form).toBe('Got ([secret]) back')
        // What stays is the encoding of what stood around it.
        for (const [form, spell] of Object.entries(ENCODED))
          expect(redactor.text(`(${spell(secret)})`), form).toMatch(/^\([\w+/-]{0,18}\[secret\][\w+/=%-]{0,18}\)$/)
      }),
      { seed: 11, numRuns: 150 },
    )
  })

  test('the search for leaks finds each, whole or cut short, and none once the redactor has been', () => {
    const secret = 'Zq7 "ü"/k&w+marker-19'
    for (const [form, spell] of Object.entries({ ...ESCAPED, ...ENCODED })) {
      for (const text of [spell(secret), spell(secret.slice(0, 20))]) {
        expect(leaksIn(text, secret), form).not.toEqual([])
        expect(leaksIn(knowing(secret).text(text), secret), form).toEqual([])
      }
    }
  })

  test.for([
    ['4242424242424242', '4242 4242 4242 4242'],
    ['4000 0566 5566 5556', '4000-0566-5566-5556'],
    ['481593', '481 593'],
    ['481593', '4&d=8&d=1&d=5&d=9&d=3'],
    ['4711', '4 7 1 1'],
    ['JBSWY3DPEHPK3PXP', 'jbsw y3dp ehpk 3pxp'],
    ['orchard-gate', 'orch**ard**-gate'],
    ['pässwörd-1', btoa('pässwörd-1').replaceAll('=', '')],
    ['50%41&amp;\\n!', '50%2541%26amp%3B%5Cn!'],
  ])('%s is hidden as %s', ([secret, shown]) => {
    expect(knowing(secret!).text(`<${shown}>`)).toBe('<[secret]>')
  })
})

describe('beginnings', () => {
  test.for([
    ['password123', 'Forgot password? Enter password… Passwords do not pass.'],
    ['Password*', 'Password * is needed'],
    ['correct-horse', 'That is incorrect, so correct hours by the corner'],
    ['Summer2024!', 'Summer 2024 sale'],
    ['sign-in-4-me', 'The sign-in page'],
    ['4242424242424242', 'Visa ending in 4242'],
  ])('of %s leave alone: %s', ([secret, text]) => {
    expect(knowing(secret!).text(text!)).toBe(text)
  })

  test.for([
    ['password123', 'Got password1 and passw… and pass****', 'Got [secret] and [secret]… and [secret]****'],
    ['correct-horse', 'Got correct-ho', 'Got [secret]'],
    ['4000056655665556', 'Card 4000 0566 55', 'Card [secret]'],
    ['correct-horse', 'c co cor corr corre correc correct.', '[secret].'],
    ['Zq7k2w-abc', 'Zq7k2w-ab Zq7k2w-ax', '[secret] [secret]'],
  ])('of %s are hidden in: %s', ([secret, text, shown]) => {
    expect(knowing(secret!).text(text!)).toBe(shown)
  })

  test('are all hidden, as words of their own, where a page has echoed them', () => {
    const run = new Redactor(knowing('correct-horse'))
    run.addEcho('correct-horse')
    expect(run.text('cor, ?q=correct, incorrect, corner')).toBe('[secret], ?q=[secret], incorrect, corner')
    expect(run.root.text('correct')).toBe('correct')
  })
})

test('hides a short secret only where it stands alone, and overlapping secrets whole', () => {
  expect(knowing('4711').text('PIN 4711, order 147110, 验证码4711')).toBe('PIN [secret], order 147110, 验证码[secret]')
  const child = new Redactor(knowing('orchard-gate'))
  child.add('gate-keeper')
  expect(child.text('ORCHARD-GATE-keeper!')).toBe('[secret]!')
  expect(child.root.text('gate-keeper')).toBe('gate-keeper')
})

test('hides a secret that runs across pieces in each of them', () => {
  expect(knowing('481593').pieces(['Code', 'is 48', '', '15', '93.', 'Go'], '\n')).toEqual([
    'Code',
    'is [secret]',
    '',
    '[secret]',
    '[secret].',
    'Go',
  ])
})

test('puts a stand-in for the whole of a username, and for no less', () => {
  const redactor = knowing('username')
  redactor.add('kim7@example.com', { shownAs: '[username]' })
  const shown = redactor.text('kim7@example.com, ?to=kim7%40example.com, kim7@example.org')
  expect(shown).toBe('[username], ?to=[username], kim7@example.org')
  expect(redactor.text(shown)).toBe(shown)
})

test('leaves placeholders and its own mark alone, whatever the password is', () => {
  const text = 'Type {{secret:My bank.password}}, then {{secret:gitea.totp}}: [secret]'
  expect(knowing('secret', 'password', 'gitea', '{{secret:gitea.totp}}').text(text)).toBe(text)
  expect(knowing('Zq7!marker').text('{{secret:Zq7!marker.password}}')).toBe('{{secret:[secret].password}}')
})

describe('a record', () => {
  const id = '47110815-4711-4711-8711-471108154711'

  test('keeps its keywords, ids and times', () => {
    const record = {
      state: { phase: 'needs_person', cause: 'model' },
      vault: { state: 'locked', protection: 'keychain' },
      approvalId: id,
      updatedAt: '2031-03-09T17:45:00.471Z',
      liveViewEndpoint: `http://127.0.0.1:4711/view/${id}_0f/`,
      actions: actions.map(({ type }) => ({ type, ref: 'e471' })),
    }
    const words = ['person', 'model', 'locked', 'keychain', '4711', '2031', 'e471', ...actions.map(({ type }) => type)]
    expect(knowing(...words).json(record)).toEqual(record)
  })

  test('lets no other text through under their names', () => {
    const names = 'ref id type kind status state cause base64 version cursor updatedAt liveViewEndpoint reason'
    const all = (value: unknown) => Object.fromEntries(names.split(' ').map((name) => [name, value]))
    expect(knowing('hunter').json(all('hunter'))).toEqual(all('[secret]'))
    expect(knowing('running').json(all({ text: ['running', 1] }))).toEqual(all({ text: ['[secret]', 1] }))
  })
})

test('no secret and no page makes it slow', () => {
  const long = Array.from({ length: 20_000 }, (_, index) => `${index.toString(36)}é`.padEnd(5, '&')).join('')
  const began = process.cpuUsage()
  const redactor = knowing(
    long,
    `${'a'.repeat(100_000)}b`,
    ...Array.from({ length: 200 }, (_, n) => `aaaaaaaaaaaa-${n}!`),
  )
  expect(redactor.text(`<${encodeURIComponent(long)}>`)).toBe('<[secret]>')
  for (const unit of ['a', 'aaaaaaaaaaaa-', '%25', '&amp;amp;', '\\', ' ', 'ﷺ', '{{secret:', '[secret]aaaaaaaaaaaa-1!'])
    redactor.text(unit.repeat(200_000 / unit.length))
  // Far above what it takes, and far below what any search that goes back over the text would.
  expect(process.cpuUsage(began).user).toBeLessThan(6_000_000)
})
