export async function base64Of(file: File): Promise<string> {
  const reader = new FileReader()
  await new Promise((resolve, reject) => {
    reader.addEventListener('load', resolve)
    reader.addEventListener('error', () => reject(new Error(`${file.name} could not be read.`)))
    reader.readAsDataURL(file)
  })
  return (reader.result as string).split(',')[1] ?? ''
}

/** Hands a file to the person as a download. The window asks where to put it. */
export function saveFile(name: string, content: BlobPart): void {
  const link = document.createElement('a')
  link.download = name
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  link.click()
  URL.revokeObjectURL(link.href)
}
