import type { Control, ControlKind } from '#main/browser/in-page/control'
import type { SentValue } from '#shared/writes'

/** A control that an action sets off, as the page presents it. */
export interface Activation extends Omit<Control, 'kind'> {
  /** `confirm` and `prompt` are the browser's own dialogs, being accepted. */
  kind: ControlKind | 'confirm' | 'prompt'
  /** The words on the control, or of the dialog. Empty when it has none. */
  control: string
  /** The address of its link, or of the form that it submits. */
  leadsTo: string | null
  /** A link with a real address and nothing about it that suggests more than going there. */
  isPlainLink: boolean
  /** For the operator: the form's fields, the row that it acts on, the sum at stake. Secret fields are dots. */
  values: SentValue[]
  /** An entry for each thing that is sent, shown or not, which changes when that does. */
  unseen: Record<string, string>
}

/** For a control of which nothing is known but its words and what `facts` adds. */
export function bareActivation(control: string, facts: Partial<Activation> = {}): Activation {
  return {
    kind: 'button',
    control,
    aliases: [],
    markup: '',
    leadsTo: null,
    method: null,
    submits: false,
    isPlainLink: false,
    isOpener: false,
    setting: { kind: 'page', heading: '', text: '', fields: [], language: '' },
    values: [],
    unseen: {},
    ...facts,
  }
}
