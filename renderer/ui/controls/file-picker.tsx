import type { ComponentProps, ReactNode } from 'react'

interface FilePickerProps extends Pick<ComponentProps<'input'>, 'ref' | 'accept' | 'multiple'> {
  onChoose: (first: File, ...others: File[]) => void
}

/** Shows nothing. A `click()` on its ref opens the system's dialog. */
export function FilePicker({ onChoose, ...input }: FilePickerProps): ReactNode {
  return (
    <input
      {...input}
      type="file"
      hidden
      onChange={({ target }) => {
        const [first, ...others] = target.files ?? []
        // Or else choosing the same file again would not count as a change.
        target.value = ''
        if (first) onChoose(first, ...others)
      }}
    />
  )
}
