import { Plus, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button, IconButton } from '#renderer/ui/controls/button.tsx'
import styles from './cell-fields.module.css'
import type { Scope } from './scope.ts'
import { TemplateInput } from './template-field.tsx'

type Cell = [heading: string, text: string]

interface CellFieldsProps {
  cells: Record<string, string>
  scope: Scope
  onChange: (cells: Record<string, string>) => void
}

/** One row of a spreadsheet, as a line for each column. */
export function CellFields({ cells, scope, onChange }: CellFieldsProps): ReactNode {
  // While one is being typed, two headings may be the same, which a record cannot hold.
  const [lines, setLines] = useState<Cell[]>(Object.entries(cells))

  function change(next: Cell[]): void {
    setLines(next)
    const isRepeated = (heading: string, index: number): boolean => next.findIndex(([each]) => each === heading) < index
    onChange(
      Object.fromEntries(next.map(([heading, text], index) => [isRepeated(heading, index) ? '' : heading, text])),
    )
  }

  return (
    <div className={styles.cells}>
      {lines.map(([heading, text], index) => (
        <fieldset key={index} aria-label={`Column ${index + 1}`}>
          <input
            aria-label="Heading"
            placeholder="Heading"
            value={heading}
            onChange={(event) => change(lines.with(index, [event.target.value, text]))}
          />
          <TemplateInput
            aria-label="Value"
            placeholder="Value"
            scope={scope}
            value={text}
            onChange={(next) => change(lines.with(index, [heading, next]))}
          />
          <IconButton label={`Remove column ${index + 1}`} icon={X} onClick={() => change(lines.toSpliced(index, 1))} />
        </fieldset>
      ))}
      <Button look="quiet" icon={Plus} onClick={() => change([...lines, ['', '']])}>
        Add a column
      </Button>
    </div>
  )
}
