import { once } from 'node:events'
import { truncate, writeFile } from 'node:fs/promises'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { describe, expect, onTestFinished, test } from 'vitest'
import { emailChannel } from '#main/alerts/channels/email'
import { EmailSettings } from '#shared/model/alerts/email'
import { needsCompanyNetwork, startCompanyNetwork, useVariables } from '#test/support/company-network'
import { freePort } from '#test/support/free-port'
import { needsMailpit, startMailpit } from '#test/support/mailpit'
import { temporaryFolder } from '#test/support/temporary-folder'
import { exampleAlert } from './example-alert.ts'

needsMailpit()

function send(settings: Partial<EmailSettings>, alert = exampleAlert()) {
  const usual = { kind: 'email', host: '127.0.0.1', from: 'desk@example.com', to: ['ana@example.com'] }
  const destination = { ...EmailSettings.parse({ ...usual, ...settings }), id: 'id', name: 'office' }
  return emailChannel.send(destination, alert, new AbortController().signal)
}

const failure = (outcome: string, advice: string) => ({ outcome, message: expect.stringContaining(advice) })

async function fileOf(name: string, megabytes?: number) {
  const path = join(await temporaryFolder(), name)
  await writeFile(path, 'a,b')
  if (megabytes) await truncate(path, megabytes * 2 ** 20)
  return { name, path }
}

test('sends plain text to each recipient, of which a page makes no header or link', async () => {
  const mailpit = await startMailpit({ login: 'desk:hunter2' })
  const settings = {
    port: mailpit.port,
    username: 'desk',
    password: 'hunter2',
    to: ['ana@example.com', 'bo@example.com'],
  }
  const alert = exampleAlert({
    title: 'Hi\r\nBcc: eve@evil.test =?utf-8?B?ZXZpbC5jb20=?=',
    text: 'Größe\r\n.\r\nhttps://evil.com',
    files: [await fileOf('rows.csv'), await fileOf('huge.pdf', 11)],
  })
  await send({ ...settings, attachesResults: true }, alert)
  await send(settings, alert)

  const mails = await mailpit.messages()
  const mail = mails.find(({ Attachments }) => Attachments.length > 0)!
  expect(mail).toMatchObject({ To: settings.to.map((Address) => ({ Address })), Bcc: [], HTML: '' })
  expect(mail.Subject.replaceAll('\u200B', '')).toBe('Hi Bcc: eve@evil[.]test =?utf-8?B?ZXZpbC5jb20=?=')
  expect(mail.Text).toMatch(/Größe\s+\.\s+https\[:\]\/\/evil\[\.\]com\s+Too large to attach, or gone: huge\.pdf/)
  expect(await mailpit.attachment(mail, 0)).toBe('a,b')
  expect(mails.flatMap(({ Attachments }) => Attachments)).toMatchObject([{ FileName: 'rows.csv' }])
  expect(mails.map(({ MessageID }) => MessageID)).toEqual([mail.MessageID, mail.MessageID])
})

test('says what to change, and sends no password in the clear to another computer', async () => {
  const mailpit = await startMailpit({ login: 'desk:hunter2', flags: ['--smtp-allowed-recipients', '^ana@'] })
  const good = { port: mailpit.port, username: 'desk', password: 'hunter2' }
  const wrong: [Partial<EmailSettings>, string][] = [
    [{ password: 'hunter3' }, 'did not accept the username and password'],
    [{ password: undefined }, 'asks you to sign in'],
    [{ to: ['anna@example.com'] }, 'will not send to anna@example.com'],
    [{ encryption: 'tls' }, 'No encrypted connection'],
    // It leads to the same server, but is not known as this computer.
    [{ host: '0.0.0.0', encryption: 'none' }, 'the password was not sent'],
  ]
  for (const [change, advice] of wrong)
    await expect(send({ ...good, ...change })).rejects.toMatchObject(failure('not_taken', advice))
  expect(await mailpit.messages()).toEqual([])

  const partly = send({ ...good, to: ['ana@example.com', 'bo@example.com'] })
  await expect(partly).rejects.toMatchObject(failure('unknown', 'would not send to bo@example.com'))
  expect(await mailpit.messages()).toHaveLength(1)
  await mailpit.stop()
  await expect(send(good)).rejects.toMatchObject(failure('not_taken', 'Check the address and the port'))
})

test('trusts no certificate that a server has made itself', async () => {
  const mailpit = await startMailpit({
    flags: ['--smtp-tls-cert', 'sans:localhost', '--smtp-tls-key', 'sans:localhost'],
  })
  await expect(send({ port: mailpit.port })).rejects.toMatchObject(
    failure('not_taken', 'does not trust the certificate'),
  )
})

describe('in a company', () => {
  needsCompanyNetwork()

  test('goes through its proxy with either kind of encryption, or else directly', async () => {
    const { host, authority, certificate, key } = await startCompanyNetwork()
    const mailpit = await startMailpit({
      login: 'desk:hunter2',
      flags: ['--smtp-tls-cert', certificate, '--smtp-tls-key', key],
    })
    const account = { port: mailpit.port, username: 'desk', password: 'hunter2' }
    useVariables({ HTTPS_PROXY: host, SSL_CERT_FILE: authority })
    await send({ ...account, host: 'plain.test' })
    await send({ ...account, host: 'secure.test', encryption: 'tls' })
    expect(await mailpit.messages()).toHaveLength(2)

    const inside = await startMailpit()
    useVariables({ HTTPS_PROXY: `127.0.0.1:${await freePort()}` })
    await send({ port: inside.port, host: '0.0.0.0' })
    expect(await inside.messages()).toHaveLength(1)
  })
})

test('leaves the results out for a server that finds them too large', async () => {
  const mailpit = await startMailpit({ flags: ['--max-message-size', '1'] })
  await send({ port: mailpit.port, attachesResults: true }, exampleAlert({ files: [await fileOf('big.pdf', 2)] }))
  expect(await mailpit.messages()).toMatchObject([{ Attachments: [], Text: expect.stringContaining('big.pdf') }])
})

test.each([
  ['DATA', 'not_taken'],
  ['.', 'unknown'],
])('a connection that breaks at %j leaves the e-mail %s', async (last, outcome) => {
  const server = createServer((socket) => {
    let isInMessage = false
    socket.write('220 Hello\r\n')
    createInterface(socket).on('line', (line) => {
      if (line === last) socket.destroy()
      else if (!isInMessage) socket.write(line === 'DATA' ? '354 Go on\r\n' : '250 OK\r\n')
      isInMessage ||= line === 'DATA'
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  await expect(send({ port: (server.address() as AddressInfo).port })).rejects.toMatchObject({ outcome })
})
