import { expect, test } from 'vitest'
import { channelPair } from '#main/api/transport/channels'
import { Client } from '#shared/commands/client'

test('hangs up on an answer that is no message, and fails what was waiting', async () => {
  const [ours, theirs] = channelPair()
  const listing = new Client(ours).call('runs.list', {})
  theirs.send('<h1>Bad gateway</h1>')
  await expect(listing).rejects.toThrow('connection to Wheelhouse was lost')
})
