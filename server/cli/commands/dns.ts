import type { Command } from 'commander';

export function addDns(_program: Command): void {}
