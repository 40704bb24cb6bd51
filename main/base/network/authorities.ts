/** The certificate authorities that are trusted: Node's own, the system's, and those that the variables name. */

import { X509Certificate } from 'node:crypto'
import { readFileSync } from 'node:fs'
import tls, { type SecureContext } from 'node:tls'

/** Where Debian, Red Hat and SUSE keep theirs. Node reads the stores of all systems itself only from 22.15 on. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
]

const VARIABLES = ['SSL_CERT_FILE', 'NODE_EXTRA_CA_CERTS']

let known: { files: string; context: SecureContext } | undefined

/** A file holds any number as text, or one in the binary form in which Windows exports it. */
function certificatesIn(file: string): string[] {
  try {
    const content = readFileSync(file)
    const asText = content.toString('latin1').match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)
    return asText ?? [new X509Certificate(content).toString()]
  } catch {
    return []
  }
}

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, which is before a worker has read its `.env`. */
export function trustedAuthorities(): SecureContext {
  const files = [...new Set([...SYSTEM_BUNDLES, ...VARIABLES.flatMap((name) => process.env[name] ?? [])])]
  if (known?.files !== files.join()) {
    const ofNode =
      'getCACertificates' in tls ? [...tls.getCACertificates('default'), ...tls.getCACertificates('system')] : []
    const ca = [...new Set([...tls.rootCertificates, ...ofNode, ...files.flatMap(certificatesIn)])]
    known = { files: files.join(), context: tls.createSecureContext({ ca }) }
  }
  return known.context
}

/** A sentence for each variable that names a file with no certificate in it. */
export function flawsOfVariables(): string[] {
  return VARIABLES.flatMap((name) => {
    const file = process.env[name]
    return file && certificatesIn(file).length === 0 ? `${name} names ${file}, where no certificate can be read.` : []
  })
}
