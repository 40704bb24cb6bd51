import {
  AppWindow,
  ArrowLeftRight,
  Bot,
  Copy,
  Ellipsis,
  KeyRound,
  LogOut,
  Pencil,
  Trash2,
  UserRound,
} from 'lucide-react'
import { Fragment, type ReactNode, useState } from 'react'
import { IconButton } from '#renderer/ui/controls/button.tsx'
import { Menu } from '#renderer/ui/controls/menu.tsx'
import { formatDay, formatOrigins } from '#renderer/ui/format.ts'
import { Item } from '#renderer/ui/layout/item-list.tsx'
import { type Account, type AccountPart, type AccountUse, DEFAULT_TERMS } from '#shared/model/accounts'
import { titleOfDependent } from '#shared/model/dependents'
import { fragmentOf } from '#shared/model/route'
import styles from './accounts.module.css'
import { describeTerms } from './terms-dialog.tsx'

const MOST_USES_SHOWN = 3

function linkTo({ kind, id, routineId = id }: AccountUse): string {
  if (kind === 'run') return fragmentOf({ screen: 'run', runId: id })
  return fragmentOf(kind === 'batch' ? { screen: 'batch', batchId: id } : { screen: 'routine', routineId })
}

function UsedBy({ uses }: { uses: AccountUse[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  const shown = showsAll ? uses : uses.slice(0, MOST_USES_SHOWN)
  return (
    <span className={styles.uses}>
      Used by{' '}
      {shown.map((use, index) => (
        <Fragment key={use.id}>
          {index > 0 && ', '}
          <a href={linkTo(use)}>{titleOfDependent(use).replace(/^The/, 'the')}</a>
        </Fragment>
      ))}
      {shown.length < uses.length && (
        <>
          {' and '}
          <button type="button" onClick={() => setShowsAll(true)}>
            {uses.length - shown.length} more
          </button>
        </>
      )}
    </span>
  )
}

function holdingsOf({ password, signIn, terms }: Account): string {
  const hasOwnTerms = terms.approve !== DEFAULT_TERMS.approve || terms.scripts !== DEFAULT_TERMS.scripts
  return [
    password ? 'Password saved' : 'No password',
    password?.hasTotp && 'One-time codes',
    signIn &&
      `${signIn.inProfile ? 'Own browser profile' : 'Signed in'}, last on ${formatDay(Date.parse(signIn.updatedAt))}`,
    hasOwnTerms && describeTerms(terms),
  ]
    .filter(Boolean)
    .join(' · ')
}

interface AccountItemProps {
  account: Account
  uses: AccountUse[]
  onEdit: () => void
  onSignIn: () => void
  onTerms: () => void
  onCopy: () => void
  onSwap: () => void
  onRemove: (part: AccountPart | 'all') => void
}

export function AccountItem({
  account,
  uses,
  onEdit,
  onSignIn,
  onTerms,
  onCopy,
  onSwap,
  onRemove,
}: AccountItemProps): ReactNode {
  const { name, username, origins, password, signIn } = account
  const hasBoth = password !== null && signIn !== null
  const detail = (
    <>
      {username && <b className={styles.username}>{username} at </b>}
      {formatOrigins(origins)}
      <br />
      {holdingsOf(account)}
      {uses.length > 0 && <UsedBy uses={uses} />}
    </>
  )
  return (
    <Item icon={UserRound} name={name} detail={detail}>
      <IconButton label={`Change ${name}`} icon={Pencil} onClick={onEdit} />
      <Menu
        items={[
          password !== null && { label: 'Copy the password', icon: Copy, onChoose: onCopy },
          password?.hasSpare === true && { label: 'Use the other password', icon: ArrowLeftRight, onChoose: onSwap },
          { label: 'Sign in with your browser…', icon: AppWindow, onChoose: onSignIn },
          { label: 'What coding agents may do…', icon: Bot, onChoose: onTerms },
          hasBoth && { label: 'Forget the sign-in…', icon: LogOut, onChoose: () => onRemove('signIn') },
          hasBoth && { label: 'Remove the password…', icon: KeyRound, onChoose: () => onRemove('password') },
          { label: 'Remove the account…', icon: Trash2, onChoose: () => onRemove('all') },
        ]}
      >
        <IconButton label={`More for ${name}`} icon={Ellipsis} />
      </Menu>
    </Item>
  )
}
