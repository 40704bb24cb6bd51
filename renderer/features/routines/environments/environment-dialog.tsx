import { Plus, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { refreshQueries } from '#renderer/engine/use-query.ts'
import { callWithVault } from '#renderer/features/accounts/vault/unlocking.ts'
import { asName } from '#renderer/features/inputs/parameter-fields.tsx'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { FormDialog } from '#renderer/ui/dialogs/form-dialog.tsx'
import { checked } from '#renderer/ui/forms/form.tsx'
import { TextField } from '#renderer/ui/forms/text-field.tsx'
import { Environment, ParameterName } from '#shared/model/routines'
import { WebAddress } from '#shared/text/address'
import styles from '../routines.module.css'

type Site = [key: string, url: string]

/** A new one starts with the sites of the others, since it is by their names that addresses move between them. */
function firstSites(saved: Environment | undefined, all: Environment[]): Site[] {
  if (saved) return Object.entries(saved.urls)
  const keys = new Set(all.flatMap(({ urls }) => Object.keys(urls)))
  return keys.size > 0 ? [...keys].map((key) => [key, '']) : [['site', '']]
}

function urlsOf(sites: Site[]): Environment['urls'] {
  const filled = sites.filter(([, url]) => url.trim() !== '')
  if (filled.length === 0) throw new Error('Enter the address of at least one site.')
  if (new Map(filled).size < filled.length) throw new Error('Two sites have the same name.')
  return Object.fromEntries(filled.map(([key, url]) => [checked(ParameterName, key), checked(WebAddress, url)]))
}

interface EnvironmentDialogProps {
  saved: Environment | undefined
  all: Environment[]
  onClose: () => void
}

export function EnvironmentDialog({ saved, all, onClose }: EnvironmentDialogProps): ReactNode {
  const [name, setName] = useState(saved?.name ?? '')
  const [sites, setSites] = useState(() => firstSites(saved, all))

  async function save(): Promise<void> {
    const environment = checked(Environment, { name, urls: urlsOf(sites) })
    if (!saved && all.some((other) => other.name.toLowerCase() === environment.name.toLowerCase()))
      throw new Error(`There is an environment named “${environment.name}” already.`)
    await callWithVault('environments.save', environment)
    refreshQueries()
  }

  return (
    <FormDialog
      title={saved ? `Change “${saved.name}”` : 'Add an environment'}
      description="Give a site the same name in each environment. A routine’s addresses then move from one to the other."
      action="Save"
      failure="The environment was not saved"
      onSubmit={save}
      onClose={onClose}
    >
      {!saved && <TextField label="Name" placeholder="Such as Staging" value={name} onChange={setName} />}
      <div className={styles.pair} aria-hidden>
        <span>Site</span>
        <span>Its address here</span>
      </div>
      {sites.map(([key, url], index) => (
        <div key={index} className={styles.pair}>
          <input
            aria-label={`Name of site ${index + 1}`}
            placeholder="Site’s name"
            value={key}
            onChange={({ target }) => setSites(sites.with(index, [asName(target.value), url]))}
          />
          <input
            aria-label={`Address of site ${index + 1}`}
            inputMode="url"
            placeholder="Such as staging.example.com"
            value={url}
            onChange={({ target }) => setSites(sites.with(index, [key, target.value]))}
          />
          <IconButton label={`Remove site ${index + 1}`} icon={X} onClick={() => setSites(sites.toSpliced(index, 1))} />
        </div>
      ))}
      <div>
        <Button look="quiet" icon={Plus} onClick={() => setSites([...sites, ['', '']])}>
          Add a site
        </Button>
      </div>
    </FormDialog>
  )
}
