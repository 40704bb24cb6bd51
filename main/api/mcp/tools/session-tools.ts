import { z } from 'zod'
import { isIn } from '#main/actions/traits'
import { WheelhouseError } from '#shared/errors'
import { dependentsOfAccount, LoginSummary, VaultName } from '#shared/model/accounts'
import { statusOf } from '#shared/model/runs'
import { stateOf } from '#shared/model/runs/events'
import { findNamed } from '#shared/text/names'
import { checkUnscheduled } from '../operators-own.ts'
import { named, savedSession } from '../session-choice.ts'
import { type Call, defineTool, DONE, Done, doneAffecting } from '../tool.ts'
import { reasonOf, waitForEnd } from '../waiting.ts'
import { Handle } from './browser-tools.ts'

const OfSession = z.object({ session: VaultName })
const SignIn = z.object({ credential: z.string(), url: z.string(), session: VaultName })
const SignedIn = z.looseObject({ status: z.string(), session: z.string() })

const BY_HAND = 'Or use open_browser, act with {{secret:NAME.password}}, and save_session.'

async function logIn(
  { session, url, ...given }: z.infer<typeof SignIn>,
  call: Call,
): Promise<z.infer<typeof SignedIn>> {
  const { client, starter } = call
  const credentials = await client.call('credentials.list', { url })
  const remedy = 'The operator adds accounts on the Accounts screen. Or use open_browser and ask_person.'
  const { name: credential } = named(credentials, given.credential, 'credential for that site named', remedy)
  const isNew = !findNamed(await client.call('logins.list', {}), session)
  if (!isNew && !findNamed(await client.call('logins.list', { url }), session))
    throw new WheelhouseError('usage', `The session "${session}" is for another site. Choose another name.`)
  await checkUnscheduled('login', session, client)

  const { runId, watchEndpoint } = await client.call('runs.start', {
    goal: `Sign in as ${credential}`,
    url,
    steps: [{ kind: 'sign_in', id: 'sign-in', credential }],
    login: session,
    ...starter,
  })
  // The run may have got past the password, and no further.
  const discard = async (): Promise<void> => {
    if (isNew) await client.call('logins.forget', { name: session }).catch(() => {})
  }
  const events = await waitForEnd(runId, call).catch(async (error: unknown) => {
    await discard()
    throw error
  })
  const state = stateOf(events)
  if (state.phase !== 'finished') {
    const next = 'Call wait_for_scenario_run. If the person signs in, only they can keep the session.'
    return { status: statusOf(state), session, reason: reasonOf(state), next, runId, watchEndpoint }
  }
  const hasTried = events.some(
    (event) => event.type === 'handed_back' || (event.type === 'intent' && isIn(event.action, 'typing')),
  )
  if (state.status !== 'succeeded' || (isNew && !hasTried)) {
    await discard()
    const noForm = `${url} shows no password field. Give the address of the sign-in form. ${BY_HAND}`
    throw new WheelhouseError('failed', state.status === 'succeeded' ? noForm : (state.error ?? 'It was stopped.'))
  }
  const isSaved = findNamed(await client.call('logins.list', {}), session) !== undefined
  if (!isSaved)
    throw new WheelhouseError(
      'failed',
      'Nothing was saved. If the person signed in, only they can keep it, in the window.',
    )
  return { status: state.status, session }
}

export const sessionTools = [
  defineTool({
    name: 'list_sessions',
    description: 'List the saved logins, and the stored credentials by name and site.',
    effect: 'reads',
    input: z.object({}),
    output: z.object({ sessions: z.array(z.looseObject({})), credentials: z.array(z.looseObject({})) }),
    run: async (_, { client }) => ({
      sessions: await client.call('logins.list', {}),
      credentials: await client.call('credentials.list', {}),
    }),
  }),
  defineTool({
    name: 'log_in',
    description: 'Fill the sign-in form at url with a stored credential, and save the login as session.',
    effect: 'opensWeb',
    input: SignIn,
    output: SignedIn,
    run: logIn,
  }),
  defineTool({
    name: 'save_session',
    description: "Save a live browser's login as session.",
    effect: 'adds',
    input: Handle.extend(OfSession.shape),
    output: Done,
    async run({ browser, session }, { client }) {
      await checkUnscheduled('login', session, client)
      await client.call('sessions.saveLogin', { runId: browser, name: session })
      return DONE
    },
  }),
]

export const sessionManagementTools = [
  defineTool({
    name: 'get_session',
    description: "A saved login's sites, and the terms that the operator has set for it. Never its cookies.",
    effect: 'reads',
    input: OfSession,
    output: LoginSummary,
    run: ({ session }, { client }) => savedSession(session, client),
  }),
  defineTool({
    name: 'update_session',
    description: 'Sign a saved login in again, if it has expired. url is the sign-in form.',
    effect: 'opensWeb',
    input: SignIn,
    output: SignedIn,
    run: async (input, call) =>
      logIn({ ...input, session: (await savedSession(input.session, call.client)).name }, call),
  }),
  defineTool({
    name: 'delete_session',
    description: 'Forget a saved login. It says what depends on it.',
    effect: 'replaces',
    input: OfSession,
    output: Done.loose(),
    async run({ session }, { client }) {
      const { name, terms } = await savedSession(session, client)
      await checkUnscheduled('login', name, client)
      // Signing in afresh would then be a way to fewer approvals.
      if (terms.approve === 'step')
        throw new WheelhouseError('usage', `The operator approves each step of "${name}", so only they can delete it.`)
      const account = named(await client.call('accounts.list', {}), name, 'session', '')
      const dependents = dependentsOfAccount(account, await client.call('accounts.uses', { name }), 'signIn')
      await client.call('logins.forget', { name })
      return doneAffecting(dependents)
    },
  }),
]
