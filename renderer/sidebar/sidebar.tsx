import { Ban, CircleCheck, CircleDashed, CircleX, Hand, KeyRound, Plus, Settings, Unplug } from 'lucide-react'
import type { ReactNode } from 'react'
import { fragmentOf, type Route } from '#shared/route'
import type { RunStatus, RunSummary } from '#shared/runs'
import icon from '../../resources/icon.svg'
import { useEngine } from '../engine/connection.ts'
import { formatAge, formatSite } from '../ui/format.ts'
import { Spinner } from '../ui/spinner.tsx'
import type { Tone } from '../ui/tone.ts'
import { useNow } from '../ui/use-now.ts'
import styles from './sidebar.module.css'

const GROUPS = ['Needs you', 'Running', 'Recent'] as const

const STATUSES: Record<RunStatus, { group: (typeof GROUPS)[number]; label: string; tone: Tone; icon: ReactNode }> = {
  waiting: { group: 'Needs you', label: 'Waiting', tone: 'waiting', icon: <Hand /> },
  running: { group: 'Running', label: 'Working', tone: 'agent', icon: <Spinner /> },
  queued: { group: 'Running', label: 'Queued', tone: 'plain', icon: <CircleDashed /> },
  succeeded: { group: 'Recent', label: 'Done', tone: 'good', icon: <CircleCheck /> },
  failed: { group: 'Recent', label: 'Failed', tone: 'bad', icon: <CircleX /> },
  stopped: { group: 'Recent', label: 'Stopped', tone: 'plain', icon: <Ban /> },
  interrupted: { group: 'Recent', label: 'Interrupted', tone: 'plain', icon: <Unplug /> },
}

function NavLink({ to, from, children }: { to: Route; from: Route; children: ReactNode }): ReactNode {
  const href = fragmentOf(to)
  return (
    <a
      className={styles.link}
      href={href}
      aria-current={href === fragmentOf(from) ? 'page' : undefined}
      draggable={false}
    >
      {children}
    </a>
  )
}

function RunLink({ run, route, now }: { run: RunSummary; route: Route; now: number }): ReactNode {
  const { label, tone, icon } = STATUSES[run.status]
  return (
    <li className={styles.run} data-tone={tone} title={run.goal}>
      <NavLink to={{ screen: 'run', runId: run.id }} from={route}>
        {icon}
        <span className={styles.goal}>{run.goal}</span>
        <time dateTime={run.createdAt}>{formatAge(Date.parse(run.createdAt), now)}</time>
        <span className={run.reason ? styles.reason : styles.site}>
          {run.reason ?? `${label} · ${formatSite(run.url)}`}
        </span>
      </NavLink>
    </li>
  )
}

export function Sidebar({ route }: { route: Route }): ReactNode {
  const runs = useEngine((engine) => engine.runs)
  const now = useNow(30_000)
  return (
    <nav className={styles.sidebar} aria-label="Wheelhouse">
      <div className={styles.brand}>
        <img src={icon} alt="" />
        Wheelhouse
      </div>
      <NavLink to={{ screen: 'new-run' }} from={route}>
        <Plus />
        New run
      </NavLink>
      <div className={styles.runs}>
        {runs?.length === 0 && (
          <p className={styles.none}>No runs yet. Type a goal or take the tour, and it will show here.</p>
        )}
        {GROUPS.map((group) => {
          const members = runs?.filter((run) => STATUSES[run.status].group === group) ?? []
          return (
            members.length > 0 && (
              <section key={group} aria-label={group}>
                <h2>
                  {group}
                  {group !== 'Recent' && <span>{members.length}</span>}
                </h2>
                <ul>
                  {members.map((run) => (
                    <RunLink key={run.id} run={run} route={route} now={now} />
                  ))}
                </ul>
              </section>
            )
          )
        })}
      </div>
      <NavLink to={{ screen: 'vault' }} from={route}>
        <KeyRound />
        Vault
      </NavLink>
      <NavLink to={{ screen: 'settings' }} from={route}>
        <Settings />
        Settings
      </NavLink>
    </nav>
  )
}
