import type { ReactNode } from 'react';

/** YAML that opens on demand. Monaco would be heavy for several short texts at once. */
export function ManifestDetails({ manifests }: { manifests: readonly string[] }): ReactNode {
  return (
    <details>
      <summary className="w-fit text-muted text-xs">YAML</summary>
      <pre className="wrap-anywhere mt-1 whitespace-pre-wrap rounded-md bg-sunken p-3 font-mono text-xs">
        {manifests.join('---\n')}
      </pre>
    </details>
  );
}
