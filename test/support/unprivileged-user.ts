import { execFileSync } from 'node:child_process'

/** For a server that refuses to run as root: the user `nobody` if we are root, and otherwise undefined. */
export function unprivilegedUser() {
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']))
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined
}
