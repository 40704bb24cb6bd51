import type { ReactNode } from 'react'
import type { Procedure } from '#shared/routines'
import { Details } from '../ui/details.tsx'

interface ProcedureEditorProps {
  procedure: Procedure
  onChange: (procedure: Procedure) => void
}

export function ProcedureEditor({ procedure }: ProcedureEditorProps): ReactNode {
  return <Details of={procedure} />
}
