import type { Command } from 'commander';

export function addWorkloads(_program: Command): void {}
