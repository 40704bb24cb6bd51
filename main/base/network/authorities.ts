/** The certificate authorities that are trusted: Node's own, the system's, and those that the variables name. */

import { readFileSync } from 'node:fs'
import tls, { type SecureContext } from 'node:tls'

/** Where Debian, Red Hat and SUSE keep theirs. Node reads the stores of all systems itself only from 22.15 on. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
]

let known: { files: string; context: SecureContext } | undefined

function certificatesIn(file: string): string[] {
  try {
    return readFileSync(file, 'latin1').match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? []
  } catch {
    return []
  }
}

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, which is before a worker has read its `.env`. */
export function trustedAuthorities(): SecureContext {
  const { NODE_EXTRA_CA_CERTS, SSL_CERT_FILE } = process.env
  const files = [...new Set([...SYSTEM_BUNDLES, NODE_EXTRA_CA_CERTS, SSL_CERT_FILE])].filter(
    (file) => file !== undefined,
  )
  if (known?.files !== files.join()) {
    const ofNode =
      'getCACertificates' in tls ? [...tls.getCACertificates('default'), ...tls.getCACertificates('system')] : []
    const ca = [...new Set([...tls.rootCertificates, ...ofNode, ...files.flatMap(certificatesIn)])]
    known = { files: files.join(), context: tls.createSecureContext({ ca }) }
  }
  return known.context
}
