import type { ReactNode } from 'react';
import { changeSettings, useSettings } from '@/client/session';
import { Select } from '@/components/ui/fields';

/** The releases on either side of the fix for header conditions, where net-istio's output differs. */
const VERSIONS = ['1.22.0', '1.16.0', '1.15.1', '1.15.0', '1.14.2', '1.14.1', '1.1.0'];

export function NetIstioVersion({ discovered }: { discovered: string | null | undefined }): ReactNode {
  const chosen = useSettings()?.netIstioVersion ?? '';
  const choices = [
    { value: '', label: discovered ? `${discovered} (this cluster)` : 'unknown: assume current' },
    ...VERSIONS,
  ];
  return (
    <span className="flex items-center gap-1.5">
      net-istio
      <Select
        aria-label="net-istio version"
        className="[&>select]:h-6"
        value={chosen}
        choices={choices}
        onChange={(version) => changeSettings({ netIstioVersion: version || null })}
      />
    </span>
  );
}
