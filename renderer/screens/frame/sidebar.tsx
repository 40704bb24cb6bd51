import { CalendarClock, History, KeyRound, Plus, Settings, Workflow } from 'lucide-react'
import { VisuallyHidden } from 'radix-ui'
import type { ReactNode } from 'react'
import { useEngine } from '#renderer/engine/connection.ts'
import { useStream } from '#renderer/engine/use-stream.ts'
import { FleetWarning } from '#renderer/features/fleet/fleet-warning.tsx'
import { RunNotes } from '#renderer/features/run-status/run-notes.tsx'
import { GROUPS, STARTERS, statusOf } from '#renderer/features/run-status/statuses.ts'
import { NewerRelease } from '#renderer/features/upkeep/newer-release.tsx'
import { UpkeepWarning } from '#renderer/features/upkeep/notices.tsx'
import { formatAge, formatSite } from '#renderer/ui/format.ts'
import { useNow } from '#renderer/ui/hooks/use-now.ts'
import { fragmentOf, type Route } from '#shared/model/route'
import type { RunSummary } from '#shared/model/runs'
import { needsAttention } from '#shared/model/trigger-concerns'
import { explain } from '#shared/text/explain'
import icon from '../../../resources/icon.svg'
import styles from './sidebar.module.css'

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
  const { label, tone, icon: Icon } = statusOf(run)
  const reason = run.isDemonstration ? null : run.reason && explain(run.reason)
  const source = run.startedBy ? STARTERS[run.startedBy].phrase : formatSite(run.url)
  return (
    <li className={styles.run} data-tone={tone} title={run.goal}>
      <NavLink to={{ screen: 'run', runId: run.id }} from={route}>
        <Icon />
        <span className={styles.goal}>{run.goal}</span>
        <time dateTime={run.createdAt}>{formatAge(Date.parse(run.createdAt), now)}</time>
        <span className={reason ? styles.reason : styles.site}>
          {run.isRemote && <b>Worker · </b>}
          {run.client && <b>{run.client} · </b>}
          {reason ?? (run.client ? label : `${label} · ${source}`)}
        </span>
        <RunNotes run={run} />
      </NavLink>
    </li>
  )
}

function UnattendedLink({ route }: { route: Route }): ReactNode {
  const count = useStream('triggers.watchList', {}).data?.triggers.filter(needsAttention).length ?? 0
  return (
    <NavLink to={{ screen: 'unattended' }} from={route}>
      <CalendarClock />
      Unattended
      {count > 0 && (
        <span className={styles.count} data-tone="waiting">
          {count}
          <VisuallyHidden.Root> to look at</VisuallyHidden.Root>
        </span>
      )}
    </NavLink>
  )
}

export function Sidebar({ route }: { route: Route }): ReactNode {
  const runs = useEngine((engine) => engine.runs)
  const isAmongRoutines = ['routine', 'recording', 'batch'].includes(route.screen)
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
          <p className={styles.none}>No runs yet. Say what to do, show it or take the tour, and it is listed here.</p>
        )}
        {GROUPS.map((group) => {
          const members = (runs ?? []).filter((run) => statusOf(run).group === group)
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
      <NewerRelease />
      <UpkeepWarning />
      <FleetWarning />
      <NavLink to={{ screen: 'history' }} from={route}>
        <History />
        History
      </NavLink>
      <NavLink to={{ screen: 'routines' }} from={isAmongRoutines ? { screen: 'routines' } : route}>
        <Workflow />
        Routines
      </NavLink>
      <UnattendedLink route={route} />
      <NavLink to={{ screen: 'vault' }} from={route}>
        <KeyRound />
        Accounts
      </NavLink>
      <NavLink to={{ screen: 'settings' }} from={route}>
        <Settings />
        Settings
      </NavLink>
    </nav>
  )
}
