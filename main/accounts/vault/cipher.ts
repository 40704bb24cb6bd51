import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto'
import { z } from 'zod'

export const KEY_BYTES = 32
export const IV_BYTES = 12
export const TAG_BYTES = 16

export const Sealed = z.object({ iv: z.base64(), tag: z.base64(), ciphertext: z.string() })
export type Sealed = z.infer<typeof Sealed>

export function seal(key: Buffer, text: string, iv: Buffer = randomBytes(IV_BYTES)): Sealed {
  const cipher = createCipheriv('aes-256-gcm', key, iv)
  const ciphertext = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]).toString('base64')
  return { iv: iv.toString('base64'), tag: cipher.getAuthTag().toString('base64'), ciphertext }
}

/** Returns null if the key is wrong or the data has been altered. */
export function unseal(key: Buffer, { iv, tag, ciphertext }: Sealed): string | null {
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, Buffer.from(iv, 'base64'), { authTagLength: TAG_BYTES })
    decipher.setAuthTag(Buffer.from(tag, 'base64'))
    return Buffer.concat([decipher.update(ciphertext, 'base64'), decipher.final()]).toString('utf8')
  } catch {
    return null
  }
}
