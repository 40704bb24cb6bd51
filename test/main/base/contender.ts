import { takeLock } from '#main/base/store/lock'

// A process that tries for the lock of each folder that it is sent, and keeps whatever it wins.
process.on('message', (folder: string) => {
  void takeLock(folder, { url: 'http://127.0.0.1:1', token: `token-${process.pid}` }).then((claim) =>
    process.send!('owner' in claim ? claim.owner.pid : process.pid),
  )
})
process.send!('ready')
