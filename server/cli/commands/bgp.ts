import type { Command } from 'commander';

export function addBgp(_program: Command): void {}
