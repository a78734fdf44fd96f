import { hrefWith, plainRef, type Ref } from '@/client/refs';

export function podDnsHref(ref: Ref): string {
  return hrefWith('/dns/pod/', { ...plainRef(ref) });
}
