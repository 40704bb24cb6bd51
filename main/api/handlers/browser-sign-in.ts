import { once } from 'node:events'
import type { InputOf, OutputOf } from '#shared/commands'
import type { Services } from './services.ts'

/** Opens an account's profile in the person's ordinary browser, until they close that or the signal aborts. */
export async function* signInWithBrowser(
  { vault, profiles }: Pick<Services, 'vault' | 'profiles'>,
  { name, url }: InputOf<'accounts.signInWithBrowser'>,
  signal: AbortSignal,
): AsyncGenerator<OutputOf<'accounts.signInWithBrowser'>, void> {
  const plan = await vault.accounts.planProfile(name, url)
  const turn = profiles.turn(plan.folder, 'person')
  const aborted = once(signal, 'abort')
  // The turn ends with the browser, however slowly the client reads.
  void aborted.then(() => turn.end())
  try {
    yield 'waiting'
    const { exited } = await turn.wait(signal).then(() => turn.openForPerson(plan.url, plan.keep))
    const ended = exited.then(() => turn.end())
    yield 'open'
    await Promise.race([ended, aborted])
  } catch (error) {
    if (!signal.aborted) throw error
  } finally {
    await turn.end()
  }
}
