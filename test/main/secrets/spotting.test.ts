import { describe, expect, test } from 'vitest'
import { asksToScanKey, secretsShownIn } from '#main/secrets/shown-secrets'
import { replaceSecrets, type SpottedSecret } from '#shared/secrets'
import { secretsInAddresses } from '#shared/secrets/in-addresses'
import { secretsInGoal, signInIn } from '#shared/secrets/in-goals'

/** Each text has its secrets, and nothing else, between ⟦ and ⟧. */
const spots = (find: (text: string) => SpottedSecret[]) => (marked: string) => {
  const text = marked.replace(/[⟦⟧]/g, '')
  expect(replaceSecrets(text, find(text), ({ value }) => `⟦${value}⟧`)).toBe(marked)
}
const HEX = '9f86d081884c7d659a2feaa0c55ad015a3bf4f1b'

test.for([
  'https://ada:⟦p%40ss⟧@example.com/',
  `https://⟦${HEX}⟧@git.example/repo`,
  'Open https://x.example/feed?lang=de&key=⟦Feed-Key-8841zz⟧.',
  '/export?api_key=⟦plainword⟧&apiKey=⟦abcd⟧#access_token=⟦a.b.c-d⟧',
  `https://s3.example/a.pdf?X-Amz-Expires=60&X-Amz-Signature=⟦${HEX}⟧`,
  'otpauth://totp/Shop:ada?secret=⟦JBSWY3DPEHPK3PXP⟧&issuer=Shop',
  `https://jira.example/browse?key=SHOP-123456&sortkey=${HEX}&page_token=${HEX}&token=ETH&bypass=true`,
  '/t?showPassword=false&resetPassword=true&buspass=annual&password=null',
  'https://x.example:8443/@ada?key={{key}}&password=[secret]&commit=9f86d081884c7d659a2f',
])('in an address: %s', spots(secretsInAddresses))

describe('in a goal', () => {
  test.for([
    'Sign in as ada with password ⟦Goal-Pw-7731xq⟧, and pay the bill',
    'Log in (user ada, pw: ⟦sunshine⟧) and export',
    'Log in with username ada and password ⟦sunshine⟧ then export',
    'The password for the new user is ⟦Tr0ub4dor&3⟧.',
    'Set her password to "⟦correct horse battery⟧" and save',
    'Sign in as ada@example.com / ⟦Hunter2!⟧ first',
    'Melde dich mit dem Passwort ⟦Sommer2031⟧ an',
    '用密码⟦abc12345⟧，登录',
    'Use the API key ⟦k3J9-x77Qa-0Lm2p⟧, PIN ⟦4821⟧ and card ⟦4000 0566 5566 5556⟧',
    'Paste ⟦ghp_16C7e42F292c6912E7710c838347Ae178B4a⟧ into the settings',
    'The verification code is ⟦481593⟧',
    'Change the password of dave from ⟦Otter-X-1111⟧ to ⟦Otter-Y-2222⟧',
    'Sign in as ada with password ⟦Blue Horse Battery 9⟧ and list users',
    'Take the password from Settings to the wiki',
    '密码是⟦abc123⟧然后下载发票',
    'パスワードをリセットしてCSVをダウンロードしてください',
    'Log in, then go to Invoices / 2031 and download',
    'Reset the password for Ada and set status to In-Progress',
    'Reset the password for ada@example.com, and tell me if the password is expired',
    'Set the password to expire in 30 days, and turn on password self-service',
    'Sign in with the password manager. Password: see the wiki',
    'Create a token "ci-deploy", delete the token deploy-2024, and pin 1234 to the board',
    'Sign in with password {{secret:shop.password}} and track parcel 4000056655665556',
  ])('%s', spots(secretsInGoal))

  test('a password comes with its username', () => {
    expect(signInIn('Sign in as ada.k with password Pw-1234.')).toEqual({ username: 'ada.k', password: 'Pw-1234' })
    expect(signInIn('Log in, password: Pw-1234 (ada@example.com)')?.username).toBe('ada@example.com')
    expect(signInIn('Open https://ada:Pw-1234@example.com')).toBeUndefined()
  })
})

describe('on a page', () => {
  test.for([
    `Your new token has been generated. Copy it now as it will not be shown again.\n⟦${HEX}⟧\nManage tokens`,
    'Or enter the secret: ⟦JBSWY3DPEHPK3PXPJBSWY3DP⟧',
    'Setup key\n⟦jbsw y3dp ehpk 3pxp⟧\nCode',
    `Client ID: 1b4e28ba-2fa1-11d2-883f-0016d3cca427\nClient secret\nCopy\n⟦${HEX}⟧`,
    'Store your single-use recovery key (⟦K7QWERTZ⟧) in a safe place',
    'Recovery codes\nKeep these safe.\n1. ⟦a1b2c-3d4e5⟧\n2. ⟦fabcd-eabcd⟧\n3. ⟦99887-76655⟧\nDone',
    'User added. Temporary password\n⟦Xy7!kq2p⟧',
    `Name | API key | Made\nci | ⟦${HEX}⟧ | today\nweb | ⟦${HEX.replace('9f', '0a')}⟧ | today`,
    `Dein API-Schlüssel: ⟦${HEX}⟧`,
    `Fix the refresh of the token when it lapses\nAda committed\n${HEX}`,
    `Token ID: ${HEX}\nPublic key: ${HEX}\nToken name: deploy-2031-nightly-7`,
    'Password reset request: INC0012345\nPin to top: INV-2031-001\nDiscard parcel 4000056655665556',
    `New token parser: ${HEX}`,
    `The token for ci is ⟦${HEX}⟧`,
    'API token\nORD-2031-000123456\nChange password\nInvoice-2031-001',
    'Password: last changed 2031-01-05\nThe secret: your code will come soon',
  ])('%s', spots(secretsShownIn))

  test.for(['eyJ-', 'token ', 'token|', 'Name | API key\n', 'secret: ....'])(
    'a page full of "%s" does not keep the engine busy',
    (part) => {
      expect(secretsShownIn(part.repeat(200_000))).toEqual([])
    },
  )

  test('a picture to scan is known by the words around it', () => {
    expect(asksToScanKey('Scan this image with your authentication application')).toBe(true)
    expect(asksToScanKey('Scan the QR code to get our app')).toBe(false)
  })
})
