import type { Procedure } from '#shared/model/routines'

/** What each part of the editor gets. It passes on only whole, well-formed procedures. */
export interface Editing {
  procedure: Procedure
  onChange: (procedure: Procedure) => void
}

export interface EditingDialog extends Editing {
  onClose: () => void
}
