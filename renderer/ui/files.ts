async function read(file: File, how: 'readAsDataURL' | 'readAsText'): Promise<string> {
  const reader = new FileReader()
  await new Promise((resolve, reject) => {
    reader.addEventListener('load', resolve)
    reader.addEventListener('error', () => reject(new Error(`${file.name} could not be read.`)))
    reader[how](file)
  })
  return reader.result as string
}

export async function base64Of(file: File): Promise<string> {
  return (await read(file, 'readAsDataURL')).split(',')[1] ?? ''
}

/** Unlike `file.text()`, it also reads the UTF-16 that Windows PowerShell writes. */
export function textOf(file: File): Promise<string> {
  return read(file, 'readAsText')
}

/** Hands a file to the person as a download. The window asks where to put it. */
export function saveFile(name: string, content: BlobPart): void {
  const link = document.createElement('a')
  link.download = name
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  link.click()
  URL.revokeObjectURL(link.href)
}
