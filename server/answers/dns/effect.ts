import { z } from 'zod';
import { dnsEffect } from '../../features/dns/effect.ts';
import { effectJson } from '../effect-json.ts';
import { dnsChangeJson, presentDnsChange } from './json.ts';

export const dnsEffectJson = effectJson(
  dnsEffect,
  { dns: z.array(dnsChangeJson).describe('The existing pods and pod templates whose DNS settings change.') },
  (changes) => ({ dns: changes.map(presentDnsChange) }),
);
