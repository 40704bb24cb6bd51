import { Tag, Pencil, Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { TYPE_LABELS } from '#renderer/features/inputs/parameter-fields.tsx'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import { Item, ItemList } from '#renderer/ui/layout/item-list.tsx'
import { Section } from '#renderer/ui/layout/page.tsx'
import { Remark } from '#renderer/ui/layout/toolbar.tsx'
import type { Parameter } from '#shared/model/routines'
import { type Editing, isUsed } from './editing/edits.ts'
import { NewInputDialog, InputDialog } from './editing/input-dialogs.tsx'

export function Inputs(editing: Editing): ReactNode {
  const { procedure, onChange } = editing
  const { parameters } = procedure
  const [adding, setAdding] = useState(false)
  const [edited, setEdited] = useState<Parameter | null>(null)
  const add = (
    <Button look="quiet" icon={Plus} onClick={() => setAdding(true)}>
      Add an input
    </Button>
  )
  return (
    <Section title="Inputs" action={add}>
      {parameters.length === 0 ? (
        <Remark>
          None, so every run does the same. To let a value vary, choose “Make an input” in its step’s menu.
        </Remark>
      ) : (
        <ItemList label="Inputs">
          {parameters.map((parameter, index) => {
            const { name } = parameter
            const used = isUsed(procedure, name)
            return (
              <Item
                key={index}
                icon={Tag}
                name={name}
                tag={used ? (parameter.secret ? 'Secret' : TYPE_LABELS[parameter.type]) : 'No step uses it'}
                detail={
                  parameter.default === null
                    ? 'Must be given for each run'
                    : `Default: ${parameter.secret ? 'kept in the vault' : parameter.default || 'empty'}`
                }
              >
                {!used && (
                  <IconButton
                    label={`Remove ${name}`}
                    icon={Trash2}
                    onClick={() => onChange({ ...procedure, parameters: parameters.toSpliced(index, 1) })}
                  />
                )}
                <IconButton label={`Edit ${name}`} icon={Pencil} onClick={() => setEdited(parameter)} />
              </Item>
            )
          })}
        </ItemList>
      )}
      {adding && <NewInputDialog {...editing} onClose={() => setAdding(false)} />}
      {edited && <InputDialog {...editing} parameter={edited} onClose={() => setEdited(null)} />}
    </Section>
  )
}
