import { memo, type ReactNode } from 'react'
import type { Size } from '#shared/model/geometry'
import type { Prompt, PromptAnswer, ViewState } from '#shared/model/view'
import type { PageInput } from '../input/use-page-input.ts'
import { AuthPrompt, CertificatePrompt, DialogPrompt, FilesPrompt } from './dialog-prompts.tsx'
import { PickerPrompt, SelectPrompt } from './field-prompts.tsx'

interface PagePromptProps {
  prompt: Prompt
  /** A page that asks for files can be given one of these. */
  downloads: ViewState['downloads']
  frame: Size
  pageInput: PageInput | null
  onUseRealWindow?: () => void
}

function PromptOfKind({ prompt, downloads, frame, pageInput, onUseRealWindow }: PagePromptProps): ReactNode {
  const onAnswer = pageInput && ((answer: PromptAnswer): void => pageInput.send({ kind: 'answer', answer }))
  switch (prompt.kind) {
    case 'dialog':
      return <DialogPrompt prompt={prompt} onAnswer={onAnswer} />
    case 'auth':
      return <AuthPrompt prompt={prompt} onAnswer={onAnswer} />
    case 'certificate':
      return <CertificatePrompt prompt={prompt} onAnswer={onAnswer} onUseRealWindow={onUseRealWindow} />
    case 'files':
      return onAnswer && <FilesPrompt prompt={prompt} downloads={downloads} onAnswer={onAnswer} />
    case 'select':
      return onAnswer && <SelectPrompt prompt={prompt} frame={frame} onAnswer={onAnswer} />
    case 'picker':
      return onAnswer && <PickerPrompt prompt={prompt} frame={frame} onAnswer={onAnswer} />
  }
}

/** Draws the browser UI that a screencast leaves out. While the agent drives, only what blocks the page is shown. */
export const PagePrompt = memo(function PagePrompt(props: PagePromptProps): ReactNode {
  // What was typed into one prompt must not turn up in the next.
  return <PromptOfKind key={JSON.stringify(props.prompt)} {...props} />
})
